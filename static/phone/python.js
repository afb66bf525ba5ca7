// The page's handle on a worker that runs Python.

import { BUILD, buildFileUrl, cacheName, RELAY, SITE_URL, storageName } from "./site.js";

const SETTINGS = {
  runtime: `${SITE_URL}${document.documentElement.dataset.runtime}/`,
  build: buildFileUrl(BUILD, ""),
  assets: `builds/${BUILD}/static`,
  relay: RELAY,
  maxTouchPoints: navigator.maxTouchPoints,
  cache: cacheName(BUILD),
  database: storageName("data"),
};

/** The worker starts at the first call, and restarts at the first call after it has stopped. */
export class Python {
  #worker;
  #started;
  #calls = new Map();
  #lastId = 0;

  /** Resolves to `{ isFromSnapshot }`. */
  start() {
    this.#started ??= this.#launch("start", { mayUseSnapshot: true })
      .catch(() => this.#launch("start", { mayUseSnapshot: false }))
      .catch((error) => {
        this.stop(error);
        throw error;
      });
    return this.#started;
  }

  /** Saves a memory snapshot, which makes the next start quicker. */
  static async saveSnapshot() {
    const spare = new Python();
    await spare.#launch("saveSnapshot").finally(() => spare.stop());
  }

  async call(name, value) {
    await this.start();
    try {
      return await this.#post(name, value);
    } catch (error) {
      // Python turns its own exceptions into responses. After any other error, the worker's memory
      // cannot be trusted.
      this.stop(error);
      throw error;
    }
  }

  get isBusy() {
    return this.#calls.size > 0;
  }

  stop(reason) {
    this.#started = undefined;
    this.#terminate(reason);
  }

  #launch(job, options) {
    this.#terminate();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data: { id, value, error } }) => {
      const call = this.#calls.get(id);
      this.#calls.delete(id);
      if (error) call?.reject(new Error(error));
      else call?.resolve(value);
    };
    this.#worker.onerror = ({ message }) => this.#terminate(new Error(message));
    return this.#post(job, { ...SETTINGS, ...options });
  }

  #post(name, value) {
    if (!this.#worker) return Promise.reject(new Error("Python has stopped"));
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, value });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #terminate(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#calls.values()) reject(reason);
    this.#calls.clear();
  }
}
