// The site's URL, the names of this build's files and caches, and the shell's translated messages.

import * as storage from "../js/storage.js";

const LANGUAGE_ALIASES = { no: "nb", nn: "nb" };

export const SITE_URL = new URL(".", location).href;
export const BUILD = document.documentElement.dataset.phone;
export const RELAY = document.documentElement.dataset.relay;

/**
 * Prefixes a name with the site's folder, since all sites on a host share the browser's storage.
 */
export const storageName = (name) => `jazz ${new URL(SITE_URL).pathname} ${name}`;

export const cacheName = (build) => storageName(`build ${build}`);
export const buildFileUrl = (build, name) => `${SITE_URL}builds/${build}/${name}`;

// The shell's <template> elements are removed, so that a page's scripts find only that page's
// templates.
const catalogues = [...document.head.querySelectorAll("template")];
for (const template of catalogues) template.remove();
const catalogueFor = (language) => catalogues.find(({ id }) => id === `words-${language}`);

/** The language to use until Python has drawn a page. */
export function likelyLanguage() {
  const preferred = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  const languages = [
    storage.read("place")?.language,
    ...preferred.map((tag) => LANGUAGE_ALIASES[tag] ?? tag),
  ];
  return languages.find(catalogueFor) ?? "en";
}

export function translate(name) {
  return catalogueFor(document.documentElement.lang).content.getElementById(name).textContent;
}
