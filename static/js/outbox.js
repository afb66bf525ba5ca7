// A save stays on the phone until the server has answered it. Each carries a key, so however
// often it is sent it lands once.

import { clearNotice, noticeButton, showNotice } from "./notices.js";
import { ask, connection, troubleWith } from "./server.js";
import * as storage from "./storage.js";

const PREFIX = "outbox ";
const RETRY_MS = 2000;
const SLOW_MS = 1500;
const REFUSED = [400, 404, 409, 413, 422];

const sending = new Set();
const watchers = new Map();

/** `watcher(answer, untouched)` takes over from the notices while the save's own form is open. */
export function watch(draftKey, watcher) {
  watchers.set(PREFIX + draftKey, watcher);
}

export function send(draftKey, save) {
  const key = PREFIX + draftKey;
  const draft = JSON.stringify(storage.read(draftKey));
  storage.write(key, { ...save, draftKey, draft });
  attempt(key);
}

async function attempt(key) {
  const save = storage.read(key);
  if (!save) return clearNotice(key);
  if (save.refusal) return showRefusal(key, save);
  if (sending.has(key)) return;
  sending.add(key);
  const slow = setTimeout(() => showNotice(key, save.notSent), SLOW_MS);
  const answer = await post(save);
  clearTimeout(slow);
  sending.delete(key);
  // Saved again meanwhile, with other values: that is the one to report on.
  if (storage.read(key) && storage.read(key).body !== save.body) return attempt(key);
  if (answer?.json && (answer.ok || REFUSED.includes(answer.status))) settle(key, save, answer);
  else showNotice(key, `${save.notSent} ${troubleWith(answer)}`);
}

async function post({ page, body }) {
  const fields = new URLSearchParams(body);
  const answer = await ask(page, { method: "POST", body: fields });
  const freshToken = answer?.json?.error?.csrf_token;
  if (!freshToken) return answer;
  fields.set("csrf_token", freshToken);
  return ask(page, { method: "POST", body: fields });
}

function settle(key, save, answer) {
  const untouched = JSON.stringify(storage.read(save.draftKey)) === save.draft;
  if (answer.ok && untouched) storage.remove(save.draftKey);
  clearNotice(key);
  if (answer.ok || watchers.has(key)) {
    storage.remove(key);
    watchers.get(key)?.(answer, untouched);
    return;
  }
  const refused = { ...save, refusal: answer.json.error };
  storage.write(key, refused);
  showRefusal(key, refused);
}

function showRefusal(key, { notSaved, refusal, page }) {
  const forget = () => {
    storage.remove(key);
    clearNotice(key);
  };
  const open = () => {
    forget();
    location.assign(refusal.next ?? page);
  };
  const { open: openLabel, dismiss } = connection.dataset;
  const buttons = [noticeButton(openLabel, open), noticeButton(dismiss, forget)];
  showNotice(key, `${notSaved} ${refusal.message}`, ...buttons);
}

export function keepSending() {
  const waiting = new Set();
  const flush = () => {
    // Those seen before are tried too: another tab may have sent them, and the notice must go.
    for (const key of storage.keysStartingWith(PREFIX)) waiting.add(key);
    for (const key of waiting) attempt(key);
  };
  flush();
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  document.addEventListener("visibilitychange", flush);
}
