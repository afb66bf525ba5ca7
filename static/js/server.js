// Requests to Python, which runs on the server or in this phone's worker.

import { pathOf } from "./urls.js";

const TIMEOUT_MS = 8000;
const COOKIE_MAX_AGE_SECONDS = 400 * 24 * 60 * 60;

const httpTransport = {
  async send(path, { timeout, ...options }) {
    const signal = timeout ? AbortSignal.timeout(timeout) : null;
    const response = await fetch(path, { ...options, cache: "no-store", signal });
    const { status, headers, redirected, url } = response;
    const bytes = await response.arrayBuffer();
    return { status, headers, redirected, path: pathOf(url), bytes };
  },
  setCookie(name, value) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
    document.cookie = `${name}=${value}; path=/; max-age=${COOKIE_MAX_AGE_SECONDS}; samesite=lax`;
  },
};

let transport = httpTransport;
let isDown = false;

/**
 * Replaces HTTP with the phone edition's transport. Python counts as unreachable until its first
 * response.
 */
export function useTransport(replacement) {
  transport = replacement;
  isDown = true;
}

export const isUnreachable = () => isDown;

export const setCookie = (name, value) => transport.setCookie(name, value);

/**
 * Requests a URL as a page load would. Resolves to the whole response after any redirects, or to
 * null if none came.
 */
export async function request(url, options = {}) {
  try {
    const response = await transport.send(pathOf(url), options);
    const type = response.headers.get("Content-Type")?.split(";")[0] ?? "";
    const text = new TextDecoder().decode(response.bytes);
    const json = type === "application/json" ? JSON.parse(text) : null;
    isDown = false;
    return { ...response, ok: response.status < 300, type, text, json };
  } catch {
    isDown = true;
    return null;
  }
}

/** Like `request`, but Python responds with page fragments, and with errors as JSON. */
export function ajax(url, { headers, timeout = TIMEOUT_MS, ...options } = {}) {
  const ajaxHeaders = { "X-Requested-With": "fetch", ...headers };
  return request(url, { ...options, timeout, headers: ajaxHeaders });
}

export function formParams(form) {
  return new URLSearchParams(new FormData(form));
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
