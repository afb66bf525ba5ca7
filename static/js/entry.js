// What all tabs of the hand entry form share: the draft, the preview of the verdict, and the save.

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
 * A tab calls `init(hooks)` once. Every hook is optional:
 * - `draw()` shows the form's fields on the tab's own controls.
 * - `onPreview()` runs after each verdict from Python.
 * - `draftState()` returns what the draft must hold beside the fields.
 * - `restoreState(draft)` gets the draft back, before the first `draw`.
 * - `summary(button)` lists what the ledger shows of the hand while it is in the outbox.
 * - `isIncomplete()` keeps a half-typed hand out of the outbox.
 * - `validate()` returns the errors or questions to show while Python has given no verdict.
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
    // Discards the draft of an abandoned correction, or of a hand that has since been saved and
    // undone, unless the player is returning to this history entry.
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

  /**
   * Python drew the form without the hands in the outbox, and one of those hands may have changed
   * the dealer.
   */
  function advanceDealerPastPendingHands() {
    const { dealer, due, seating } = form.elements;
    const number = Number(form.dataset.number);
    const isEarlier = (save) => save.number < number && !save.page.includes("replaces=");
    const last = outbox.pending(ledger).findLast(isEarlier);
    const sent = new URLSearchParams(last?.body);
    if ("correcting" in form.dataset || sent.get("seating") !== seating.value) return;
    const seats = [...dealer.options].map(({ value }) => value);
    due.value = seats[(seats.indexOf(sent.get("dealer")) + number - last.number) % seats.length];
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

  /** `delay` postpones the preview while a number may be only half typed. */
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
    // While Python is starting, the preview takes long, so the old verdict is removed at once.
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

  /**
   * Replaces the verdict with the tab's own errors or with `reason`, since an old verdict beside
   * new figures would mislead.
   */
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
      // A second tap clears the trump, since naming the suit is optional.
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

  /**
   * With no response, the player goes on from the ledger. After an error response, the form stays
   * open and a notice gives the reason.
   */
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
      // A rejected hand stays in its draft until the next page, which shows that hand, has loaded.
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
