// Notices about the connection, at the top of every page. They go when the page does.

import { guardAfterRowRemoval } from "./guard.js";
import { noticeArea } from "./server.js";

const notices = new Map();

export function showNotice(key, text, ...controls) {
  const old = notices.get(key);
  if (old?.isConnected && old.firstChild.textContent === text) return old;
  clearNotice(key);
  const notice = document.createElement("div");
  notice.className = "notice problem";
  notice.append(Object.assign(document.createElement("p"), { textContent: text }), ...controls);
  noticeArea().append(notice);
  notices.set(key, notice);
  return notice;
}

export function clearNotice(key) {
  notices.get(key)?.remove();
  notices.delete(key);
}

export function noticeButton(label, action) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "button small", textContent: label });
  button.addEventListener("click", () => {
    action();
    guardAfterRowRemoval();
  });
  return button;
}

/** Draws the eye to the reason why a tap did nothing. */
export function shake(element) {
  element.scrollIntoView({ block: "nearest" });
  element.animate({ transform: ["translateX(-4px)", "translateX(4px)", "none"] }, 200);
}
