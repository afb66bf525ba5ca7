// The review page: requests the review step by step, and shows each step's findings.

import { clearNotice, errorMessage, showNotice } from "./notices.js";
import { parseFragment, swapRegions } from "./regions.js";
import { ajax, formParams, sleep } from "./server.js";
import { withTapGuard } from "./tap-guard.js";
import { currentPath } from "./urls.js";

const RETRY_MS = 1000;
const STEP_TIMEOUT_MS = 60_000;

// The plays that are not among the findings are rated only while their list is open.
const nextStep = () => document.querySelector("#reviewing, #choices[open] #rating-all");

export function start(signal) {
  let steps = runSteps(signal);
  const onToggle = () => {
    steps = steps.then(() => runSteps(signal));
  };
  document.getElementById("choices").addEventListener("toggle", onToggle);
}

async function runSteps(signal) {
  const path = currentPath();
  while (!signal.aborted && nextStep()) {
    const body = formParams(nextStep());
    const response = await ajax(path, { method: "POST", body, timeout: STEP_TIMEOUT_MS });
    if (signal.aborted) return;
    if (response?.ok) {
      clearNotice("review");
      show(parseFragment(response.text));
    } else {
      showNotice("review", errorMessage(response));
      if (response && response.status < 500) return;
      await sleep(RETRY_MS);
    }
  }
}

function show(fragment) {
  // Redrawing unchanged findings would lose a tap in progress.
  if (findingsIn(fragment) === findingsIn(document)) fragment.getElementById("findings").remove();
  withTapGuard(() => swapRegions(fragment));
}

function findingsIn(page) {
  return [...page.querySelectorAll("#findings > li")].map((finding) => finding.id).join();
}
