// What "About this phone" tries. Each check gives the name of its outcome, or fails.

import { canvasOf, see } from "../js/photo/seeing.js";
import { pause } from "../js/server.js";
import * as storage from "../js/storage.js";
import { isInstalled } from "./builds.js";
import { standing } from "./group/courier.js";
import { BUILD, fileOf, nameOf, RELAY } from "./site.js";
import { Vault } from "./vault.js";

// As `scripts/icons.py` draws it.
const IN_SAMPLE = ["AS", "10H", "KD", "9C", "JH", "7S"];
const SURE_ENOUGH = 0.5;
const SLOW_REOPENING_MS = 10_000;

const verdict = (isGood) => (isGood ? "good" : "bad");

export const CHECKS = {
  async storage() {
    const [name, bytes] = [nameOf("check"), crypto.getRandomValues(new Uint8Array(64))];
    try {
      const vault = new Vault(name);
      await vault.commit(await vault.generation(), { check: bytes.length }, [["check", 0, bytes]]);
      const [[, read]] = (await new Vault(name).load()).files;
      storage.write("check", true);
      return verdict(`${read}` === `${bytes}` && storage.isAllStored());
    } finally {
      storage.remove("check");
      indexedDB.deleteDatabase(name);
    }
  },

  persistence: async () => verdict(await navigator.storage.persist()),

  offline: async () => verdict((await isInstalled()) && navigator.serviceWorker.controller),

  async camera() {
    const stream = await navigator.mediaDevices.getUserMedia({ video: true });
    for (const track of stream.getTracks()) track.stop();
    return "good";
  },

  async reader() {
    const sample = await fetch(fileOf(BUILD, "static/photo/sample.jpg"));
    const canvas = await canvasOf(await sample.blob());
    const { indices } = await see(canvas).finally(() => (canvas.width = 0));
    const seen = indices.filter(({ cards }) => cards[0][1] > SURE_ENOUGH);
    return verdict(IN_SAMPLE.every((card) => seen.some(({ cards }) => cards[0][0] === card)));
  },

  sharing() {
    return verdict(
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
      const { keys, trouble, isCaughtUp } = standing();
      if (keys === null) return "untried";
      if (keys && (trouble || isCaughtUp)) return verdict(!trouble);
      await pause(100);
    }
  },

  starts: () => verdict((storage.read("starts")?.reopening ?? 0) < SLOW_REOPENING_MS),
};
