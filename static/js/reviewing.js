// Asks the server to rate one play after another, then shows the review.

import { here } from "./address.js";
import { redraw } from "./navigation.js";
import { clearNotice, showNotice } from "./notices.js";
import { ask, fieldsOf, pause, troubleWith } from "./server.js";

const RETRY_MS = 1000;

export async function start(signal) {
  const form = document.getElementById("reviewing");
  const progress = form.querySelector("progress");
  const path = here();
  while (progress.value < progress.max) {
    const answer = await ask(path, { method: "POST", body: fieldsOf(form) });
    if (signal.aborted) return;
    if (answer?.ok) {
      progress.value = answer.json.done;
      clearNotice("review");
    } else {
      showNotice("review", troubleWith(answer));
      await pause(RETRY_MS);
    }
  }
  redraw();
}
