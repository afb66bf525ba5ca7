// Where this site and this build are, and what the shell can say.

import * as storage from "../js/storage.js";

const LANGUAGE_ALIASES = { no: "nb", nn: "nb" };

export const SITE_URL = new URL(".", location).href;
export const BUILD = document.documentElement.dataset.phone;
export const RELAY = document.documentElement.dataset.relay;

/** Browser storage is shared by every site on a host. */
export const storageName = (name) => `jazz ${new URL(SITE_URL).pathname} ${name}`;

export const cacheName = (build) => storageName(`build ${build}`);
export const buildFileUrl = (build, name) => `${SITE_URL}builds/${build}/${name}`;

// Taken out of the document, so that a page finds only its own templates there.
const catalogues = [...document.head.querySelectorAll("template")];
for (const template of catalogues) template.remove();
const catalogueFor = (language) => catalogues.find(({ id }) => id === `words-${language}`);

/** For the time before Python has drawn a page. */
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
