// A save stays on the phone until it has been answered, and is never written over. Each carries a
// key, so however often it is sent it lands once. A match's hands go in order.

import { everyPage, go } from "./navigation.js";
import { clearNotice, noticeButton, showNotice } from "./notices.js";
import { ask, connection, troubleWith } from "./server.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 2000;
const SLOW_MS = 1500;
const REFUSED = [400, 404, 409, 413, 422];

/** Tells of each "change" to what waits, and of each save that has "landed" away from its form. */
export const events = new EventTarget();

const busyMatches = new Set();
const troubles = new Map();
const noticed = new Set();
let watcher = null;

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
      const [save] = waiting(ledger);
      if (!save || save.refusal || !(await attempt(save))) break;
    }
  } finally {
    busyMatches.delete(ledger);
    report();
  }
}

/** Whether the save has landed. */
async function attempt(save) {
  const answer = await post(save);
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
    return all.findIndex(({ ledger }) => ledger === save.ledger) === at;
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
  const discard = noticeButton(words.dismiss, () => forget(save));
  const trouble = troubles.get(save.key);
  if (save.refusal) {
    const button = noticeButton(words.open, () => open(save));
    return [`${save.notSaved} ${save.refusal.message}`, button, discard];
  }
  if (trouble?.isEarly) return [`${save.notSaved} ${trouble.message}`, discard];
  if (trouble) return [`${save.notSent} ${trouble.message}`];
  return Date.now() - save.at > SLOW_MS ? [save.notSent] : null;
}

function forget({ key }) {
  storage.remove(key);
  report();
  tell("change");
}

/** Hands the save over to the page that settles it. Later hands wait until that is left. */
async function open(save) {
  const { ledger, refusal, page, draftKey, draft } = save;
  if (!refusal.next) storage.write(draftKey, JSON.parse(draft));
  if (!(await go(refusal.next ?? page, { state: { hasDraft: true } }))) return;
  if (refusal.next) storage.remove(draftKey);
  busyMatches.add(ledger);
  addEventListener("addresschange", () => busyMatches.delete(ledger), { once: true });
  forget(save);
}

export function keepSending() {
  everyPage(flush);
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  document.addEventListener("visibilitychange", () => document.hidden || flush());
  // Another tab may have sent them.
  addEventListener("storage", ({ key }) => key?.includes(PREFIX) && tell("change"));
}
