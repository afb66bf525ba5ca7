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

/**
 * Yields each line of the response, parsed as JSON. The timer restarts with each chunk, which
 * `AbortSignal.timeout` cannot do.
 */
async function* streamJsonLines(path, signal, options) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, RESPONSE_TIMEOUT_MS);
  signal.addEventListener("abort", abort);
  try {
    signal.throwIfAborted();
    const privacyOptions = {
      cache: "no-store",
      credentials: "omit",
      referrerPolicy: "no-referrer",
    };
    const response = await fetch(`${RELAY}/${path}`, {
      ...options,
      ...privacyOptions,
      signal: controller.signal,
    });
    if (response.status === 429) {
      const error = await response.json().catch(() => null);
      throw new RateLimitError(error?.code === DAILY_LIMIT_CODE ? "spent" : "busy");
    }
    if (!response.ok) throw new Error(`The relay answered ${response.status}`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, IDLE_TIMEOUT_MS);
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      for (const line of lines) yield JSON.parse(line);
    }
    if (rest) yield JSON.parse(rest);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/** Yields an "open" event, and then every message that is posted from then on. */
export const subscribe = (topic, signal) => streamJsonLines(`${topic}/json`, signal);

/**
 * Yields the messages that the relay still stores. `since` is a time by the relay's clock, or
 * "all".
 */
export const storedMessages = (topic, since, signal) =>
  streamJsonLines(`${topic}/json?poll=1&since=${since}`, signal);

/**
 * Returns the message's id. Without `firebase=no`, the public server would forward the message to a
 * push service.
 */
export async function post(topic, body, signal) {
  for await (const { id } of streamJsonLines(`${topic}?firebase=no`, signal, {
    method: "POST",
    body,
  })) {
    return id;
  }
  throw new Error("The relay's answer is empty");
}
