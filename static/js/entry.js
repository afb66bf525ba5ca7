// What the tabs share: the draft, the server's verdict, and the save.

import { here, pathOf } from "./address.js";
import { keepAwake } from "./awake.js";
import { draftOf, setField } from "./draft.js";
import { go, redraw, remember } from "./navigation.js";
import { clearNotice, noticeButton, nudge, showNotice } from "./notices.js";
import * as outbox from "./outbox.js";
import { parse, swapRegions } from "./regions.js";
import { ask, fieldsOf, isAway } from "./server.js";

const PREVIEW_RETRY_MS = 2000;
const SAVE_PATIENCE_MS = 1500;

/**
 * The tab calls `begin` once, with the parts that it has. `notes` gives what the draft must hold
 * beside the fields, and `resume` gets the draft back before the first `draw`. `draw` shows the
 * form's fields on the tab's own controls, and `drawn` follows each verdict. `figures` lists what the
 * ledger shows of the hand while it waits to be sent. `isUnfinished` stops a half-typed hand from
 * being left to wait, and `objections` gives what the panel must say or ask of a whole one first.
 */
export function openEntry(signal) {
  const form = document.getElementById("entry");
  const panel = document.getElementById("panel");
  const draft = draftOf(form, form.dataset.draft);
  const page = here();
  const ledger = pathOf(document.querySelector(".back").getAttribute("href"));

  let tab;
  let chosenTrump;
  let previewTimer;
  let latestPreview = 0;
  let saveTimer;
  let isSaving = false;

  function begin(ownParts) {
    tab = ownParts;
    const isReturn = history.state?.hasDraft;
    // An abandoned correction must not come back later in place of the saved hand, nor what was
    // typed for a hand that has since been saved and taken back.
    const isOutdated = draft.read().takenBackAt < Number(form.dataset.takenBackAt);
    if (("correcting" in form.dataset || isOutdated) && !isReturn) draft.discard();
    remember({ hasDraft: true });
    followWaitingDealer();
    const kept = draft.read();
    // The dealer may have been corrected since, and a record's seats depend on it.
    draft.restore(["revoked", ...(kept.due === form.elements.due.value ? [] : ["dealer", "due"])]);
    if ("checking" in form.dataset && kept.plays && !isReturn) offerFreshStart();
    tab.resume?.(kept);
    draw();
    refreshPreview();
    keepAwake(signal);
    outbox.watch(draft.key, { answered, delayed }, signal);
    document.body.addEventListener("click", clicked);
    form.addEventListener("submit", submitted);
    form.elements.dealer.addEventListener("change", () => changed());
    signal.addEventListener("abort", () => {
      clearTimeout(previewTimer);
      clearTimeout(saveTimer);
    });
    // A half-entered hand opens on the tab where it was begun.
    const begun = document.querySelector(`a[data-tab="${kept.tab}"]`);
    if (begun && kept.tab !== form.dataset.tab) goToTab(begun);
  }

  /** The form was drawn without the hands that wait, and one of them may have moved the deal. */
  function followWaitingDealer() {
    const { dealer, due, seating } = form.elements;
    const number = Number(form.dataset.number);
    const isEarlier = (save) => save.number < number && !save.page.includes("replaces=");
    const last = outbox.waiting(ledger).findLast(isEarlier);
    const sent = new URLSearchParams(last?.body);
    if ("correcting" in form.dataset || sent.get("seating") !== seating.value) return;
    due.value = (Number(sent.get("dealer")) + number - last.number) % dealer.options.length;
    dealer.value = due.value;
  }

  function offerFreshStart() {
    const startOver = noticeButton(form.dataset.startOver, () => {
      draft.discard();
      redraw();
    });
    showNotice("draft", form.dataset.earlierCheck, startOver);
  }

  function draw() {
    chosenTrump = form.elements.trump?.value;
    const { playing } = form.elements.dealer.selectedOptions[0].dataset;
    for (const part of form.querySelectorAll("[data-seat]")) {
      part.hidden = !playing.includes(part.dataset.seat);
    }
    tab.draw?.();
  }

  function keep() {
    const takenBackAt = Number(form.dataset.takenBackAt);
    draft.keep({ tab: form.dataset.tab, takenBackAt, ...tab.notes?.() });
  }

  /** `wait` holds the verdict back while a number may be only half typed. */
  function changed({ wait = 0, keepAsking = false } = {}) {
    draw();
    keep();
    clearNotice("draft");
    form.classList.add("stale");
    if (!keepAsking) form.classList.remove("asking");
    latestPreview += 1;
    clearTimeout(previewTimer);
    previewTimer = setTimeout(refreshPreview, wait);
  }

  async function refreshPreview() {
    const asked = latestPreview;
    // While Python is starting, the answer is long in coming.
    if (isAway()) showWithoutVerdict();
    const fields = fieldsOf(form);
    fields.delete("csrf_token");
    const url = form.dataset.preview;
    const answer = await ask(`${url}${url.includes("?") ? "&" : "?"}${fields}`);
    if (asked !== latestPreview || signal.aborted) return;
    if (answer?.ok) {
      swapRegions(parse(answer.text));
      form.classList.remove("stale");
      tab.drawn?.();
      return;
    }
    showWithoutVerdict(answer?.json?.error.message);
    previewTimer = setTimeout(refreshPreview, PREVIEW_RETRY_MS);
  }

  /** An old verdict beside new figures would mislead. The status line, where there is one, says so. */
  function showWithoutVerdict(reason = form.dataset.noPreview) {
    const hint = Object.assign(document.createElement("p"), { className: "hint" });
    hint.textContent = reason;
    const objections = tab.objections?.();
    const drawn = Object.assign(document.createElement("div"), {
      id: panel.id,
      className: "panel",
    });
    drawn.classList.toggle("objecting", Boolean(objections));
    drawn.append(...(objections || [hint]));
    swapRegions({ children: [drawn] });
    document.getElementById("status")?.replaceChildren(reason);
    document.getElementById("save-label")?.replaceChildren(form.dataset.save);
    form.classList.add("stale");
  }

  /** Back should lead to the ledger, not through the tabs. */
  function goToTab(link) {
    go(pathOf(link.getAttribute("href")), { replace: true, state: { hasDraft: true } });
  }

  function clicked(event) {
    const { target } = event;
    const link = target.closest("a[data-tab], [data-opens-tab]");
    const answer = target.closest("[name=answer]");
    if (link) {
      event.preventDefault();
      // A link may carry fields for the tab that it opens.
      draft.keep({ tab: null, ...Object.fromEntries(new URLSearchParams(link.dataset.opensTab)) });
      goToTab(link);
    } else if (target.name === "trump") {
      // A second tap takes the choice back: naming the suit is optional.
      if (target.value === chosenTrump) target.checked = false;
      form.elements.all_followed.value = "";
      changed();
    } else if (answer) {
      event.preventDefault();
      for (const [name, value] of new URLSearchParams(answer.value)) setField(form, name, value);
      changed({ keepAsking: answer.value.startsWith("tricks") });
    }
  }

  function submitted(event) {
    const isStale = form.classList.contains("stale");
    const isObjected = isStale && tab.objections?.();
    if (isObjected) showWithoutVerdict();
    const isRefused = isObjected || (!isStale && !panel.classList.contains("ready"));
    if ("checking" in form.dataset && !isRefused) return;
    event.preventDefault();
    if (isRefused || tab.isUnfinished?.()) return showWhyNot();
    clearNotice("save");
    draft.keep();
    const { notSent, notSaved } = form.dataset;
    const { submitter } = event;
    const fields = fieldsOf(form);
    if (submitter?.name) fields.set(submitter.name, submitter.value);
    const body = `${fields}`;
    isSaving = true;
    clearTimeout(saveTimer);
    saveTimer = setTimeout(delayed, isAway() ? 0 : SAVE_PATIENCE_MS);
    outbox.send(draft.key, { page, body, figures: tab.figures?.(submitter), notSent, notSaved });
  }

  /** With no answer, play goes on from the ledger. A reason why not is shown beside the hand. */
  function delayed(answer) {
    clearTimeout(saveTimer);
    if (isSaving && !answer) go(ledger, { replace: true });
    isSaving = false;
  }

  function answered({ ok, status, json }, untouched) {
    clearTimeout(saveTimer);
    isSaving = false;
    const next = ok ? json.next : json.error.next;
    if (next && untouched) {
      // A hand that was not saved stays in its draft until the page that holds it is shown.
      go(next, { replace: true, afterSave: true }).then((isShown) => isShown && draft.discard());
    } else if (next) showNotice("save", form.dataset.changedSince);
    else if (status === 422) refreshPreview().then(showWhyNot);
    else showNotice("save", `${form.dataset.notSaved} ${json.error.message}`);
  }

  function showWhyNot() {
    form.classList.add("asking");
    nudge(panel);
    panel.querySelector("button")?.focus();
  }

  return { form, draft, keep, changed, begin };
}
