// Where this site and this build are, and what the shell can say.

import * as storage from "../js/storage.js";

const READ_AS = { no: "nb", nn: "nb" };

export const FOLDER = new URL(".", location).href;
export const BUILD = document.documentElement.dataset.phone;
export const RELAY = document.documentElement.dataset.relay;

/** Browser storage is shared by every site on a host. */
export const nameOf = (thing) => `jazz ${new URL(FOLDER).pathname} ${thing}`;

export const cacheOf = (build) => nameOf(`build ${build}`);
export const fileOf = (build, name) => `${FOLDER}builds/${build}/${name}`;

// Taken out of the document, so that a page finds only its own templates there.
const words = [...document.head.querySelectorAll("template")];
for (const template of words) template.remove();
const wordsIn = (language) => words.find(({ id }) => id === `words-${language}`);

/** For the time before Python has drawn a page. */
export function likelyLanguage() {
  const spoken = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  const languages = [storage.read("place")?.language, ...spoken.map((tag) => READ_AS[tag] ?? tag)];
  return languages.find(wordsIn) ?? "en";
}

export function say(name) {
  return wordsIn(document.documentElement.lang).content.getElementById(name).textContent;
}
