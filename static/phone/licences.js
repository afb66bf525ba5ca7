// The licences, within the app: a Home Screen app has no way back from a page of its own.

import { FOLDER } from "./site.js";

export async function start() {
  const place = document.getElementById("licences");
  place.textContent = await (await fetch(`${FOLDER}licences.txt`)).text();
}
