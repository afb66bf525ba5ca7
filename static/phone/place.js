// Where the player was, so that reopening leads back there.

import { here } from "../js/address.js";
import { everyPage, go } from "../js/navigation.js";
import { waiting } from "../js/outbox.js";
import * as storage from "../js/storage.js";
import { adviseOnLink } from "./advice.js";

const HAND_OVER = "#jazz";
const SAME_EVENING_MS = 6 * 60 * 60 * 1000;
const AT_THE_TABLE = /^\/(matches|games)\//;
const ENTERING_A_HAND = /^\/matches\/[^/]+\/hands\/\d+\/(?!replay|review)/;

export function keepPlace() {
  const keep = () => {
    if (!location.hash.startsWith("#/")) return;
    const language = document.documentElement.lang;
    storage.write("place", { path: here(), state: history.state, language, at: Date.now() });
  };
  everyPage(keep);
  addEventListener("addresschange", keep);
  document.addEventListener("visibilitychange", keep);
  addEventListener("hashchange", ({ newURL }) => {
    if (new URL(newURL).hash.startsWith(HAND_OVER)) receive(newURL);
  });
}

async function receive(link) {
  const isShown = await go("/receive", { body: new URLSearchParams({ link }), replace: true });
  if (isShown) adviseOnLink(link);
}

function startingPlace() {
  if (location.hash.startsWith("#/")) return { path: here(), state: history.state };
  return storage.read("place") ?? { path: "/" };
}

export function openFirstPage() {
  if (location.hash.startsWith(HAND_OVER)) return receive(location.href);
  const { path, state } = startingPlace();
  return go(path, { replace: true, state });
}

/** An update waits for a start that interrupts nothing. */
export function isInPlay() {
  const { path } = startingPlace();
  const isRecent = Date.now() - (storage.read("place")?.at ?? 0) < SAME_EVENING_MS;
  return (
    waiting().length > 0 || ENTERING_A_HAND.test(path) || (isRecent && AT_THE_TABLE.test(path))
  );
}
