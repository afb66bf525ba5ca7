// Parses a page's HTML into a plain object, loads its scripts and stylesheets, and shows it.

import { rewriteLinks } from "./urls.js";

const STYLESHEETS = "head > link[rel=stylesheet]:not([media='not all'])";
const THIS_BUILD = new URL(".", import.meta.url).href;

// Each stylesheet is keyed by its URL and the URLs before it on the page, so the cascade keeps each
// page's order.
const stylesheets = new Map();

const absoluteUrl = (url) => new URL(url, location).href;
const urlsOf = (root, selector, name) => {
  return [...root.querySelectorAll(selector)].map((each) => absoluteUrl(each.getAttribute(name)));
};
const keysOf = (styles) => styles.map((_, index) => styles.slice(0, index + 1).join(" "));

/** The first script is common to every page; the others are the page's own modules. */
export function pageOf(root) {
  const [common, ...modules] = urlsOf(root, "head > script[type=module]", "src");
  return {
    isThisBuild: Boolean(common?.startsWith(THIS_BUILD)),
    language: root.documentElement.lang,
    title: root.title,
    styles: urlsOf(root, STYLESHEETS, "href"),
    modules,
    body: root.body.outerHTML,
  };
}

const parseDocument = (html) => new DOMParser().parseFromString(html, "text/html");

export const parsePage = (html) => pageOf(parseDocument(html));

export function registerStylesheets() {
  const links = [...document.querySelectorAll(STYLESHEETS)];
  for (const [index, key] of keysOf(links.map(({ href }) => href)).entries()) {
    stylesheets.set(key, { link: links[index], loaded: null });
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

/** Loads the page's stylesheets and modules without showing anything. Returns the modules. */
export async function loadAssets({ styles, modules }) {
  const [imported] = await Promise.all([
    Promise.all(modules.map((module) => import(module))),
    ...keysOf(styles).map((key, index) => loadStylesheet(key, styles[index])),
  ]);
  return imported;
}

/** The page's links and forms are relative to `path`. */
export function showPage({ language, title, styles, body }, path) {
  const newBody = parseDocument(body).body;
  rewriteLinks(newBody, path);
  for (const form of newBody.querySelectorAll("form:not([action])")) {
    form.setAttribute("action", path);
  }
  const wanted = keysOf(styles);
  for (const [key, { link }] of stylesheets) {
    const media = wanted.includes(key) ? "" : "not all";
    if (link.media !== media) link.media = media;
  }
  document.documentElement.lang = language;
  document.title = title;
  document.body.replaceWith(newBody);
}
