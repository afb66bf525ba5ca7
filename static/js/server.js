// Asking the server, and saying so when it does not answer.

const TIMEOUT_MS = 8000;

export const connection = document.getElementById("connection");

/** The response with its body read, or null if no whole answer came. */
export async function ask(url, { headers, timeout = TIMEOUT_MS, ...options } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(url, {
      ...options,
      headers: { "X-Requested-With": "fetch", ...headers },
      cache: "no-store",
      signal: abort.signal,
    });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type") === "application/json";
    const { status, ok } = response;
    return { status, ok, headers: response.headers, text, json: isJson ? JSON.parse(text) : null };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function fieldsOf(form) {
  return new URLSearchParams(new FormData(form));
}

/** What to tell the player about an answer that was not the one hoped for. */
export function troubleWith(answer) {
  return answer?.json?.error?.message ?? connection.dataset.noAnswer;
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
