// Shows the licences inside the app, since a Home Screen app has no way back from a separate page.

import { SITE_URL } from "./site.js";

export async function start() {
  const container = document.getElementById("licences");
  const text = await (await fetch(`${SITE_URL}licences.txt`)).text();
  // The file's lines are wider than a phone, so only the paragraph breaks are kept.
  container.textContent = text.replaceAll(/(\S) *\n *(?=\S)/g, "$1 ");
}
