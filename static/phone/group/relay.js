// Calls to an ntfy server: the only requests that leave the site.

import { RELAY } from "../site.js";

const RESPONSE_TIMEOUT_MS = 15_000;
// The relay sends a sign of life every 45 s.
const IDLE_TIMEOUT_MS = 60_000;
const DAILY_LIMIT_CODE = 42908;

/** `trouble` is "busy" or "spent". Any other failure means that the relay is out of reach. */
export class RateLimitError extends Error {
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/** Gives each line of the answer, as JSON. */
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

/** An "open" event, and then all that is posted from then on. */
export const subscribe = (topic, signal) => streamJsonLines(`${topic}/json`, signal);

/** The messages that the relay still has, from a time by its own clock. */
export const storedMessages = (topic, since, signal) =>
  streamJsonLines(`${topic}/json?poll=1&since=${since}`, signal);

/** Gives the message's id. The public server would otherwise hand it on to a push service. */
export async function post(topic, body, signal) {
  for await (const { id } of streamJsonLines(`${topic}?firebase=no`, signal, {
    method: "POST",
    body,
  })) {
    return id;
  }
  throw new Error("The relay's answer is empty");
}
