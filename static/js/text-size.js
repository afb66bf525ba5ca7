// Applies iOS's text size to media queries. iOS exposes the size only through a font, which a media
// query's `em` ignores.

const IS_IOS = "(font: -apple-system-body) and (-webkit-touch-callout: none)";
const MAX_FONT_PIXELS = 32;

const queries = new WeakMap();

export function applyIosTextSize() {
  if (!CSS.supports(IS_IOS)) return;
  const root = document.documentElement;
  root.style.fontSize = "";
  const pixels = Math.min(Number.parseFloat(getComputedStyle(root).fontSize), MAX_FONT_PIXELS);
  root.style.fontSize = `${pixels}px`;
  for (const { media } of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
    if (!media) continue;
    if (!queries.has(media)) queries.set(media, media.mediaText);
    const query = queries.get(media).replace(/([\d.]+)r?em/g, (_, ems) => `${ems * pixels}px`);
    if (media.mediaText !== query) media.mediaText = query;
  }
}
