// Keeps a page the same on every phone. An element with data-live="URL" and data-etag is polled;
// the answer's regions take the place of the page's, and the element gets a "redrawn" event.
// One with data-awaits="URL" says that a page is gone, and gives way to it when it is back.

import { guarding } from "./guard.js";
import { go, redraw, shown } from "./navigation.js";
import { clearNotice, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, pause, troubleWith } from "./server.js";

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 3000;
const MISSES_BEFORE_NOTICE = 2;

const hints = new EventTarget();

/** For when it is known that something has changed. */
export const pollNow = () => hints.dispatchEvent(new Event("changed"));

export function keepLive(signal) {
  for (const element of document.querySelectorAll("[data-live]")) follow(element, signal);
  const gone = document.querySelector("[data-awaits]");
  if (gone) awaitPage(gone.dataset.awaits, signal);
}

async function awaitPage(path, signal) {
  while (!signal.aborted) {
    await pause(POLL_MS);
    if (signal.aborted || document.hidden) continue;
    const answer = await ask(path, { timeout: POLL_TIMEOUT_MS });
    if (answer?.ok && !signal.aborted) await go(path, { replace: true, unasked: true });
  }
}

function follow(element, signal) {
  let misses = 0;
  let polling = false;

  async function poll() {
    if (document.hidden || polling) return;
    polling = true;
    const { live, etag } = element.dataset;
    const headers = { "If-None-Match": `"${etag}"` };
    const answer = await ask(live, { headers, timeout: POLL_TIMEOUT_MS });
    polling = false;
    // If the page's own script has drawn something newer meanwhile, this answer may be older.
    if (signal.aborted || etag !== element.dataset.etag) return;
    if (answer?.status === 404) return redraw();
    if (answer?.status === 200) guarding(() => draw(answer));
    misses = answer?.ok || answer?.status === 304 ? 0 : misses + 1;
    if (misses >= MISSES_BEFORE_NOTICE) showNotice("answer", troubleWith(answer));
    else if (misses === 0) clearNotice("answer");
  }

  function draw({ text, headers }) {
    swapRegions(parse(text));
    element.dataset.etag = headers.get("ETag")?.match(/"(.*)"/)?.[1] ?? "";
    element.dispatchEvent(new Event("redrawn"));
  }

  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", poll, { signal });
  hints.addEventListener("changed", poll, { signal });
  if (shown.isKept) poll();
}
