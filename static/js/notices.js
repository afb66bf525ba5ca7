// Notices that scripts show at the top of a page. Leaving the page removes them.

import { guardAfterRowRemoval } from "./tap-guard.js";

const notices = new Map();

/**
 * The element that holds the notices. Its data attributes hold the messages that every page's
 * scripts need.
 */
export const noticeArea = () => document.getElementById("connection");

/** The message for an error response, or for no response. */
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

/** A notice that reports no problem. */
export function showInfo(key, text, ...controls) {
  const notice = showNotice(key, text, ...controls);
  notice.classList.remove("problem");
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

/** Scrolls to an element and shakes it, to show why a tap did nothing. */
export function shake(element) {
  element.scrollIntoView({ block: "nearest" });
  element.animate({ transform: ["translateX(-4px)", "translateX(4px)", "none"] }, 200);
}
