// Asks for one step of the review after another, and shows what each has found.

import { here } from "./address.js";
import { guarding } from "./guard.js";
import { clearNotice, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, fieldsOf, pause, troubleWith } from "./server.js";

const RETRY_MS = 1000;
const STEP_TIMEOUT_MS = 60_000;

// The plays that are no finding are weighed only while their list is open.
const nextStep = () => document.querySelector("#reviewing, #choices[open] #rating-all");

export function start(signal) {
  let steps = takeSteps(signal);
  const goOn = () => {
    steps = steps.then(() => takeSteps(signal));
  };
  document.getElementById("choices").addEventListener("toggle", goOn);
}

async function takeSteps(signal) {
  const path = here();
  while (!signal.aborted && nextStep()) {
    const body = fieldsOf(nextStep());
    const answer = await ask(path, { method: "POST", body, timeout: STEP_TIMEOUT_MS });
    if (signal.aborted) return;
    if (answer?.ok) {
      clearNotice("review");
      show(parse(answer.text));
    } else {
      showNotice("review", troubleWith(answer));
      if (answer && answer.status < 500) return;
      await pause(RETRY_MS);
    }
  }
}

function show(drawn) {
  // Drawing the same findings again would drop a tap that is under way.
  if (findingsIn(drawn) === findingsIn(document)) drawn.getElementById("findings").remove();
  guarding(() => swapRegions(drawn));
}

function findingsIn(page) {
  return [...page.querySelectorAll("#findings > li")].map((finding) => finding.id).join();
}
