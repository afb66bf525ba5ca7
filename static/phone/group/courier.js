// Carries letters between Python and the relay. Python says what to post, and when.

import { pollNow } from "../../js/live.js";
import { ask } from "../../js/server.js";
import { BUILD } from "../site.js";
import { Line } from "./line.js";
import { LimitError } from "./relay.js";

export const TURN = "/group/turn";
const UNSTORED = "unstored";
// The ledger is drawn first, and changes that come together go in one letter.
const AFTER_WRITE_MS = 200;
// The first pause after each kind of trouble, and the longest.
const PAUSES_MS = { down: [1000, 15_000], busy: [4000, 30_000], spent: [60_000, 600_000] };

/** Tells of each "change" to what `standing` gives. */
export const events = new EventTarget();

/** Python's last answer. */
let turn = null;
let line = null;
let trouble = null;
let failures = 0;
let hasUnseenWrite = false;
let isTurning = false;
let isTurnWanted = false;
let isPosting = false;
let isPaused = false;
const timers = {};

const tell = () => events.dispatchEvent(new Event("change"));

function later(name, milliseconds, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, milliseconds);
}

export function standing() {
  const isCaughtUp = Boolean(line?.isOpen && !line.isBehind);
  return { ...turn, trouble: navigator.onLine ? trouble : "offline", isCaughtUp, hasUnseenWrite };
}

export function start() {
  // A browser drops the connections of a hidden page in silence.
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  addEventListener("offline", () => lose(line));
  takeTurns();
}

export function noteWrite() {
  hasUnseenWrite = true;
  tell();
  timers.write ??= setTimeout(() => {
    timers.write = null;
    takeTurns();
  }, AFTER_WRITE_MS);
}

function wake() {
  failures = 0;
  hangUp();
  resume();
}

function hangUp() {
  line?.close();
  line = null;
  tell();
}

function resume() {
  isPaused = false;
  events.dispatchEvent(new Event("resume"));
  takeTurns();
}

function lose(lost, error) {
  if (lost !== line) return;
  hangUp();
  holdOff(error);
}

function holdOff(error) {
  trouble = error instanceof LimitError ? error.trouble : error === UNSTORED ? UNSTORED : "down";
  const [first, longest] = PAUSES_MS[trouble] ?? PAUSES_MS.down;
  // Phones on one Wi-Fi share the relay's limits, and should not all come back at once.
  const milliseconds = Math.min(first * 2 ** failures++, longest) * (1 + Math.random() / 2);
  isPaused = true;
  later("resume", milliseconds, resume);
  tell();
}

function recover() {
  trouble = null;
  failures = 0;
}

async function takeTurns() {
  isTurnWanted = true;
  if (isTurning) return;
  isTurning = true;
  while (isTurnWanted) {
    isTurnWanted = false;
    await takeTurn();
    tell();
  }
  isTurning = false;
}

async function takeTurn() {
  const [used, keys] = [line, turn?.keys];
  const news = used?.take();
  const mayPost = Boolean(used?.isOpen && used.isEmpty && !isPosting && !isPaused);
  const body = JSON.stringify({ keys, build: BUILD, ...news, may_post: mayPost });
  const headers = { "Content-Type": "application/json" };
  const answer = await ask(TURN, { method: "POST", headers, body });
  // What was heard is not stored, so it is read again from the relay.
  if (!answer?.ok) return lose(line, UNSTORED);
  turn = answer.json;
  hasUnseenWrite = Boolean(timers.write);
  if (news?.heard?.length > 0) pollNow();
  if (JSON.stringify(turn.keys) !== JSON.stringify(keys)) {
    hangUp();
    recover();
    resume();
  }
  if (!turn.keys) return;
  if (!line) connect();
  if (line !== used || !used?.isOpen) return;
  if (turn.pieces.length > 0) post(used, turn.pieces);
  else if (mayPost && turn.unsent === 0) recover();
  if (turn.again_in !== null) later("answer", turn.again_in * 1000, takeTurns);
  used.isBehind &&= !(used.isEmpty && news.heard);
  isTurnWanted ||= !used.isEmpty || !news.heard;
}

function connect() {
  if (isPaused || !navigator.onLine) return;
  const opened = new Line(turn.keys, turn.anchor, takeTurns, (error) => lose(opened, error));
  line = opened;
}

/** A letter that has not begun to leave is written afresh, with all that has happened meanwhile. */
async function post(used, pieces) {
  isPosting = true;
  for (let sent = 0; sent < pieces.length && used === line; ) {
    try {
      await used.post(pieces[sent]);
      sent += 1;
      recover();
    } catch (error) {
      if (error instanceof LimitError) holdOff(error);
      else lose(used, error);
      if (sent === 0 || used !== line) break;
      await new Promise((resolve) => events.addEventListener("resume", resolve, { once: true }));
    }
  }
  isPosting = false;
  takeTurns();
}
