// Notices about the connection, at the top of every page. They go when the page does.

import { guardAfterRowRemoval } from "./tap-guard.js";

const notices = new Map();

/** Where notices go. It also carries the words that every page's scripts need. */
export const noticeArea = () => document.getElementById("connection");

/** What to tell the player about an answer that was not the one hoped for. */
export function errorMessage(response) {
  return response?.json?.error?.message ?? noticeArea().dataset.noAnswer;
}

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
