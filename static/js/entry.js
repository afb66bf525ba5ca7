// What the tabs share: the draft, the server's verdict, and the save.

import { openDraft, setField } from "./draft.js";
import { navigate, refresh, updateHistoryState } from "./navigation.js";
import { clearNotice, noticeButton, shake, showNotice } from "./notices.js";
import * as outbox from "./outbox.js";
import { parseFragment, swapRegions } from "./regions.js";
import { ajax, formParams, isUnreachable } from "./server.js";
import { currentPath, pathOf } from "./urls.js";
import { keepAwake } from "./wake-lock.js";

const PREVIEW_RETRY_MS = 2000;
const SAVE_WAIT_MS = 1500;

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
  const draft = openDraft(form, form.dataset.draft);
  const page = currentPath();
  const ledger = pathOf(document.querySelector(".back").getAttribute("href"));

  let tab;
  let chosenTrump;
  let previewTimer;
  let latestPreview = 0;
  let saveTimer;
  let isSaving = false;

  function init(hooks) {
    tab = hooks;
    const isReturn = history.state?.hasDraft;
    // An abandoned correction must not come back later in place of the saved hand, nor what was
    // typed for a hand that has since been saved and taken back.
    const isOutdated = draft.read().takenBackAt < Number(form.dataset.takenBackAt);
    if (("correcting" in form.dataset || isOutdated) && !isReturn) draft.discard();
    updateHistoryState({ hasDraft: true });
    advanceDealerPastPendingHands();
    const stored = draft.read();
    // The dealer may have been corrected since, and a record's seats depend on it.
    const isSameDealerDue = stored.due === form.elements.due.value;
    draft.restore(isSameDealerDue ? ["revoked"] : ["revoked", "dealer", "due"]);
    if ("checking" in form.dataset && stored.plays && !isReturn) offerFreshStart();
    tab.restoreState?.(stored);
    draw();
    refreshPreview();
    keepAwake(signal);
    outbox.watch(draft.key, { onResponse, onDelay }, signal);
    document.body.addEventListener("click", onClick);
    form.addEventListener("submit", onSubmit);
    form.elements.dealer.addEventListener("change", () => changed());
    signal.addEventListener("abort", () => {
      clearTimeout(previewTimer);
      clearTimeout(saveTimer);
    });
    // A half-entered hand opens on the tab where it was begun.
    const startedTab = document.querySelector(`a[data-tab="${stored.tab}"]`);
    if (startedTab && stored.tab !== form.dataset.tab) goToTab(startedTab);
  }

  /** The form was drawn without the hands that wait, and one of them may have moved the deal. */
  function advanceDealerPastPendingHands() {
    const { dealer, due, seating } = form.elements;
    const number = Number(form.dataset.number);
    const isEarlier = (save) => save.number < number && !save.page.includes("replaces=");
    const last = outbox.pending(ledger).findLast(isEarlier);
    const sent = new URLSearchParams(last?.body);
    if ("correcting" in form.dataset || sent.get("seating") !== seating.value) return;
    due.value = (Number(sent.get("dealer")) + number - last.number) % dealer.options.length;
    dealer.value = due.value;
  }

  function offerFreshStart() {
    const startOver = noticeButton(form.dataset.startOver, () => {
      draft.discard();
      refresh();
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

  function saveDraft() {
    const takenBackAt = Number(form.dataset.takenBackAt);
    draft.save({ tab: form.dataset.tab, takenBackAt, ...tab.draftState?.() });
  }

  /** `wait` holds the verdict back while a number may be only half typed. */
  function changed({ delay = 0, keepAsking = false } = {}) {
    draw();
    saveDraft();
    clearNotice("draft");
    form.classList.add("stale");
    if (!keepAsking) form.classList.remove("asking");
    latestPreview += 1;
    clearTimeout(previewTimer);
    previewTimer = setTimeout(refreshPreview, delay);
  }

  async function refreshPreview() {
    const previewId = latestPreview;
    // While Python is starting, the answer is long in coming.
    if (isUnreachable()) showWithoutVerdict();
    const fields = formParams(form);
    fields.delete("csrf_token");
    const url = form.dataset.preview;
    const response = await ajax(`${url}${url.includes("?") ? "&" : "?"}${fields}`);
    if (previewId !== latestPreview || signal.aborted) return;
    if (response?.ok) {
      swapRegions(parseFragment(response.text));
      form.classList.remove("stale");
      tab.onPreview?.();
      return;
    }
    showWithoutVerdict(response?.json?.error.message);
    previewTimer = setTimeout(refreshPreview, PREVIEW_RETRY_MS);
  }

  /** An old verdict beside new figures would mislead. The status line, where there is one, says so. */
  function showWithoutVerdict(reason = form.dataset.noPreview) {
    const hint = Object.assign(document.createElement("p"), { className: "hint" });
    hint.textContent = reason;
    const errors = tab.validate?.();
    const newPanel = Object.assign(document.createElement("div"), {
      id: panel.id,
      className: "panel",
    });
    newPanel.classList.toggle("objecting", Boolean(errors));
    newPanel.append(...(errors || [hint]));
    swapRegions({ children: [newPanel] });
    document.getElementById("status")?.replaceChildren(reason);
    document.getElementById("save-label")?.replaceChildren(form.dataset.save);
    form.classList.add("stale");
  }

  /** Back should lead to the ledger, not through the tabs. */
  function goToTab(link) {
    navigate(pathOf(link.getAttribute("href")), { replace: true, state: { hasDraft: true } });
  }

  function onClick(event) {
    const { target } = event;
    const link = target.closest("a[data-tab], [data-opens-tab]");
    const answer = target.closest("[name=answer]");
    if (link) {
      event.preventDefault();
      // A link may carry fields for the tab that it opens.
      draft.save({ tab: null, ...Object.fromEntries(new URLSearchParams(link.dataset.opensTab)) });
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

  function onSubmit(event) {
    const isStale = form.classList.contains("stale");
    const isInvalid = isStale && tab.validate?.();
    if (isInvalid) showWithoutVerdict();
    const isRejected = isInvalid || (!isStale && !panel.classList.contains("ready"));
    if ("checking" in form.dataset && !isRejected) return;
    event.preventDefault();
    if (isRejected || tab.isIncomplete?.()) return showErrors();
    clearNotice("save");
    draft.save();
    const { notSent, notSaved } = form.dataset;
    const { submitter } = event;
    const fields = formParams(form);
    if (submitter?.name) fields.set(submitter.name, submitter.value);
    const body = `${fields}`;
    isSaving = true;
    clearTimeout(saveTimer);
    saveTimer = setTimeout(onDelay, isUnreachable() ? 0 : SAVE_WAIT_MS);
    outbox.enqueue(draft.key, { page, body, figures: tab.summary?.(submitter), notSent, notSaved });
  }

  /** With no answer, play goes on from the ledger. A reason why not is shown beside the hand. */
  function onDelay(response) {
    clearTimeout(saveTimer);
    if (isSaving && !response) navigate(ledger, { replace: true });
    isSaving = false;
  }

  function onResponse({ ok, status, json }, isDraftUnchanged) {
    clearTimeout(saveTimer);
    isSaving = false;
    const next = ok ? json.next : json.error.next;
    if (next && isDraftUnchanged) {
      // A hand that was not saved stays in its draft until the page that holds it is shown.
      navigate(next, { replace: true, afterSave: true }).then(
        (isShown) => isShown && draft.discard(),
      );
    } else if (next) showNotice("save", form.dataset.changedSince);
    else if (status === 422) refreshPreview().then(showErrors);
    else showNotice("save", `${form.dataset.notSaved} ${json.error.message}`);
  }

  function showErrors() {
    form.classList.add("asking");
    shake(panel);
    panel.querySelector("button")?.focus();
  }

  return { form, draft, saveDraft, changed, init };
}
