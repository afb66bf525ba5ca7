// The Who lost tab: one tap saves the hand.
import { openEntry } from "./entry.js";

export function start(signal) {
  const { begin } = openEntry(signal);
  begin({ figures: (pressed) => [pressed.dataset.figures ?? pressed.textContent] });
}
