// Shows this phone's sync status: as one of three marks on the top bar, and as a reason elsewhere.

import { onEveryPage } from "../../js/navigation.js";
import * as outbox from "../../js/outbox.js";
import { withTapGuard } from "../../js/tap-guard.js";
import { translate } from "../site.js";
import * as sync from "./sync.js";

// Any other reason but "sent" passes by itself.
const NEEDS_THE_PLAYER = ["spent", "unstored", "newer", "large", "differs"];
const STUCK = ["offline", "down", "spent", "large"];
const WORTH_A_NOTICE = ["down", "spent", "unstored", "newer", "waiting"];

export function showGroupStatus() {
  onEveryPage(draw);
  document.addEventListener("redrawn", draw, { capture: true });
  sync.events.addEventListener("change", draw);
  outbox.events.addEventListener("change", draw);
  outbox.events.addEventListener("saved", draw);
}

/** It is "sent" only when the phone is connected, has caught up, and has nothing to send. */
function reasonOf(status, unsent) {
  if (status.trouble) return status.trouble;
  if (!status.isCaughtUp) return "connecting";
  return status.hindrance ?? (unsent > 0 || status.hasUnseenChange ? "sending" : "sent");
}

function markOf(reason) {
  if (reason === "sent") return "sent";
  return NEEDS_THE_PLAYER.includes(reason) ? "needs-you" : "on-its-way";
}

const withCount = (name, count) => translate(name).replace("#", count);

/** A phone cannot know that it has everything, only which phones had the same, and when. */
function agreement({ agreed, agreed_at: agreedAt, absent }) {
  const when = new Date(agreedAt * 1000).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [
    agreed > 0 ? withCount("group-agreed", agreed).replace("@", when) : translate("group-alone"),
    absent > 0 ? withCount("group-absent", absent) : translate("group-closed"),
  ];
}

function draw() {
  const status = sync.status();
  const unsent = (status.unsent ?? 0) + outbox.pending().length;
  const reason = reasonOf(status, unsent);
  const mark = markOf(reason);
  const sentences = [
    translate(`group-why-${reason}`),
    ...(reason === "sent" ? agreement(status) : []),
    unsent > 0 && withCount("group-unsent", unsent),
  ];
  const offersOtherWay = unsent > 0 && STUCK.includes(reason);
  const showsNotice = offersOtherWay || WORTH_A_NOTICE.includes(reason);
  const changes = [
    ["[data-group-word]", "textContent", translate(`group-mark-${mark}`)],
    ["[data-group-word]", "className", mark],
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
