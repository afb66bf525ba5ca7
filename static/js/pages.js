// A page as a value, and putting one on the screen.

import { routeLinks } from "./address.js";

const STYLESHEETS = "head > link[rel=stylesheet]:not([media='not all'])";
const THIS_BUILD = new URL(".", import.meta.url).href;

// By the list of stylesheets that leads up to each, so that they always stand in a page's order.
const stylesheets = new Map();

const absolute = (address) => new URL(address, location).href;
const addresses = (root, selector, name) => {
  return [...root.querySelectorAll(selector)].map((each) => absolute(each.getAttribute(name)));
};
const keysOf = (styles) => styles.map((_, at) => styles.slice(0, at + 1).join(" "));

/** The first script is the one that every page has; the rest are the page's own modules. */
export function pageOf(root) {
  const [common, ...modules] = addresses(root, "head > script[type=module]", "src");
  return {
    isThisBuild: Boolean(common?.startsWith(THIS_BUILD)),
    language: root.documentElement.lang,
    title: root.title,
    styles: addresses(root, STYLESHEETS, "href"),
    modules,
    body: root.body.outerHTML,
  };
}

const parseDocument = (html) => new DOMParser().parseFromString(html, "text/html");

export const parsePage = (html) => pageOf(parseDocument(html));

export function noteStylesheets() {
  const links = [...document.querySelectorAll(STYLESHEETS)];
  for (const [at, key] of keysOf(links.map(({ href }) => href)).entries()) {
    stylesheets.set(key, { link: links[at], loaded: null });
  }
}

function loadStylesheet(key, href) {
  if (!stylesheets.has(key)) {
    const link = document.createElement("link");
    const loaded = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        stylesheets.delete(key);
        link.remove();
        reject(new Error(`${href} did not load`));
      };
    });
    document.head.append(Object.assign(link, { rel: "stylesheet", media: "not all", href }));
    stylesheets.set(key, { link, loaded });
  }
  return stylesheets.get(key).loaded;
}

/** Fetches what the page needs, without showing any of it. Gives its modules. */
export async function prepare({ styles, modules }) {
  const [imported] = await Promise.all([
    Promise.all(modules.map((module) => import(module))),
    ...keysOf(styles).map((key, at) => loadStylesheet(key, styles[at])),
  ]);
  return imported;
}

/** `path` is where the page came from, which its links and forms are relative to. */
export function display({ language, title, styles, body }, path) {
  const drawn = parseDocument(body).body;
  routeLinks(drawn, path);
  for (const form of drawn.querySelectorAll("form:not([action])")) {
    form.setAttribute("action", path);
  }
  const wanted = keysOf(styles);
  for (const [key, { link }] of stylesheets) {
    const media = wanted.includes(key) ? "" : "not all";
    if (link.media !== media) link.media = media;
  }
  document.documentElement.lang = language;
  document.title = title;
  document.body.replaceWith(drawn);
}
