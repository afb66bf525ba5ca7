// About this phone: runs the checks, and gives their outcomes as text to pass on.

import { copyToClipboard } from "../js/copying.js";
import { isOnHomeScreen } from "../js/device.js";
import { withTapGuard } from "../js/guard.js";
import { sleep } from "../js/server.js";
import * as storage from "../js/storage.js";
import { CHECKS } from "./checks.js";
import { BUILD } from "./site.js";

// Long enough to answer the question about the camera.
const CHECK_TIMEOUT_MS = 20_000;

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
