// The licences, within the app: a Home Screen app has no way back from a page of its own.

import { SITE_URL } from "./site.js";

export async function start() {
  const container = document.getElementById("licences");
  const text = await (await fetch(`${SITE_URL}licences.txt`)).text();
  // Its lines are longer than a phone's, so only the paragraphs are kept.
  container.textContent = text.replaceAll(/(\S) *\n *(?=\S)/g, "$1 ");
}
