// The queue of hands to save. A save stays in localStorage until Python has accepted it, or the
// player edits or discards it. Each save has an idempotency key, so resending is safe. A match's
// hands are sent in order.

import { navigate, onEveryPage, whenIdle } from "./navigation.js";
import { clearNotice, errorMessage, noticeArea, noticeButton, showNotice } from "./notices.js";
import { ajax, isUnreachable } from "./server.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 2000;
const SLOW_MS = 1500;
const REJECTED_STATUSES = [400, 403, 404, 409, 413, 422];

/**
 * Emits "change" when the queue changes, and "saved" when Python accepts a hand whose form is not
 * open.
 */
export const events = new EventTarget();

const busyMatches = new Set();
const failures = new Map();
const keysWithNotice = new Set();
let openForm = null;
/** The save that the player has opened to edit. That save is not sent meanwhile. */
let beingEdited = null;

const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** The pending saves in sending order: all of them, or those of one ledger. */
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
 * Lets an open form handle its own save: `onResponse(response, isDraftUnchanged)` gets Python's
 * final response, and `onDelay(response)` is called when the save stays in the queue.
 */
export function watch(draftKey, handlers, signal) {
  openForm = { draftKey, ...handlers };
  signal.addEventListener("abort", () => {
    openForm = null;
  });
}

/**
 * `save` has the form's `page` and `body`, its `figures`, and the messages `notSent` and
 * `notSaved`.
 */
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
      // A POST cannot be cancelled, so a GET first waits for a Python that is still starting.
      const isReachable = !isUnreachable() || (await ajax(`${ledger}/ledger`));
      const [save] = pending(ledger);
      if (!save || save.refusal || save.key === beingEdited?.key) break;
      const response = isReachable && (await post(save));
      // A page in flight may have been drawn without this hand, so that page must get the "saved"
      // event.
      await whenIdle();
      if (!handleResponse(save, response)) break;
    }
  } finally {
    busyMatches.delete(ledger);
    updateNotices();
  }
}

/** Returns whether Python accepted the save. */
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
  // A rejected save leaves the queue only if the open form still holds the same hand.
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

/** Shows one notice for each match. Only the first pending save can fail: it blocks the others. */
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
  const numbers = [...new Set(pending(save.ledger).map(({ number }) => `${number}`))];
  const all = new Intl.ListFormat(document.documentElement.lang).format(numbers);
  const notSent = numbers.length > 1 ? messages.severalWait.replace("#", all) : save.notSent;
  if (failure) return [`${notSent} ${failure.message}`];
  return Date.now() - save.at > SLOW_MS ? [notSent] : null;
}

function changed() {
  flush();
  emit("change");
}

/** Removes a save from the queue, and offers to undo that for as long as the page is open. */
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

/**
 * Opens the save's form. If another phone has saved the same hand, opens the page that compares the
 * two instead.
 */
export async function edit(save) {
  const { key, ledger, refusal, page, draftKey, draft } = save;
  const conflictUrl = refusal?.next;
  if (!conflictUrl) storage.write(draftKey, JSON.parse(draft));
  beingEdited = save;
  if (!(await navigate(conflictUrl ?? page, { state: { hasDraft: true } }))) beingEdited = null;
  else if (conflictUrl) {
    storage.remove(draftKey);
    storage.remove(key);
    // Later hands wait until the player leaves the comparison.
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
  // Another tab may have sent the pending saves.
  addEventListener("storage", ({ key }) => key?.includes(PREFIX) && emit("change"));
}
