// Calls to an ntfy server: the only requests that leave the site.

import { RELAY } from "../site.js";

const ANSWER_MS = 15_000;
// The relay sends a sign of life every 45 s.
const SILENCE_MS = 60_000;
const DAILY_LIMIT = 42908;

/** `trouble` is "busy" or "spent". Any other failure means that the relay is out of reach. */
export class LimitError extends Error {
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/** Gives each line of the answer, as JSON. */
async function* call(path, signal, options) {
  const stop = new AbortController();
  const abort = () => stop.abort();
  let timer = setTimeout(abort, ANSWER_MS);
  signal.addEventListener("abort", abort);
  try {
    signal.throwIfAborted();
    const discreet = { cache: "no-store", credentials: "omit", referrerPolicy: "no-referrer" };
    const answer = await fetch(`${RELAY}/${path}`, {
      ...options,
      ...discreet,
      signal: stop.signal,
    });
    if (answer.status === 429) {
      const refusal = await answer.json().catch(() => null);
      throw new LimitError(refusal?.code === DAILY_LIMIT ? "spent" : "busy");
    }
    if (!answer.ok) throw new Error(`The relay answered ${answer.status}`);
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_MS);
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
export const listen = (topic, signal) => call(`${topic}/json`, signal);

/** The messages that the relay still has, from a time by its own clock. */
export const kept = (topic, since, signal) => call(`${topic}/json?poll=1&since=${since}`, signal);

/** Gives the message's id. The public server would otherwise hand it on to a push service. */
export async function post(topic, body, signal) {
  for await (const { id } of call(`${topic}?firebase=no`, signal, { method: "POST", body })) {
    return id;
  }
  throw new Error("The relay's answer is empty");
}
