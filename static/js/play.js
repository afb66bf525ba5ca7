// Sends each move without leaving the page, and paces the computer's.

import { guarding } from "./guard.js";
import { clearNotice, showNotice } from "./notices.js";
import { parse, swapRegions } from "./regions.js";
import { ask, fieldsOf, troubleWith } from "./server.js";

const RETRY_MS = 1500;

export function start(signal) {
  const form = document.getElementById("game");
  let timer;
  let moves = Promise.resolve();

  async function move(url, fields, usedKeyboard, isComputers) {
    const answer = await ask(url, { method: "POST", body: fields });
    if (signal.aborted) return;
    const isTable = answer && !answer.json && answer.status < 500;
    if (!isTable) {
      showNotice("game", troubleWith(answer));
      return letComputerMove(RETRY_MS);
    }
    clearNotice("game");
    const swap = () => swapRegions(parse(answer.text));
    if (isComputers) guarding(swap);
    else swap();
    document.getElementById("spoken").textContent = form.querySelector(".callouts").textContent;
    if (usedKeyboard) form.querySelector(".playable button:enabled:not(.illegal), .main")?.focus();
    letComputerMove(0, usedKeyboard);
  }

  /** Moves go one at a time. Each names its position, so a stale one changes nothing. */
  function press(button, usedKeyboard) {
    clearTimeout(timer);
    const fields = fieldsOf(form);
    if (button.name) fields.set(button.name, button.value);
    const url = button.formAction;
    moves = moves.then(() => move(url, fields, usedKeyboard, "after" in button.dataset));
  }

  function letComputerMove(atLeast, usedKeyboard) {
    const button = form.querySelector("[data-after]");
    if (!button) return;
    clearTimeout(timer);
    timer = setTimeout(() => press(button, usedKeyboard), Math.max(atLeast, button.dataset.after));
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if ("leaves" in button.dataset) return;
    event.preventDefault();
    press(button, button.matches(":focus-visible"));
  });

  signal.addEventListener("abort", () => clearTimeout(timer));
  letComputerMove(0);
}
