// The app's paths, such as /matches/ID. The phone edition is one file, and keeps them after the #.

export const isOnPhone = "phone" in document.documentElement.dataset;

/** The path and query of the page that is open. */
export function here() {
  if (!isOnPhone) return location.pathname + location.search;
  return location.hash.startsWith("#/") ? pathOf(location.hash) : "/";
}

/** The path and query that a link, a form's action or a relative address leads to. */
export function pathOf(address, from) {
  const routed = isOnPhone && address.match(/^[^#]*#(\/.*)/)?.[1];
  const base = location.origin + (routed ? "/" : (from ?? here()));
  const { pathname, search } = new URL(routed || address, base);
  return pathname + search;
}

export const withoutQuery = (path) => path.split("?")[0];

export const addressOf = (path) => (isOnPhone ? `#${path}` : path);

/** The id of the element that an address points at, if any. */
export const anchorOf = (address) => address.match(/#([\w-]+)$/)?.[1];

export function leavesApp(link) {
  return link.hasAttribute("target") || /^(\w+:|\/\/)/.test(link.getAttribute("href"));
}

/** So that a link also works when it is opened in a new tab, or copied. */
export function routeLinks(root, from) {
  if (!isOnPhone) return;
  for (const link of root.querySelectorAll("a[href]:not([href^='#'])")) {
    if (leavesApp(link)) continue;
    const href = link.getAttribute("href");
    const anchor = anchorOf(href);
    link.setAttribute("href", addressOf(pathOf(href, from)) + (anchor ? `#${anchor}` : ""));
  }
}
