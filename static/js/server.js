// Asking Python, on the computer or on this phone, and saying so when it does not answer.

import { pathOf } from "./address.js";

const TIMEOUT_MS = 8000;
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

const computer = {
  async send(path, { timeout, ...options }) {
    const abort = new AbortController();
    const timer = timeout && setTimeout(() => abort.abort(), timeout);
    try {
      const response = await fetch(path, { ...options, cache: "no-store", signal: abort.signal });
      const { status, headers, redirected, url } = response;
      const bytes = await response.arrayBuffer();
      return { status, headers, redirected, path: pathOf(url), bytes };
    } finally {
      clearTimeout(timer);
    }
  },
  setCookie(name, value) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
    document.cookie = `${name}=${value}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax`;
  },
};

let host = computer;
let away = false;

/** The phone edition's stand-in for the computer. It counts as away until its first answer. */
export function useHost(other) {
  host = other;
  away = true;
}

export const isAway = () => away;

export const setCookie = (name, value) => host.setCookie(name, value);

/** Asks as the browser would. The whole answer, after any redirects, or null if none came. */
export async function request(address, options = {}) {
  try {
    const answer = await host.send(pathOf(address), options);
    const type = answer.headers.get("Content-Type")?.split(";")[0] ?? "";
    const text = new TextDecoder().decode(answer.bytes);
    const json = type === "application/json" ? JSON.parse(text) : null;
    away = false;
    return { ...answer, ok: answer.status < 300, type, text, json };
  } catch {
    away = true;
    return null;
  }
}

/** Asks as a script: for parts of pages, and for refusals as JSON. */
export function ask(address, { headers, timeout = TIMEOUT_MS, ...options } = {}) {
  const asScript = { "X-Requested-With": "fetch", ...headers };
  return request(address, { ...options, timeout, headers: asScript });
}

export function fieldsOf(form) {
  return new URLSearchParams(new FormData(form));
}

/** Where notices go. It also carries the words that every page's scripts need. */
export const connection = () => document.getElementById("connection");

/** What to tell the player about an answer that was not the one hoped for. */
export function troubleWith(answer) {
  return answer?.json?.error?.message ?? connection().dataset.noAnswer;
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
