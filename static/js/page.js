// What every page does.

import { keepSending } from "./outbox.js";

// After the page's own script, so that an open form can claim its waiting save first.
addEventListener("DOMContentLoaded", keepSending);

for (const form of document.querySelectorAll("[data-sends-itself]")) {
  form.addEventListener("change", () => form.submit());
}
