// One connection to the relay. It counts as open only once it has read the relay's stored messages.

import { sleep } from "../../js/server.js";
import { createCipher } from "./crypto.js";
import * as relay from "./relay.js";

const ECHO_TIMEOUT_MS = 8000;
// The public relay writes to its store every 1,500 ms. Until then, a new subscriber gets a message
// from neither the stream nor the store.
const RELAY_FLUSH_MS = 2200;
// Limits each batch for Python, so that saving a hand never waits long behind a batch.
const MAX_BATCH_CHARACTERS = 4096;

export class Connection {
  isOpen = false;
  /** True until Python has been given all the relay's stored messages. */
  isBehind = true;
  #keys;
  #cipher;
  #controller = new AbortController();
  #inbox = [];
  #hasGap = false;
  #seenIds = new Set();
  #echoes = new EventTarget();

  /** `onMessages()` is called when there are messages to take, and `onLost(error)` at most once. */
  constructor(keys, anchor, onMessages, onLost) {
    this.#keys = keys;
    this.#subscribe(anchor, onMessages).catch(
      (error) => this.#controller.signal.aborted || onLost(error),
    );
  }

  get isEmpty() {
    return this.#inbox.length === 0;
  }

  close() {
    this.isOpen = false;
    this.#controller.abort();
  }

  /** The next few messages, for Python. */
  take() {
    if (!this.isOpen) return {};
    const batch = { has_gap: this.#hasGap, heard: [] };
    this.#hasGap = false;
    for (let room = MAX_BATCH_CHARACTERS; !this.isEmpty; ) {
      room -= this.#inbox[0].piece.length;
      if (room < 0 && batch.heard.length > 0) break;
      batch.heard.push(this.#inbox.shift());
    }
    return batch;
  }

  /**
   * Resolves once the relay has echoed the piece, which also shows that the connection is alive.
   */
  async post(piece) {
    const id = await relay.post(
      this.#keys.topic,
      await this.#cipher.encrypt(piece),
      this.#controller.signal,
    );
    if (this.#seenIds.has(id)) return;
    await new Promise((resolve, reject) => {
      this.#echoes.addEventListener(id, resolve, { once: true });
      this.#controller.signal.addEventListener("abort", reject);
      setTimeout(() => reject(new Error("No echo came")), ECHO_TIMEOUT_MS);
    });
  }

  /** Subscribes before reading the stored messages, so that no message falls between the two. */
  async #subscribe(anchor, onMessages) {
    const [{ topic }, { signal }] = [this.#keys, this.#controller];
    this.#cipher = await createCipher(this.#keys);
    await new Promise((_, reject) => {
      // The messages are decrypted one at a time, in order, and the stored ones first.
      let queue;
      const enqueue = (step) => {
        queue = Promise.resolve(queue).then(step);
        queue.catch(reject);
      };
      const onOpen = () => enqueue(() => this.#readStored(anchor).then(onMessages));
      const onMessage = (event) =>
        enqueue(async () => (await this.#receive(event)) && onMessages());
      relay.subscribe(topic, signal, onOpen, onMessage).catch(reject);
    });
  }

  async #readStored(anchor) {
    const [anchorId, since = "all"] = anchor ?? [];
    const { signal } = this.#controller;
    await sleep(RELAY_FLUSH_MS);
    this.#hasGap = Boolean(anchor);
    for (const event of await relay.storedMessages(this.#keys.topic, since, signal)) {
      if (event.id === anchorId) this.#hasGap = false;
      else await this.#receive(event);
    }
    signal.throwIfAborted();
    this.isOpen = true;
  }

  async #receive({ event, id, time, message }) {
    const decrypted =
      event === "message" && !this.#seenIds.has(id) && (await this.#cipher.decrypt(message));
    if (!decrypted) return false;
    this.#inbox.push({ id, time, ...decrypted });
    this.#seenIds.add(id);
    this.#echoes.dispatchEvent(new Event(id));
    return true;
  }
}
