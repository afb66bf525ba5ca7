// What "About this phone" tries. Each check gives the name of its outcome, or fails.

import { canvasOf, detectIndices } from "../js/photo/seeing.js";
import { sleep } from "../js/server.js";
import * as storage from "../js/storage.js";
import { isInstalled } from "./builds.js";
import { status } from "./group/courier.js";
import { BUILD, buildFileUrl, RELAY, storageName } from "./site.js";
import { BlockStore } from "./vault.js";

// As `scripts/icons.py` draws it.
const SAMPLE_CARDS = ["AS", "10H", "KD", "9C", "JH", "7S"];
const MIN_PROBABILITY = 0.5;
const SLOW_REOPENING_MS = 10_000;

const outcomeOf = (isGood) => (isGood ? "good" : "bad");

export const CHECKS = {
  async storage() {
    const [name, bytes] = [storageName("check"), crypto.getRandomValues(new Uint8Array(64))];
    try {
      const store = new BlockStore(name);
      await store.commit(await store.generation(), { check: bytes.length }, [["check", 0, bytes]]);
      const [[, read]] = (await new BlockStore(name).load()).files;
      storage.write("check", true);
      return outcomeOf(`${read}` === `${bytes}` && storage.isAllPersisted());
    } finally {
      storage.remove("check");
      indexedDB.deleteDatabase(name);
    }
  },

  persistence: async () => outcomeOf(await navigator.storage.persist()),

  offline: async () => outcomeOf((await isInstalled()) && navigator.serviceWorker.controller),

  async camera() {
    const stream = await navigator.mediaDevices.getUserMedia({ video: true });
    for (const track of stream.getTracks()) track.stop();
    return "good";
  },

  async reader() {
    const sample = await fetch(buildFileUrl(BUILD, "static/photo/sample.jpg"));
    const canvas = await canvasOf(await sample.blob());
    const { indices } = await detectIndices(canvas).finally(() => (canvas.width = 0));
    const seen = indices.filter(({ cards }) => cards[0][1] > MIN_PROBABILITY);
    return outcomeOf(SAMPLE_CARDS.every((card) => seen.some(({ cards }) => cards[0][0] === card)));
  },

  sharing() {
    return outcomeOf(
      navigator.canShare({ files: [new File(["J"], "j.txt", { type: "text/plain" })] }),
    );
  },

  async awake() {
    await (await navigator.wakeLock.request("screen")).release();
    return "good";
  },

  /** By the group's own connection, since no other request may leave the site. */
  async relay(signal) {
    if (!RELAY) return "untried";
    while (!signal.aborted) {
      const { keys, trouble, isCaughtUp } = status();
      if (keys === null) return "untried";
      if (keys && (trouble || isCaughtUp)) return outcomeOf(!trouble);
      await sleep(100);
    }
  },

  starts: () => outcomeOf((storage.read("starts")?.reopening ?? 0) < SLOW_REOPENING_MS),
};
