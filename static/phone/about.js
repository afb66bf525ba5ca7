// The page "About this phone": runs the checks, and gives their outcomes as text for a fault
// report.

import { iosVersion, isApple, isOnHomeScreen, isSafariTab } from "../js/device.js";
import { detectIndices, imageOf, release } from "../js/photo/detection.js";
import { sleep } from "../js/server.js";
import { copyToClipboard } from "../js/share.js";
import * as storage from "../js/storage.js";
import { withTapGuard } from "../js/tap-guard.js";
import { BlockStore } from "./block-store.js";
import { isInstalled } from "./builds.js";
import { status } from "./group/sync.js";
import { BUILD, buildFileUrl, RELAY, storageName } from "./site.js";

// Long enough for the player to answer the camera's permission prompt.
const CHECK_TIMEOUT_MS = 20_000;
// The cards that `scripts/icons.py` draws in the sample picture.
const SAMPLE_CARDS = ["AS", "10H", "KD", "9C", "JH", "7S"];
const MIN_PROBABILITY = 0.5;
const SLOW_REOPENING_MS = 10_000;

const outcomeOf = (isGood) => (isGood ? "good" : "bad");

/** Each check returns the name of its outcome, or throws. */
const CHECKS = {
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

  persistence: async () => outcomeOf((await navigator.storage.persist()) && !isSafariTab),

  offline: async () => outcomeOf((await isInstalled()) && navigator.serviceWorker.controller),

  async camera() {
    const stream = await navigator.mediaDevices.getUserMedia({ video: true });
    for (const track of stream.getTracks()) track.stop();
    return "good";
  },

  async reader() {
    const sample = await fetch(buildFileUrl(BUILD, "static/photo/sample.jpg"));
    const { indices, canvas } = await detectIndices(await imageOf(await sample.blob()));
    release(canvas);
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
    if (!(isApple && isOnHomeScreen)) return "good";
    // Before iOS 18.4 a Home Screen app is granted the lock, and the screen sleeps all the same.
    return Number.isNaN(iosVersion()) ? "untried" : outcomeOf(iosVersion() >= 1804);
  },

  /** Uses the group's own connection, since no other request may leave the site. */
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

export function start(signal) {
  const list = document.getElementById("checks");
  const report = document.getElementById("report");
  const errors = new Map();
  const language = document.documentElement.lang;

  for (const figure of list.querySelectorAll("[data-start]")) {
    const milliseconds = storage.read("starts")?.[figure.dataset.start];
    const seconds = (milliseconds / 1000).toLocaleString(language, { maximumFractionDigits: 1 });
    figure.textContent = milliseconds ? `${seconds} s` : "–";
  }

  function writeReport() {
    const lines = [...list.children].map((row) => {
      const shown = [...row.querySelectorAll("strong, .outcome, .figures")];
      return [...shown.map((part) => part.textContent), errors.get(row)]
        .filter(Boolean)
        .join(" · ");
    });
    const display = `${screen.width}×${screen.height} ${isOnHomeScreen ? "standalone" : "browser"}`;
    report.value = [`Jazz ${BUILD}`, navigator.userAgent, display, ...lines].join("\n");
  }

  function show(row, outcome) {
    row.className = `item ${outcome}`;
    row.querySelector(".outcome").textContent = list.dataset[outcome];
    row.querySelector(".advice").hidden = outcome !== "bad";
    writeReport();
  }

  async function run(row) {
    show(row, "running");
    const timeout = sleep(CHECK_TIMEOUT_MS).then(() =>
      Promise.reject(new DOMException("", "TimeoutError")),
    );
    const check = (async () => CHECKS[row.dataset.check](signal))();
    const outcome = await Promise.race([check, timeout]).catch((error) => {
      errors.set(row, error?.name);
      return "bad";
    });
    if (!signal.aborted) withTapGuard(() => show(row, outcome));
  }

  const button = document.querySelector("[data-copied]");
  button.addEventListener("click", () => copyToClipboard(report, button));
  for (const row of list.children) run(row);
}
