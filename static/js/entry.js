// What the three tabs share: the draft, the server's verdict, and the save.

import { keepAwake } from "./awake.js";
import { draftOf, setField } from "./draft.js";
import { clearNotice, nudge, showNotice } from "./notices.js";
import * as outbox from "./outbox.js";
import { parse, swapRegions } from "./regions.js";
import { ask, fieldsOf } from "./server.js";

const PREVIEW_RETRY_MS = 2000;

export const form = document.getElementById("entry");
const panel = document.getElementById("panel");
const draft = draftOf(form, form.dataset.draft);

let draw;
let chosenTrump;
let previewTimer;
let latestPreview = 0;

/** `drawTab` shows the form's fields on the tab's own controls. */
export function start(drawTab) {
  draw = () => {
    chosenTrump = form.elements.trump?.value;
    drawTab();
  };
  const kept = draft.read();
  if (form.dataset.tab === "points" && ["cards", "record"].includes(kept.tab)) {
    return goToTab(kept.tab);
  }
  // The dealer may have been corrected since, and a record's seats depend on it.
  draft.restore(kept.due === form.elements.due.value ? [] : ["dealer", "due"]);
  draw();
  refreshPreview();
  keepAwake();
  outbox.watch(draft.key, answered);
  form.addEventListener("click", clicked);
  form.addEventListener("submit", submitted);
  form.elements.dealer.addEventListener("change", () => changed());
  // An abandoned correction must not come back later in place of the saved hand.
  if ("correcting" in form.dataset) {
    document.querySelector(".back").addEventListener("click", draft.discard);
  }
}

/** `wait` holds the verdict back while a number may be only half typed. */
export function changed({ wait = 0, keepAsking = false } = {}) {
  draw();
  draft.keep({ tab: form.dataset.tab });
  form.classList.add("stale");
  if (!keepAsking) form.classList.remove("asking");
  latestPreview += 1;
  clearTimeout(previewTimer);
  previewTimer = setTimeout(refreshPreview, wait);
}

async function refreshPreview() {
  const asked = latestPreview;
  const fields = fieldsOf(form);
  fields.delete("csrf_token");
  const url = form.dataset.preview;
  const answer = await ask(`${url}${url.includes("?") ? "&" : "?"}${fields}`);
  if (asked !== latestPreview) return;
  if (answer?.ok) {
    swapRegions(parse(answer.text));
    form.classList.remove("stale");
    return;
  }
  // An old verdict beside new figures would mislead. The status line, where there is one, says so.
  const hint = Object.assign(document.createElement("p"), { className: "hint" });
  hint.textContent = answer?.json?.error.message ?? form.dataset.noPreview;
  panel.replaceChildren(hint);
  document.getElementById("status")?.replaceChildren(hint.textContent);
  document.getElementById("save-label")?.replaceChildren(form.dataset.save);
  form.classList.add("stale");
  previewTimer = setTimeout(refreshPreview, PREVIEW_RETRY_MS);
}

/** Back should lead to the ledger, not through the tabs. */
function goToTab(path) {
  location.replace(path + location.search);
}

function clicked(event) {
  const { target } = event;
  const tab = target.closest(".tabs a, [data-opens-tab]");
  if (tab) {
    event.preventDefault();
    draft.keep({ tab: null });
    goToTab(tab.pathname);
  } else if (target.name === "trump") {
    // A second tap takes the choice back: naming the suit is optional.
    if (target.value === chosenTrump) target.checked = false;
    form.elements.all_followed.value = "";
    changed();
  } else if (target.name === "answer") {
    event.preventDefault();
    for (const [name, value] of new URLSearchParams(target.value)) setField(form, name, value);
    changed({ keepAsking: target.value.startsWith("tricks") });
  }
}

function submitted(event) {
  const isRefused = !form.classList.contains("stale") && !panel.classList.contains("ready");
  if ("checking" in form.dataset && !isRefused) return;
  event.preventDefault();
  if (isRefused) return showWhyNot();
  clearNotice("save");
  draft.keep();
  const { notSent, notSaved } = form.dataset;
  const page = location.pathname + location.search;
  outbox.send(draft.key, { page, body: `${fieldsOf(form)}`, notSent, notSaved });
}

function answered({ ok, status, json }, untouched) {
  const next = ok ? json.next : json.error.next;
  if (next && untouched) {
    draft.discard();
    location.replace(next);
  } else if (next) showNotice("save", form.dataset.changedSince);
  else if (status === 422) refreshPreview().then(showWhyNot);
  else showNotice("save", `${form.dataset.notSaved} ${json.error.message}`);
}

function showWhyNot() {
  form.classList.add("asking");
  nudge(panel);
  panel.querySelector("button")?.focus();
}
