// Notices about the connection, at the top of every page. They go when the page does.

import { guardSlidRow } from "./guard.js";
import { connection } from "./server.js";

const shown = new Map();

export function showNotice(key, text, ...controls) {
  const old = shown.get(key);
  if (old?.isConnected && old.firstChild.textContent === text) return old;
  clearNotice(key);
  const notice = document.createElement("div");
  notice.className = "notice problem";
  notice.append(Object.assign(document.createElement("p"), { textContent: text }), ...controls);
  connection().append(notice);
  shown.set(key, notice);
  return notice;
}

export function clearNotice(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

export function noticeButton(label, action) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "button small", textContent: label });
  button.addEventListener("click", () => {
    action();
    guardSlidRow();
  });
  return button;
}

/** Draws the eye to the reason why a tap did nothing. */
export function nudge(element) {
  element.scrollIntoView({ block: "nearest" });
  element.animate({ transform: ["translateX(-4px)", "translateX(4px)", "none"] }, 200);
}
