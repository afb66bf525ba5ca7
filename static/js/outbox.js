// A save stays on the phone until it has been answered, or the player mends or drops it. Each has a
// key, so however often it is sent it lands once. A match's hands go in order.

import { navigate, onEveryPage, whenIdle } from "./navigation.js";
import { clearNotice, errorMessage, noticeArea, noticeButton, showNotice } from "./notices.js";
import { ajax, isUnreachable } from "./server.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 2000;
const SLOW_MS = 1500;
const REJECTED_STATUSES = [400, 403, 404, 409, 413, 422];

/** Tells of each "change" to what waits, and of each save that has "saved" away from its form. */
export const events = new EventTarget();

const busyMatches = new Set();
const failures = new Map();
const keysWithNotice = new Set();
let openForm = null;
/** The save that the player has opened to mend. It is not sent meanwhile. */
let beingEdited = null;

const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** The waiting saves in the order they are sent: all, or those of one ledger. */
export function pending(ledger) {
  return storage
    .keysStartingWith(PREFIX)
    .flatMap((key) => {
      const save = storage.read(key);
      const [, path, number] = save?.page.match(/(.*)\/hands\/(\d+)/) ?? [];
      return path ? [{ at: 0, ...save, key, ledger: path, number: Number(number) }] : [];
    })
    .filter((save) => !ledger || save.ledger === ledger)
    .sort((a, b) => a.number - b.number || a.at - b.at);
}

/**
 * While a save's own form is open, it takes over from the notices: `answered(answer, untouched)`
 * gets the verdict, and `delayed(answer)` hears that there is none yet.
 */
export function watch(draftKey, handlers, signal) {
  openForm = { draftKey, ...handlers };
  signal.addEventListener("abort", () => {
    openForm = null;
  });
}

/** `save` has the form's `page` and `body`, its `figures`, and the words `notSent` and `notSaved`. */
export function enqueue(draftKey, save) {
  const draft = JSON.stringify(storage.read(draftKey));
  if (beingEdited) storage.remove(beingEdited.key);
  beingEdited = null;
  if (!pending().some(({ page, body }) => page === save.page && body === save.body)) {
    storage.write(PREFIX + storage.randomKey(), { ...save, draftKey, draft, at: Date.now() });
  }
  flush();
}

function flush() {
  for (const ledger of new Set(pending().map((save) => save.ledger))) sendInOrder(ledger);
  updateNotices();
}

async function sendInOrder(ledger) {
  if (busyMatches.has(ledger)) return;
  busyMatches.add(ledger);
  try {
    for (;;) {
      // A request cannot be called back, so none is left lying for a Python that is starting.
      const isReachable = !isUnreachable() || (await ajax(`${ledger}/ledger`));
      const [save] = pending(ledger);
      if (!save || save.refusal || save.key === beingEdited?.key) break;
      const response = isReachable && (await post(save));
      // A page that is on its way may have been drawn without the hand, so it too must hear.
      await whenIdle();
      if (!handleResponse(save, response)) break;
    }
  } finally {
    busyMatches.delete(ledger);
    updateNotices();
  }
}

/** Whether the save has landed. */
function handleResponse(save, response) {
  const ownForm = openForm?.draftKey === save.draftKey ? openForm : null;
  const isOutOfOrder = response?.json?.error?.code === "hand_out_of_order";
  const isFinal = response?.json && (response.ok || REJECTED_STATUSES.includes(response.status));
  if (isOutOfOrder || !isFinal) {
    failures.set(save.key, { message: errorMessage(response), isOutOfOrder });
    ownForm?.onDelay(isOutOfOrder ? null : response);
    return false;
  }
  const isDraftUnchanged = JSON.stringify(storage.read(save.draftKey)) === save.draft;
  if (response.ok && isDraftUnchanged) storage.remove(save.draftKey);
  // A refusal may be left to the form only if the form still holds the hand.
  if (response.ok || (ownForm && isDraftUnchanged)) {
    storage.remove(save.key);
    if (ownForm) ownForm.onResponse(response, isDraftUnchanged);
    else emit("saved", { ledger: save.ledger, next: response.json.next });
  } else if (storage.read(save.key)) {
    storage.write(save.key, { ...save, refusal: response.json.error });
    ownForm?.onDelay(response);
    emit("change");
  }
  return response.ok;
}

async function post({ page, body }) {
  const fields = new URLSearchParams(body);
  const response = await ajax(page, { method: "POST", body: fields });
  const freshToken = response?.json?.error?.csrf_token;
  if (!freshToken) return response;
  fields.set("csrf_token", freshToken);
  return ajax(page, { method: "POST", body: fields });
}

/** One notice for each match, about the save that holds up the rest. */
function updateNotices() {
  const blocking = pending().filter((save, index, all) => {
    const isFirst = all.findIndex(({ ledger }) => ledger === save.ledger) === index;
    return isFirst && save.key !== beingEdited?.key;
  });
  for (const key of keysWithNotice) {
    if (blocking.some((save) => save.key === key)) continue;
    keysWithNotice.delete(key);
    clearNotice(key);
  }
  for (const save of blocking) {
    const notice = noticeFor(save);
    if (!notice) continue;
    keysWithNotice.add(save.key);
    showNotice(save.key, ...notice);
  }
}

function noticeFor(save) {
  const messages = noticeArea().dataset;
  const discardButton = noticeButton(messages.dismiss, () => discard(save));
  const failure = failures.get(save.key);
  if (save.refusal) {
    const button = noticeButton(messages.open, () => edit(save));
    return [`${save.notSaved} ${save.refusal.message}`, button, discardButton];
  }
  if (failure?.isOutOfOrder) return [`${save.notSaved} ${failure.message}`, discardButton];
  if (failure) return [`${save.notSent} ${failure.message}`];
  return Date.now() - save.at > SLOW_MS ? [save.notSent] : null;
}

function changed() {
  flush();
  emit("change");
}

/** It can be put back for as long as the page is open. */
export function discard({ key, number, draftKey, draft }) {
  const [stored, messages] = [storage.read(key), noticeArea().dataset];
  storage.remove(key);
  if (JSON.stringify(storage.read(draftKey)) === draft) storage.remove(draftKey);
  const undo = noticeButton(messages.putBack, () => {
    storage.write(key, stored);
    clearNotice("dropped");
    changed();
  });
  clearNotice("dropped");
  showNotice("dropped", messages.dropped.replace("#", number), undo);
  changed();
}

/** Opens the save's own form, or hands it over to the page that sets it beside a rival. */
export async function edit(save) {
  const { key, ledger, refusal, page, draftKey, draft } = save;
  const conflictUrl = refusal?.next;
  if (!conflictUrl) storage.write(draftKey, JSON.parse(draft));
  beingEdited = save;
  if (!(await navigate(conflictUrl ?? page, { state: { hasDraft: true } }))) beingEdited = null;
  else if (conflictUrl) {
    storage.remove(draftKey);
    storage.remove(key);
    // Later hands wait until that page is left.
    busyMatches.add(ledger);
    addEventListener("addresschange", () => busyMatches.delete(ledger), { once: true });
    changed();
  }
}

export function startSending() {
  onEveryPage(() => {
    if (beingEdited?.draftKey !== openForm?.draftKey) beingEdited = null;
    flush();
  });
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  document.addEventListener("visibilitychange", () => document.hidden || flush());
  // Another tab may have sent them.
  addEventListener("storage", ({ key }) => key?.includes(PREFIX) && emit("change"));
}
