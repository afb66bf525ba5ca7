// The entry point of the phone edition. A cached page is shown at once; other pages wait for
// Python.

import { startApp } from "../js/app.js";
import { isAndroidWebView } from "../js/device.js";
import { onEveryPage } from "../js/navigation.js";
import { noticeButton, showNotice } from "../js/notices.js";
import { useTransport } from "../js/server.js";
import * as storage from "../js/storage.js";
import * as builds from "./builds.js";
import { showGroupStatus } from "./group/status.js";
import * as sync from "./group/sync.js";
import { interceptApiFetches, phoneTransport, python, whyStopped } from "./host.js";
import { requestPersistence, showInstallAdvice, waysOut } from "./install-advice.js";
import { isInPlay, openFirstPage, trackLastPage } from "./last-page.js";
import { Python } from "./python.js";
import { BUILD, likelyLanguage, RELAY, translate } from "./site.js";

const UPDATE_CHECK_MS = 60 * 60 * 1000;

const root = document.documentElement;
const stage = document.getElementById("stage");
const progress = document.querySelector("progress");

/** Awaited to halt the start, in a page that is being replaced or cannot run. */
const never = new Promise(() => {});

function reload() {
  location.reload();
  return never;
}

function failStart(messageId, controls = [noticeButton(translate("tryAgain"), reload)]) {
  stage.remove();
  progress.remove();
  root.removeAttribute("data-loading");
  showNotice("answer", translate(messageId), ...controls);
  return never;
}

async function installIfNeeded() {
  try {
    if (await builds.isInstalled()) return;
    stage.textContent = translate("fetching");
    const showProgress = (fraction) => {
      progress.value = fraction;
    };
    const installed = await builds.install(showProgress, () => python.start().catch(console.warn));
    if (installed !== BUILD) return reload();
    stage.textContent = translate("preparing");
    progress.removeAttribute("value");
  } catch (error) {
    console.warn(error);
    if (error instanceof builds.DownloadError) return failStart("notFetched");
    return failStart(error?.name === "QuotaExceededError" ? "noRoom" : "refused");
  }
}

function checkForUpdates() {
  let checkedAt = -Infinity;
  const check = () => {
    if (document.hidden || Date.now() - checkedAt < UPDATE_CHECK_MS) return;
    checkedAt = Date.now();
    // With no network or no storage space, the current build stays in use.
    builds.fetchUpdate().catch(() => {});
  };
  check();
  document.addEventListener("visibilitychange", check);
  addEventListener("online", () => {
    checkedAt = -Infinity;
    check();
  });
}

/** A site may be built without the reader of QR codes. */
function removeScanButton() {
  document.querySelector("[data-scan]")?.remove();
}

/**
 * An update waits while a match is open. If Python fails to say whether a match is open, the update
 * goes ahead.
 */
async function mayUpdate() {
  if (!builds.isUpdateWaiting() || isInPlay()) return false;
  const response = await phoneTransport().send("/in-play", {});
  return response.status !== 200 || !JSON.parse(new TextDecoder().decode(response.bytes));
}

function recordStartTime({ isFromSnapshot }) {
  const kind = isFromSnapshot ? "reopening" : "first";
  storage.write("starts", { ...storage.read("starts"), [kind]: Math.round(performance.now()) });
}

async function start() {
  root.lang = likelyLanguage();
  stage.textContent = translate("starting");
  if (!isSecureContext) return failStart("needsHttps");
  // A chat app's browser on iOS has no service workers. One on Android that holds matches already
  // must still open them.
  if (!navigator.serviceWorker || (isAndroidWebView && !storage.read("place"))) {
    return failStart("openInBrowser", waysOut(location.href));
  }
  if ((await mayUpdate()) && (await builds.applyUpdate().catch(() => false))) return reload();
  builds.markInUse();

  const installed = installIfNeeded();
  const running = installed.then(() => python.start());
  const transport = phoneTransport(installed);
  useTransport(transport);
  interceptApiFetches(transport);
  startApp();
  trackLastPage();
  showInstallAdvice();
  if (RELAY) showGroupStatus();
  if (!("readsQr" in root.dataset)) onEveryPage(removeScanButton);
  // Checks for updates even if Python fails to start, so that a broken build can be replaced.
  running.catch(console.error).then(checkForUpdates);
  await Promise.all([openFirstPage(), running.catch((error) => failStart(whyStopped(error)))]);
  root.toggleAttribute("data-ready", true);
  if (RELAY) sync.start();
  requestPersistence();
  const started = await running;
  recordStartTime(started);
  if (!started.isFromSnapshot) await Python.saveSnapshot().catch(console.warn);
}

start();
