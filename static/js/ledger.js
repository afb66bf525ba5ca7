// The ledger: kept for when Python does not answer, and showing the hands that wait to be sent.

import { addressOf, here, withoutQuery } from "./address.js";
import { keepAwake } from "./awake.js";
import { guarding } from "./guard.js";
import { keepForms, keepLedger } from "./kept.js";
import { go, setAddress, shown } from "./navigation.js";
import * as outbox from "./outbox.js";

const KEEP_FORMS_AFTER_MS = 250;

export function start(signal) {
  const ledger = document.getElementById("ledger");
  const path = withoutQuery(here());
  const pad = () => ledger.querySelector(".pad");
  const ahead = () => JSON.parse(pad().dataset.ahead ?? "[]");
  let formsTimer;

  function drawn() {
    const version = `${path} ${pad().dataset.formsVersion}`;
    keepLedger(path, shown.page, version);
    const forms = ahead().map(({ url }) => url);
    clearTimeout(formsTimer);
    formsTimer = setTimeout(() => keepForms(forms, version, signal), KEEP_FORMS_AFTER_MS);
    showWaiting();
    const inView = [".disputes", ".next:not(.taken), .waiting"];
    const found = inView.map((selector) => ledger.querySelector(selector)).find(Boolean);
    found?.scrollIntoView({ block: "nearest" });
  }

  function showWaiting() {
    const saves = outbox.waiting(path);
    const isWaiting = (number) => saves.some((save) => save.number === Number(number));
    const old = ledger.querySelectorAll(".waiting");
    if (saves.length + old.length === 0) return;
    for (const row of old) row.remove();
    const coming = [...ledger.querySelectorAll(".row.next, .row.empty")];
    const numberOf = (row) => Number(row.querySelector(".number").textContent);
    for (const row of coming) row.classList.toggle("taken", isWaiting(numberOf(row)));
    for (const save of saves) {
      const following = coming.find((row) => numberOf(row) >= save.number) ?? null;
      ledger.querySelector(".rows").insertBefore(waitingRow(save), following);
    }
    if (ahead().length > 0) offer(ahead().find(({ number }) => !isWaiting(number)));
  }

  function waitingRow(save) {
    const { number, figures = [], refusal } = save;
    const row = document.getElementById("waiting-hand").content.firstElementChild.cloneNode(true);
    row.querySelector(".number").textContent = number;
    row.querySelector(".figures").textContent = figures.join(" · ");
    row.querySelector(refusal ? "[data-waits]" : "[data-refused]").remove();
    row.querySelector("[data-open]").addEventListener("click", () => outbox.open(save));
    row.querySelector("[data-drop]").addEventListener("click", () => outbox.drop(save));
    return row;
  }

  function offer(hand) {
    const button = ledger.querySelector(".actions a.main");
    button.classList.toggle("taken", !hand);
    if (!hand) return;
    button.textContent = hand.label;
    button.setAttribute("href", addressOf(hand.url));
  }

  // Only the last waiting hand is announced when it is saved. The poll shows the others.
  function landed({ detail }) {
    if (detail.ledger !== path || outbox.waiting(path).length > 0) return;
    go(detail.next, { replace: true, unasked: true, afterSave: true });
  }

  // A reload should not announce the last save again.
  setAddress(path);
  ledger.addEventListener("redrawn", () => {
    // Another phone has changed the match, so what was said of it may no longer be true.
    guarding(() => document.querySelector(".said")?.remove());
    drawn();
  });
  ledger.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
  outbox.events.addEventListener("change", () => guarding(showWaiting), { signal });
  outbox.events.addEventListener("landed", landed, { signal });
  signal.addEventListener("abort", () => clearTimeout(formsTimer));
  keepAwake(signal);
  drawn();
}
