// Keeps the ledger the same on every phone.

import { keepAwake } from "./awake.js";
import { clearNotice, nudge, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, connection, troubleWith } from "./server.js";

const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 3000;
const MISSES_BEFORE_NOTICE = 2;

const ledger = document.getElementById("ledger");
let etag = `"${ledger.dataset.etag}"`;
let misses = 0;
let polling = false;

async function poll() {
  if (document.hidden || polling) return;
  polling = true;
  const headers = { "If-None-Match": etag };
  const answer = await ask(ledger.dataset.poll, { headers, timeout: POLL_TIMEOUT_MS });
  polling = false;
  if (answer?.status === 404) return location.reload();
  if (answer?.status === 200) {
    etag = answer.headers.get("ETag");
    swapRegions(parse(answer.text));
    showLatest();
  }
  misses = answer?.ok || answer?.status === 304 ? 0 : misses + 1;
  if (misses >= MISSES_BEFORE_NOTICE) showNotice("poll", troubleWith(answer));
  else clearNotice("poll");
}

function showLatest() {
  if (document.querySelector("details[open], main > .notice")) return;
  ledger.querySelector(".next")?.scrollIntoView({ block: "nearest" });
}

// A reload should not announce the last save again.
history.replaceState(null, "", location.pathname);
ledger.addEventListener(
  "toggle",
  ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);
// With the computer away, a link would only swap the ledger for the browser's error page.
ledger.addEventListener("click", (event) => {
  if (misses < MISSES_BEFORE_NOTICE || !event.target.closest("a, button")) return;
  event.preventDefault();
  nudge(connection);
  poll();
});
showLatest();
keepAwake();
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
addEventListener("pageshow", ({ persisted }) => persisted && poll());
