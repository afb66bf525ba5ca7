// One connection to the relay. It is open only once it has read all that the relay kept.

import { pause } from "../../js/server.js";
import * as relay from "./relay.js";
import { sealWith } from "./seal.js";

const ECHO_MS = 8000;
// A busy relay writes its store about once a second. Until then a message is in neither answer.
const STORING_MS = 1200;
// Python is busy for a moment with this much, and a save must not wait long behind it.
const CHARACTERS_AT_ONCE = 4096;

export class Line {
  isOpen = false;
  /** Until Python has heard all that the relay had kept. */
  isBehind = true;
  #keys;
  #seal;
  #stop = new AbortController();
  #inbox = [];
  #hasGap = false;
  #heard = new Set();
  #echoes = new EventTarget();

  /** `onNews()` is called when there is something to take, and `onLost(error)` at most once. */
  constructor(keys, anchor, onNews, onLost) {
    this.#keys = keys;
    this.#follow(anchor, onNews).catch((error) => this.#stop.signal.aborted || onLost(error));
  }

  get isEmpty() {
    return this.#inbox.length === 0;
  }

  close() {
    this.isOpen = false;
    this.#stop.abort();
  }

  /** The next few messages, for Python. */
  take() {
    if (!this.isOpen) return {};
    const taken = { has_gap: this.#hasGap, heard: [] };
    this.#hasGap = false;
    for (let room = CHARACTERS_AT_ONCE; !this.isEmpty; ) {
      room -= this.#inbox[0].piece.length;
      if (room < 0 && taken.heard.length > 0) break;
      taken.heard.push(this.#inbox.shift());
    }
    return taken;
  }

  /** Resolves once the piece has been heard back, which also shows that the line is alive. */
  async post(piece) {
    const id = await relay.post(this.#keys.topic, await this.#seal.seal(piece), this.#stop.signal);
    if (this.#heard.has(id)) return;
    await new Promise((resolve, reject) => {
      this.#echoes.addEventListener(id, resolve, { once: true });
      this.#stop.signal.addEventListener("abort", reject);
      setTimeout(() => reject(new Error("No echo came")), ECHO_MS);
    });
  }

  /** It listens before it reads what was kept, so that nothing falls between the two. */
  async #follow(anchor, onNews) {
    const [{ topic }, { signal }] = [this.#keys, this.#stop];
    const [anchorId, since = "all"] = anchor ?? [];
    this.#seal = await sealWith(this.#keys);
    const events = relay.listen(topic, signal);
    await events.next();
    await pause(STORING_MS);
    this.#hasGap = Boolean(anchor);
    for await (const event of relay.kept(topic, since, signal)) {
      if (event.id === anchorId) this.#hasGap = false;
      else await this.#hear(event);
    }
    signal.throwIfAborted();
    this.isOpen = true;
    onNews();
    for await (const event of events) {
      if (await this.#hear(event)) onNews();
    }
    throw new Error("The relay has hung up");
  }

  async #hear({ event, id, time, message }) {
    const opened = event === "message" && !this.#heard.has(id) && (await this.#seal.open(message));
    if (!opened) return false;
    this.#inbox.push({ id, time, ...opened });
    this.#heard.add(id);
    this.#echoes.dispatchEvent(new Event(id));
    return true;
  }
}
