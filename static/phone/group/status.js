// Shows this phone's sync status: as a word on the top bar, and as a sentence elsewhere.

import { onEveryPage } from "../../js/navigation.js";
import * as outbox from "../../js/outbox.js";
import { withTapGuard } from "../../js/tap-guard.js";
import { translate } from "../site.js";
import * as sync from "./sync.js";

const STUCK = ["offline", "down", "spent", "large"];
const WORTH_A_NOTICE = ["down", "spent", "unstored", "newer", "waiting"];

export function showGroupStatus() {
  onEveryPage(draw);
  document.addEventListener("redrawn", draw, { capture: true });
  sync.events.addEventListener("change", draw);
  outbox.events.addEventListener("change", draw);
  outbox.events.addEventListener("saved", draw);
}

/** The state is "live" only when the phone is connected, has caught up, and has nothing to send. */
function stateOf(status, unsent) {
  if (status.trouble) return status.trouble;
  if (!status.isCaughtUp) return "connecting";
  return status.hindrance ?? (unsent > 0 || status.hasUnseenWrite ? "sending" : "live");
}

function draw() {
  const status = sync.status();
  const unsent = (status.unsent ?? 0) + outbox.pending().length;
  const state = stateOf(status, unsent);
  const withCount = (name) => translate(name).replace("#", unsent);
  const word = unsent > 0 ? withCount("group-unsent") : translate(`group-${state}`);
  const sentences = [translate(`group-${state}-why`), unsent > 0 && withCount("group-unsent-why")];
  const offersOtherWay = unsent > 0 && STUCK.includes(state);
  const showsNotice = offersOtherWay || WORTH_A_NOTICE.includes(state);
  const changes = [
    ["[data-group-word]", "textContent", word],
    ["[data-group-word]", "className", state],
    ["[data-group-why]", "textContent", sentences.filter(Boolean).join(" ")],
    ["[data-group-other-way]", "hidden", !offersOtherWay],
    ["[data-group-news]", "hidden", !showsNotice],
  ].flatMap(([selector, name, value]) => {
    const stale = [...document.querySelectorAll(selector)].filter((each) => each[name] !== value);
    return stale.map((element) => () => (element[name] = value));
  });
  if (changes.length === 0) return;
  withTapGuard(() => {
    for (const change of changes) change();
  });
}
