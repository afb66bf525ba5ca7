// A save stays on the phone until it has been answered, or the player mends or drops it. Each has a
// key, so however often it is sent it lands once. A match's hands go in order.

import { atRest, everyPage, go } from "./navigation.js";
import { clearNotice, noticeButton, showNotice } from "./notices.js";
import { ask, connection, isAway, troubleWith } from "./server.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 2000;
const SLOW_MS = 1500;
const REFUSED = [400, 403, 404, 409, 413, 422];

/** Tells of each "change" to what waits, and of each save that has "landed" away from its form. */
export const events = new EventTarget();

const busyMatches = new Set();
const troubles = new Map();
const noticed = new Set();
let watcher = null;
/** The save that the player has opened to mend. It is not sent meanwhile. */
let opened = null;

const tell = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** The waiting saves in the order they are sent: all, or those of one ledger. */
export function waiting(ledger) {
  return storage
    .keysStartingWith(PREFIX)
    .flatMap((key) => {
      const save = storage.read(key);
      const [, path, number] = save?.page.match(/(.*)\/hands\/(\d+)/) ?? [];
      return path ? [{ at: 0, ...save, key, ledger: path, number: Number(number) }] : [];
    })
    .filter((save) => !ledger || save.ledger === ledger)
    .sort((one, other) => one.number - other.number || one.at - other.at);
}

/**
 * While a save's own form is open, it takes over from the notices: `answered(answer, untouched)`
 * gets the verdict, and `delayed(answer)` hears that there is none yet.
 */
export function watch(draftKey, handlers, signal) {
  watcher = { draftKey, ...handlers };
  signal.addEventListener("abort", () => {
    watcher = null;
  });
}

/** `save` has the form's `page` and `body`, its `figures`, and the words `notSent` and `notSaved`. */
export function send(draftKey, save) {
  const draft = JSON.stringify(storage.read(draftKey));
  if (opened) storage.remove(opened.key);
  opened = null;
  if (!waiting().some(({ page, body }) => page === save.page && body === save.body)) {
    storage.write(PREFIX + storage.randomKey(), { ...save, draftKey, draft, at: Date.now() });
  }
  flush();
}

function flush() {
  for (const ledger of new Set(waiting().map((save) => save.ledger))) sendInOrder(ledger);
  report();
}

async function sendInOrder(ledger) {
  if (busyMatches.has(ledger)) return;
  busyMatches.add(ledger);
  try {
    for (;;) {
      // A request cannot be called back, so none is left lying for a Python that is starting.
      const isAnswering = !isAway() || (await ask(`${ledger}/ledger`));
      const [save] = waiting(ledger);
      if (!save || save.refusal || save.key === opened?.key) break;
      const answer = isAnswering && (await post(save));
      // A page that is on its way may have been drawn without the hand, so it too must hear.
      await atRest();
      if (!settle(save, answer)) break;
    }
  } finally {
    busyMatches.delete(ledger);
    report();
  }
}

/** Whether the save has landed. */
function settle(save, answer) {
  const ownForm = watcher?.draftKey === save.draftKey ? watcher : null;
  const isEarly = answer?.json?.error?.code === "hand_out_of_order";
  if (isEarly || !answer?.json || !(answer.ok || REFUSED.includes(answer.status))) {
    troubles.set(save.key, { message: troubleWith(answer), isEarly });
    ownForm?.delayed(isEarly ? null : answer);
    return false;
  }
  const untouched = JSON.stringify(storage.read(save.draftKey)) === save.draft;
  if (answer.ok && untouched) storage.remove(save.draftKey);
  // A refusal may be left to the form only if the form still holds the hand.
  if (answer.ok || (ownForm && untouched)) {
    storage.remove(save.key);
    if (ownForm) ownForm.answered(answer, untouched);
    else tell("landed", { ledger: save.ledger, next: answer.json.next });
  } else if (storage.read(save.key)) {
    storage.write(save.key, { ...save, refusal: answer.json.error });
    ownForm?.delayed(answer);
    tell("change");
  }
  return answer.ok;
}

async function post({ page, body }) {
  const fields = new URLSearchParams(body);
  const answer = await ask(page, { method: "POST", body: fields });
  const freshToken = answer?.json?.error?.csrf_token;
  if (!freshToken) return answer;
  fields.set("csrf_token", freshToken);
  return ask(page, { method: "POST", body: fields });
}

/** One notice for each match, about the save that holds up the rest. */
function report() {
  const firsts = waiting().filter((save, at, all) => {
    return all.findIndex(({ ledger }) => ledger === save.ledger) === at && save.key !== opened?.key;
  });
  for (const key of noticed) {
    if (firsts.some((save) => save.key === key)) continue;
    noticed.delete(key);
    clearNotice(key);
  }
  for (const save of firsts) {
    const notice = noticeFor(save);
    if (!notice) continue;
    noticed.add(save.key);
    showNotice(save.key, ...notice);
  }
}

function noticeFor(save) {
  const words = connection().dataset;
  const discard = noticeButton(words.dismiss, () => drop(save));
  const trouble = troubles.get(save.key);
  if (save.refusal) {
    const button = noticeButton(words.open, () => open(save));
    return [`${save.notSaved} ${save.refusal.message}`, button, discard];
  }
  if (trouble?.isEarly) return [`${save.notSaved} ${trouble.message}`, discard];
  if (trouble) return [`${save.notSent} ${trouble.message}`];
  return Date.now() - save.at > SLOW_MS ? [save.notSent] : null;
}

function changed() {
  flush();
  tell("change");
}

/** It can be put back for as long as the page is open. */
export function drop({ key, number, draftKey, draft }) {
  const [stored, words] = [storage.read(key), connection().dataset];
  storage.remove(key);
  if (JSON.stringify(storage.read(draftKey)) === draft) storage.remove(draftKey);
  const undo = noticeButton(words.putBack, () => {
    storage.write(key, stored);
    clearNotice("dropped");
    changed();
  });
  clearNotice("dropped");
  showNotice("dropped", words.dropped.replace("#", number), undo);
  changed();
}

/** Opens the save's own form, or hands it over to the page that sets it beside a rival. */
export async function open(save) {
  const { key, ledger, refusal, page, draftKey, draft } = save;
  const rivals = refusal?.next;
  if (!rivals) storage.write(draftKey, JSON.parse(draft));
  opened = save;
  if (!(await go(rivals ?? page, { state: { hasDraft: true } }))) opened = null;
  else if (rivals) {
    storage.remove(draftKey);
    storage.remove(key);
    // Later hands wait until that page is left.
    busyMatches.add(ledger);
    addEventListener("addresschange", () => busyMatches.delete(ledger), { once: true });
    changed();
  }
}

export function keepSending() {
  everyPage(() => {
    if (opened?.draftKey !== watcher?.draftKey) opened = null;
    flush();
  });
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  document.addEventListener("visibilitychange", () => document.hidden || flush());
  // Another tab may have sent them.
  addEventListener("storage", ({ key }) => key?.includes(PREFIX) && tell("change"));
}
