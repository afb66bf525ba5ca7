// Says how this phone stands with its group: in a word on the bar, and in a sentence elsewhere.

import { guarding } from "../../js/guard.js";
import { everyPage } from "../../js/navigation.js";
import * as outbox from "../../js/outbox.js";
import { say } from "../site.js";
import * as courier from "./courier.js";

const STUCK = ["offline", "down", "spent", "large"];
const WORTH_A_NOTICE = ["down", "spent", "unstored", "newer", "waiting"];

export function keepMarking() {
  everyPage(draw);
  document.addEventListener("redrawn", draw, { capture: true });
  courier.events.addEventListener("change", draw);
  outbox.events.addEventListener("change", draw);
  outbox.events.addEventListener("landed", draw);
}

/** It is "live" only when nothing at all speaks against it. */
function stateOf(standing, unsent) {
  if (standing.trouble) return standing.trouble;
  if (!standing.isCaughtUp) return "connecting";
  return standing.hindrance ?? (unsent > 0 || standing.hasUnseenWrite ? "sending" : "live");
}

function draw() {
  const standing = courier.standing();
  const unsent = (standing.unsent ?? 0) + outbox.waiting().length;
  const state = stateOf(standing, unsent);
  const counted = (name) => say(name).replace("#", unsent);
  const word = unsent > 0 ? counted("group-unsent") : say(`group-${state}`);
  const sentences = [say(`group-${state}-why`), unsent > 0 && counted("group-unsent-why")];
  const offersOtherWay = unsent > 0 && STUCK.includes(state);
  const isNews = offersOtherWay || WORTH_A_NOTICE.includes(state);
  const changes = [
    ["[data-group-word]", "textContent", word],
    ["[data-group-word]", "className", state],
    ["[data-group-why]", "textContent", sentences.filter(Boolean).join(" ")],
    ["[data-group-other-way]", "hidden", !offersOtherWay],
    ["[data-group-news]", "hidden", !isNews],
  ].flatMap(([selector, name, value]) => {
    const stale = [...document.querySelectorAll(selector)].filter((each) => each[name] !== value);
    return stale.map((element) => () => (element[name] = value));
  });
  if (changes.length === 0) return;
  guarding(() => {
    for (const change of changes) change();
  });
}
