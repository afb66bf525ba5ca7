// The app's paths, such as /matches/ID. The phone edition is a single HTML file, so it puts the
// path after the #.

export const isPhoneEdition = "phone" in document.documentElement.dataset;

/** The path and query of the page that is open. */
export function currentPath() {
  if (!isPhoneEdition) return location.pathname + location.search;
  return location.hash.startsWith("#/") ? pathOf(location.hash) : "/";
}

/** The path and query that a link, a form's action or a relative address leads to. */
export function pathOf(url, from) {
  const hashPath = isPhoneEdition && url.match(/^[^#]*#(\/.*)/)?.[1];
  const base = location.origin + (hashPath ? "/" : (from ?? currentPath()));
  const { pathname, search } = new URL(hashPath || url, base);
  return pathname + search;
}

export const withoutQuery = (path) => path.split("?")[0];

export const hrefOf = (path) => (isPhoneEdition ? `#${path}` : path);

/** The id of the element that an address points at, if any. */
export const anchorOf = (url) => url.match(/#([\w-]+)$/)?.[1];

export function isExternal(link) {
  return link.hasAttribute("target") || /^(\w+:|\/\/)/.test(link.getAttribute("href"));
}

/**
 * On the phone edition, moves each link's path after the #, so that the link also works when copied
 * or opened in a new tab.
 */
export function rewriteLinks(root, from) {
  if (!isPhoneEdition) return;
  for (const link of root.querySelectorAll("a[href]:not([href^='#'])")) {
    if (isExternal(link)) continue;
    const href = link.getAttribute("href");
    const anchor = anchorOf(href);
    link.setAttribute("href", hrefOf(pathOf(href, from)) + (anchor ? `#${anchor}` : ""));
  }
}
