// Keeps a page the same on every phone. For an element with data-live="URL" and data-etag, the URL
// is polled, the response's regions replace the page's, and the element gets a "redrawn" event. An
// element with data-awaits="URL" marks a missing page, which is opened as soon as it exists again.

import { currentPage, navigate, refresh } from "./navigation.js";
import { clearNotice, errorMessage, showNotice } from "./notices.js";
import { parseFragment, swapRegions } from "./regions.js";
import { ajax, sleep } from "./server.js";
import { withTapGuard } from "./tap-guard.js";

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 3000;
const FAILURES_BEFORE_NOTICE = 2;

const pollRequests = new EventTarget();

/** Polls at once, for a caller that knows that the data has changed. */
export const pollNow = () => pollRequests.dispatchEvent(new Event("changed"));

export function startPolling(signal) {
  for (const element of document.querySelectorAll("[data-live]")) pollElement(element, signal);
  const gone = document.querySelector("[data-awaits]");
  if (gone) pollUntilPageExists(gone.dataset.awaits, signal);
}

async function pollUntilPageExists(path, signal) {
  while (!signal.aborted) {
    await sleep(POLL_MS);
    if (signal.aborted || document.hidden) continue;
    const response = await ajax(path, { timeout: POLL_TIMEOUT_MS });
    if (response?.ok && !signal.aborted) await navigate(path, { replace: true, isAutomatic: true });
  }
}

function pollElement(element, signal) {
  let failures = 0;
  let isPolling = false;

  async function poll() {
    if (document.hidden || isPolling) return;
    isPolling = true;
    const { live, etag } = element.dataset;
    const headers = { "If-None-Match": `"${etag}"` };
    const response = await ajax(live, { headers, timeout: POLL_TIMEOUT_MS });
    isPolling = false;
    // If the page's own script has drawn a newer state meanwhile, this response may be stale.
    if (signal.aborted || etag !== element.dataset.etag) return;
    if (response?.status === 404) return refresh();
    if (response?.status === 200) withTapGuard(() => draw(response));
    failures = response?.ok || response?.status === 304 ? 0 : failures + 1;
    if (failures >= FAILURES_BEFORE_NOTICE) showNotice("answer", errorMessage(response));
    else if (failures === 0) clearNotice("answer");
  }

  function draw({ text, headers }) {
    swapRegions(parseFragment(text));
    element.dataset.etag = headers.get("ETag")?.match(/"(.*)"/)?.[1] ?? "";
    element.dispatchEvent(new Event("redrawn"));
  }

  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", poll, { signal });
  pollRequests.addEventListener("changed", poll, { signal });
  if (currentPage.isCached) poll();
}
