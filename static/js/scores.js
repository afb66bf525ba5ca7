// The Who lost tab: one tap saves the hand.
import { openEntry } from "./entry.js";

export function start(signal) {
  const { init } = openEntry(signal);
  init({ summary: (pressed) => [pressed.dataset.figures ?? pressed.textContent] });
}
