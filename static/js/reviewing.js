// Asks the server to rate one play after another, then shows the review.

import { clearNotice, showNotice } from "./notices.js";
import { ask, fieldsOf, pause, troubleWith } from "./server.js";

const RETRY_MS = 1000;

const form = document.getElementById("reviewing");
const progress = form.querySelector("progress");

async function review() {
  while (progress.value < progress.max) {
    const answer = await ask(location.pathname, { method: "POST", body: fieldsOf(form) });
    if (answer?.ok) {
      progress.value = answer.json.done;
      clearNotice("review");
    } else {
      showNotice("review", troubleWith(answer));
      await pause(RETRY_MS);
    }
  }
  location.reload();
}

review();
