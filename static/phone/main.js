// Starts the phone edition. What was kept is shown at once; all else waits for Python.

import { startApp } from "../js/app.js";
import { everyPage } from "../js/navigation.js";
import { noticeButton, showNotice } from "../js/notices.js";
import { useHost } from "../js/server.js";
import * as storage from "../js/storage.js";
import { advise, askForPersistence, linkToCopy } from "./advice.js";
import * as builds from "./builds.js";
import * as courier from "./group/courier.js";
import { keepMarking } from "./group/mark.js";
import { answerPrograms, phoneHost, python } from "./host.js";
import { isInPlay, keepPlace, openFirstPage } from "./place.js";
import { Python } from "./python.js";
import { BUILD, likelyLanguage, RELAY, say } from "./site.js";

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

function giveUp(words, controls = [noticeButton(say("tryAgain"), reload)]) {
  stage.remove();
  progress.remove();
  root.removeAttribute("data-loading");
  showNotice("answer", say(words), ...controls);
  return never;
}

async function installIfNeeded() {
  try {
    if (await builds.isInstalled()) return;
    stage.textContent = say("fetching");
    const showProgress = (share) => {
      progress.value = share;
    };
    const installed = await builds.install(showProgress, () => python.start().catch(console.warn));
    if (installed !== BUILD) return reload();
    stage.textContent = say("preparing");
    progress.removeAttribute("value");
  } catch (error) {
    console.warn(error);
    if (error instanceof builds.NotFetchedError) return giveUp("notFetched");
    return giveUp(error?.name === "QuotaExceededError" ? "noRoom" : "refused");
  }
}

function keepUpToDate() {
  let checkedAt = -Infinity;
  const check = () => {
    if (document.hidden || Date.now() - checkedAt < UPDATE_CHECK_MS) return;
    checkedAt = Date.now();
    // With no network, or no room, the build that is here goes on as it is.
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
function withdrawCamera() {
  document.querySelector("[data-scan]")?.remove();
}

/** A build that cannot say whether a match is open is replaced. */
async function mayUpdate() {
  if (!builds.isUpdateWaiting() || isInPlay()) return false;
  const answer = await phoneHost().send("/in-play", {});
  return answer.status !== 200 || !JSON.parse(new TextDecoder().decode(answer.bytes));
}

function noteStart({ isFromSnapshot }) {
  const kind = isFromSnapshot ? "reopening" : "first";
  storage.write("starts", { ...storage.read("starts"), [kind]: Math.round(performance.now()) });
}

async function start() {
  root.lang = likelyLanguage();
  stage.textContent = say("starting");
  if (!isSecureContext) return giveUp("needsHttps");
  // Browsers inside chat apps may have none.
  if (!navigator.serviceWorker) return giveUp("openInBrowser", linkToCopy(location.href));
  if ((await mayUpdate()) && (await builds.applyUpdate().catch(() => false))) return reload();
  builds.markInUse();

  const installed = installIfNeeded();
  const running = installed.then(() => python.start());
  const host = phoneHost(installed);
  useHost(host);
  answerPrograms(host);
  startApp();
  keepPlace();
  advise();
  if (RELAY) keepMarking();
  if (!("readsQr" in root.dataset)) everyPage(withdrawCamera);
  // A build that does not start must still be able to fetch one that does.
  running.catch(console.error).then(keepUpToDate);
  await Promise.all([openFirstPage(), running.catch(() => giveUp("stopped"))]);
  root.toggleAttribute("data-ready", true);
  if (RELAY) courier.start();
  askForPersistence();
  const started = await running;
  noteStart(started);
  if (!started.isFromSnapshot) await Python.keepSnapshot().catch(console.warn);
}

start();
