// Calls to an ntfy server: the only requests that leave the site.

import { RELAY } from "../site.js";

const RESPONSE_TIMEOUT_MS = 15_000;
// The relay sends a keepalive every 45 s.
const IDLE_TIMEOUT_MS = 60_000;
const DAILY_LIMIT_CODE = 42908;

/**
 * `trouble` is "busy" for the rate limit, or "spent" for the daily limit. Any other error means
 * that the relay is unreachable.
 */
export class RateLimitError extends Error {
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/** The lines of the response, each parsed as JSON. */
async function call(path, signal, options) {
  // `AbortSignal.any` needs iOS 17.4.
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, RESPONSE_TIMEOUT_MS);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort, { signal: controller.signal });
  try {
    const request = { ...options, cache: "no-store", credentials: "omit" };
    const response = await fetch(`${RELAY}/${path}`, { ...request, signal: controller.signal });
    clearTimeout(timer);
    if (response.status === 429) {
      const error = await response.json().catch(() => null);
      throw new RateLimitError(error?.code === DAILY_LIMIT_CODE ? "spent" : "busy");
    }
    if (!response.ok) throw new Error(`The relay answered ${response.status}`);
    const stalled = setTimeout(abort, IDLE_TIMEOUT_MS);
    const text = await response.text().finally(() => clearTimeout(stalled));
    return text
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  } finally {
    clearTimeout(timer);
    abort();
  }
}

/**
 * Calls `onOpen()`, and then `onMessage(event)` for every message that is posted from then on.
 * Rejects when the connection is lost.
 *
 * It is an EventSource because Safari can hold back a chunk of a streamed `fetch` until the next
 * one comes (WebKit bug 322545).
 */
export async function subscribe(topic, signal, onOpen, onMessage) {
  signal.throwIfAborted();
  const source = new EventSource(`${RELAY}/${topic}/sse`);
  let [timer, hasOpened] = [undefined, false];
  await new Promise((lost) => {
    const expectWithin = (milliseconds) => {
      clearTimeout(timer);
      timer = setTimeout(lost, milliseconds);
    };
    expectWithin(RESPONSE_TIMEOUT_MS);
    for (const name of ["open", "keepalive", "message"]) {
      source.addEventListener(name, () => expectWithin(IDLE_TIMEOUT_MS));
    }
    // The browser's own "open" has no data. The relay's comes once it has registered the listener.
    source.addEventListener("open", ({ data }) => {
      hasOpened ||= Boolean(data);
      if (data) onOpen();
    });
    source.addEventListener("message", ({ data }) => onMessage(JSON.parse(data)));
    source.addEventListener("error", lost);
    signal.addEventListener("abort", lost);
  });
  clearTimeout(timer);
  // Left open, it would reconnect every few seconds, whatever the relay's limits.
  source.close();
  if (hasOpened) throw new Error("The relay has hung up");
  // An EventSource hides the status. A relay that is well, and yet refused, is limiting us.
  await call("v1/health", signal);
  throw new RateLimitError("busy");
}

/** The messages that the relay still stores. `since` is a time by the relay's clock, or "all". */
export const storedMessages = (topic, since, signal) =>
  call(`${topic}/json?poll=1&since=${since}`, signal);

/**
 * Returns the message's id. Without `firebase=no`, the public server would forward the message to a
 * push service.
 */
export async function post(topic, body, signal) {
  const [{ id }] = await call(`${topic}?firebase=no`, signal, { method: "POST", body });
  return id;
}
