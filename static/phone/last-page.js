// Remembers the last page, so that reopening the app returns to it. Also opens shared links.

import { navigate, onEveryPage } from "../js/navigation.js";
import { pending } from "../js/outbox.js";
import * as storage from "../js/storage.js";
import { currentPath } from "../js/urls.js";
import { warnAboutLinkInSafari } from "./install-advice.js";

const SHARED_LINK_PREFIX = "#jazz";
const SAME_EVENING_MS = 6 * 60 * 60 * 1000;
const AT_THE_TABLE = /^\/(matches|games)\//;
const ENTERING_A_HAND = /^\/matches\/[^/]+\/hands\/\d+\/(?!replay|review)/;

export function trackLastPage() {
  const save = () => {
    if (!location.hash.startsWith("#/")) return;
    const language = document.documentElement.lang;
    storage.write("place", { path: currentPath(), state: history.state, language, at: Date.now() });
  };
  onEveryPage(save);
  addEventListener("addresschange", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("hashchange", ({ newURL }) => {
    if (new URL(newURL).hash.startsWith(SHARED_LINK_PREFIX)) receive(newURL);
  });
}

async function receive(link) {
  const isShown = await navigate("/receive", {
    body: new URLSearchParams({ link }),
    replace: true,
  });
  if (isShown) warnAboutLinkInSafari(link);
}

function firstPage() {
  if (location.hash.startsWith("#/")) return { path: currentPath(), state: history.state };
  return storage.read("place") ?? { path: "/" };
}

export function openFirstPage() {
  if (location.hash.startsWith(SHARED_LINK_PREFIX)) return receive(location.href);
  const { path, state } = firstPage();
  return navigate(path, { replace: true, state });
}

/** Whether the player is in the middle of a match or a hand, which an update must not interrupt. */
export function isInPlay() {
  const { path } = firstPage();
  const isRecent = Date.now() - (storage.read("place")?.at ?? 0) < SAME_EVENING_MS;
  return (
    pending().length > 0 || ENTERING_A_HAND.test(path) || (isRecent && AT_THE_TABLE.test(path))
  );
}
