// The ledger page: caches itself for when Python does not respond, and shows the hands in the
// outbox.

import { currentPage, navigate, replaceUrl } from "./navigation.js";
import * as outbox from "./outbox.js";
import { cacheLedger, prefetchForms } from "./page-cache.js";
import { withTapGuard } from "./tap-guard.js";
import { currentPath, hrefOf, withoutQuery } from "./urls.js";
import { keepAwake } from "./wake-lock.js";

const PREFETCH_DELAY_MS = 250;

export function start(signal) {
  const ledger = document.getElementById("ledger");
  const path = withoutQuery(currentPath());
  const pad = () => ledger.querySelector(".pad");
  const upcomingHands = () => JSON.parse(pad().dataset.ahead ?? "[]");
  let prefetchTimer;

  function onDrawn() {
    const version = `${path} ${pad().dataset.formsVersion}`;
    cacheLedger(path, currentPage.page, version);
    const forms = upcomingHands().map(({ url }) => url);
    clearTimeout(prefetchTimer);
    prefetchTimer = setTimeout(() => prefetchForms(forms, version, signal), PREFETCH_DELAY_MS);
    showPending();
    const inView = [".disputes", ".next:not(.taken), .waiting"];
    const found = inView.map((selector) => ledger.querySelector(selector)).find(Boolean);
    found?.scrollIntoView({ block: "nearest" });
  }

  function showPending() {
    const saves = outbox.pending(path);
    const isPending = (number) => saves.some((save) => save.number === Number(number));
    const old = ledger.querySelectorAll(".waiting");
    if (saves.length + old.length === 0) return;
    for (const row of old) row.remove();
    const upcomingRows = [...ledger.querySelectorAll(".row.next, .row.empty")];
    const numberOf = (row) => Number(row.querySelector(".number").textContent);
    for (const row of upcomingRows) row.classList.toggle("taken", isPending(numberOf(row)));
    for (const save of saves) {
      const following = upcomingRows.find((row) => numberOf(row) >= save.number) ?? null;
      ledger.querySelector(".rows").insertBefore(pendingRow(save), following);
    }
    if (upcomingHands().length > 0)
      setNextHandButton(upcomingHands().find(({ number }) => !isPending(number)));
  }

  function pendingRow(save) {
    const { number, figures = [], refusal } = save;
    const row = document.getElementById("waiting-hand").content.firstElementChild.cloneNode(true);
    row.querySelector(".number").textContent = number;
    row.querySelector(".figures").textContent = figures.join(" · ");
    row.querySelector(refusal ? "[data-waits]" : "[data-refused]").remove();
    row.querySelector("[data-open]").addEventListener("click", () => outbox.edit(save));
    row.querySelector("[data-drop]").addEventListener("click", () => outbox.discard(save));
    return row;
  }

  function setNextHandButton(hand) {
    const button = ledger.querySelector(".actions a.main");
    button.classList.toggle("taken", !hand);
    if (!hand) return;
    button.textContent = hand.label;
    button.setAttribute("href", hrefOf(hand.url));
  }

  // Only the last pending hand is announced when it is saved. Polling shows the earlier hands.
  function onSaved({ detail }) {
    if (detail.ledger !== path || outbox.pending(path).length > 0) return;
    navigate(detail.next, { replace: true, isAutomatic: true, afterSave: true });
  }

  // A reload should not announce the last save again.
  replaceUrl(path);
  ledger.addEventListener("redrawn", () => {
    // Another phone has changed the match, so the message about the last save may no longer be
    // true.
    withTapGuard(() => document.querySelector(".said")?.remove());
    onDrawn();
  });
  ledger.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
  outbox.events.addEventListener("change", () => withTapGuard(showPending), { signal });
  outbox.events.addEventListener("saved", onSaved, { signal });
  signal.addEventListener("abort", () => clearTimeout(prefetchTimer));
  keepAwake(signal);
  onDrawn();
}
