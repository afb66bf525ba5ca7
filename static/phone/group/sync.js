// Syncs with the group: passes the relay's messages to Python, and Python's messages to the relay.
// Python decides what to post, and when.

import { pollNow } from "../../js/polling.js";
import { ajax } from "../../js/server.js";
import { BUILD } from "../site.js";
import { Connection } from "./connection.js";
import { RateLimitError } from "./relay.js";

export const SYNC_PATH = "/group/turn";
const UNSTORED = "unstored";
// The delay lets the ledger be drawn first, and puts changes that come together in one post.
const AFTER_WRITE_MS = 200;
// The first and the longest backoff after each kind of failure. The public relay allows a Wi-Fi one
// request in five seconds, and bans one that is refused 500 times in half an hour.
const BACKOFF_MS = { down: [1000, 15_000], busy: [5000, 60_000], spent: [60_000, 600_000] };

/** Emits "change" whenever the result of `status()` may have changed. */
export const events = new EventTarget();

/** Python's last response to SYNC_PATH. */
let syncState = null;
let connection = null;
let trouble = null;
let failures = 0;
let hasUnseenChange = false;
let isSyncing = false;
let isSyncWanted = false;
let isPosting = false;
let isPaused = false;
const timers = {};

const emitChange = () => events.dispatchEvent(new Event("change"));

function schedule(name, milliseconds, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, milliseconds);
}

export function status() {
  const isCaughtUp = Boolean(connection?.isOpen && !connection.isBehind);
  return {
    ...syncState,
    trouble: navigator.onLine ? trouble : "offline",
    isCaughtUp,
    hasUnseenChange,
    isSettled: !(timers.write || isSyncing),
  };
}

export function start() {
  // A browser silently drops the connections of a hidden page.
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", () => onConnectionLost(connection));
  requestSync();
}

/** Only a write that `isChange` to the group's data shows in the mark. */
export function notifyWrite(isChange) {
  hasUnseenChange ||= isChange;
  emitChange();
  timers.write ??= setTimeout(() => {
    timers.write = null;
    requestSync();
  }, AFTER_WRITE_MS);
}

function reconnect() {
  failures = 0;
  disconnect();
  resume();
}

function disconnect() {
  connection?.close();
  connection = null;
  emitChange();
}

function resume() {
  isPaused = false;
  events.dispatchEvent(new Event("resume"));
  requestSync();
}

function onConnectionLost(lost, error) {
  if (lost !== connection) return;
  disconnect();
  backOff(error);
}

function backOff(error) {
  trouble =
    error instanceof RateLimitError ? error.trouble : error === UNSTORED ? UNSTORED : "down";
  const [first, longest] = BACKOFF_MS[trouble] ?? BACKOFF_MS.down;
  // Phones on one Wi-Fi share the relay's limits, and should not all come back at once.
  const milliseconds = Math.min(first * 2 ** failures++, longest) * (1 + Math.random() / 2);
  isPaused = true;
  schedule("resume", milliseconds, resume);
  emitChange();
}

function resetBackoff() {
  trouble = null;
  failures = 0;
}

async function requestSync() {
  isSyncWanted = true;
  if (isSyncing) return;
  isSyncing = true;
  while (isSyncWanted) {
    isSyncWanted = false;
    await syncOnce();
    emitChange();
  }
  isSyncing = false;
}

async function syncOnce() {
  const [current, keys] = [connection, syncState?.keys];
  const received = current?.take();
  const mayPost = Boolean(current?.isOpen && current.isEmpty && !isPosting && !isPaused);
  const body = JSON.stringify({ keys, build: BUILD, ...received, may_post: mayPost });
  const headers = { "Content-Type": "application/json" };
  const response = await ajax(SYNC_PATH, { method: "POST", headers, body });
  // Python has not stored the messages, so a new connection reads them from the relay again.
  if (!response?.ok) return onConnectionLost(connection, UNSTORED);
  syncState = response.json;
  hasUnseenChange &&= Boolean(timers.write);
  if (received?.heard?.length > 0) pollNow();
  if (JSON.stringify(syncState.keys) !== JSON.stringify(keys)) {
    disconnect();
    resetBackoff();
    resume();
  }
  if (!syncState.keys) return;
  if (!connection) connect();
  if (connection !== current || !current?.isOpen) return;
  if (syncState.pieces.length > 0) post(current, syncState.pieces);
  else if (mayPost && syncState.unsent === 0) resetBackoff();
  if (syncState.again_in !== null) schedule("answer", syncState.again_in * 1000, requestSync);
  current.isBehind &&= !(current.isEmpty && received.heard);
  isSyncWanted ||= !current.isEmpty || !received.heard;
}

function connect() {
  if (isPaused || !navigator.onLine) return;
  const opened = new Connection(syncState.keys, syncState.anchor, requestSync, (error) =>
    onConnectionLost(opened, error),
  );
  connection = opened;
}

/**
 * Posts the pieces of one letter. If the first piece fails, Python writes a fresh letter, which
 * includes any later changes.
 */
async function post(current, pieces) {
  isPosting = true;
  for (let sent = 0; sent < pieces.length && current === connection; ) {
    try {
      await current.post(pieces[sent]);
      sent += 1;
      resetBackoff();
    } catch (error) {
      if (error instanceof RateLimitError) backOff(error);
      else onConnectionLost(current, error);
      if (sent === 0 || current !== connection) break;
      await new Promise((resolve) => events.addEventListener("resume", resolve, { once: true }));
    }
  }
  isPosting = false;
  requestSync();
}
