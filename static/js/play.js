// The game page: posts each move without leaving the page, and paces the computer's moves.

import { navigate, replaceUrl } from "./navigation.js";
import { clearNotice, errorMessage, showNotice } from "./notices.js";
import { parseFragment, swapRegions } from "./regions.js";
import { ajax, formParams } from "./server.js";
import { withTapGuard } from "./tap-guard.js";
import { keepAwake } from "./wake-lock.js";

const RETRY_MS = 1500;
const LAST_TRICK_MS = 1800;

export function start(signal) {
  const form = document.getElementById("game");
  const board = document.getElementById("board");
  const isOver = () => board.querySelector(".outcome") !== null;
  let wasOver = isOver();
  let successor = board.dataset.successor;
  let usedKeyboard = false;
  let isMoving = false;
  let timer;
  let moveQueue = Promise.resolve();

  async function move(url, fields, isComputerMove) {
    const response = await ajax(url, { method: "POST", body: fields });
    if (signal.aborted) return;
    const isTable = response && !response.json && response.status < 500;
    if (!isTable) {
      showNotice("answer", errorMessage(response));
      return scheduleComputerMove(RETRY_MS);
    }
    clearNotice("answer");
    const swap = () => swapRegions(parseFragment(response.text));
    if (isComputerMove) withTapGuard(swap);
    else swap();
    onDrawn();
  }

  /** Runs after a move from this phone or from another. */
  function onDrawn() {
    if (board.dataset.successor !== successor) {
      successor = board.dataset.successor;
      if (successor) return navigate(successor, { replace: true, isAutomatic: true });
    }
    if (board.dataset.address) replaceUrl(board.dataset.address);
    if (isOver() && !wasOver) delayResult();
    wasOver = isOver();
    const announcements = [...board.querySelectorAll(".announcements, .callouts")];
    document.getElementById("spoken").textContent = announcements
      .map((each) => each.textContent)
      .join(" ");
    keepFocus();
    scheduleComputerMove(0);
  }

  function delayResult() {
    form.classList.add("in-suspense");
    setTimeout(() => {
      form.classList.remove("in-suspense");
      keepFocus();
    }, LAST_TRICK_MS);
  }

  function keepFocus() {
    if (usedKeyboard) form.querySelector(".playable :enabled:not(.illegal), .main")?.focus();
  }

  /** Moves are sent one at a time. Each move names its position, so Python ignores a stale move. */
  function press(button) {
    clearTimeout(timer);
    const fields = formParams(form);
    if (button.name) fields.set(button.name, button.value);
    const url = button.getAttribute("formaction");
    moveQueue = moveQueue.then(() => move(url, fields, "after" in button.dataset));
    return moveQueue;
  }

  function scheduleComputerMove(minDelay) {
    clearTimeout(timer);
    const button = form.querySelector("[data-after]");
    if (button) timer = setTimeout(() => press(button), Math.max(minDelay, button.dataset.after));
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if ("leaves" in button.dataset) return;
    event.preventDefault();
    // Ignores the second half of a double tap.
    if (isMoving) return;
    usedKeyboard = button.matches(":focus-visible");
    isMoving = true;
    press(button).finally(() => {
      isMoving = false;
    });
  });
  board.addEventListener("redrawn", onDrawn);

  signal.addEventListener("abort", () => clearTimeout(timer));
  keepAwake(signal);
  scheduleComputerMove(0);
}
