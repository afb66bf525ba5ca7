// Sends each move without leaving the page, and paces the computer's.

import { keepAwake } from "./awake.js";
import { guarding } from "./guard.js";
import { go, setAddress } from "./navigation.js";
import { clearNotice, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, fieldsOf, troubleWith } from "./server.js";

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
  let moves = Promise.resolve();

  async function move(url, fields, isComputers) {
    const answer = await ask(url, { method: "POST", body: fields });
    if (signal.aborted) return;
    const isTable = answer && !answer.json && answer.status < 500;
    if (!isTable) {
      showNotice("answer", troubleWith(answer));
      return letComputerMove(RETRY_MS);
    }
    clearNotice("answer");
    const swap = () => swapRegions(parse(answer.text));
    if (isComputers) guarding(swap);
    else swap();
    drawn();
  }

  /** After a move from this phone or from another. */
  function drawn() {
    if (board.dataset.successor !== successor) {
      successor = board.dataset.successor;
      if (successor) return go(successor, { replace: true, unasked: true });
    }
    if (board.dataset.address) setAddress(board.dataset.address);
    if (isOver() && !wasOver) holdBackResult();
    wasOver = isOver();
    const said = [...board.querySelectorAll(".announcements, .callouts")];
    document.getElementById("spoken").textContent = said.map((each) => each.textContent).join(" ");
    keepFocus();
    letComputerMove(0);
  }

  function holdBackResult() {
    form.classList.add("in-suspense");
    setTimeout(() => {
      form.classList.remove("in-suspense");
      keepFocus();
    }, LAST_TRICK_MS);
  }

  function keepFocus() {
    if (usedKeyboard) form.querySelector(".playable :enabled:not(.illegal), .main")?.focus();
  }

  /** Moves go one at a time. Each names its position, so a stale one changes nothing. */
  function press(button) {
    clearTimeout(timer);
    const fields = fieldsOf(form);
    if (button.name) fields.set(button.name, button.value);
    const url = button.getAttribute("formaction");
    moves = moves.then(() => move(url, fields, "after" in button.dataset));
    return moves;
  }

  function letComputerMove(atLeast) {
    clearTimeout(timer);
    const button = form.querySelector("[data-after]");
    if (button) timer = setTimeout(() => press(button), Math.max(atLeast, button.dataset.after));
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if ("leaves" in button.dataset) return;
    event.preventDefault();
    // The second half of a double tap.
    if (isMoving) return;
    usedKeyboard = button.matches(":focus-visible");
    isMoving = true;
    press(button).finally(() => {
      isMoving = false;
    });
  });
  board.addEventListener("redrawn", drawn);

  signal.addEventListener("abort", () => clearTimeout(timer));
  keepAwake(signal);
  letComputerMove(0);
}
