// The licences, within the app: a Home Screen app has no way back from a page of its own.

import { FOLDER } from "./site.js";

export async function start() {
  const place = document.getElementById("licences");
  const text = await (await fetch(`${FOLDER}licences.txt`)).text();
  // Its lines are longer than a phone's, so only the paragraphs are kept.
  place.textContent = text.replaceAll(/(\S) *\n *(?=\S)/g, "$1 ");
}
