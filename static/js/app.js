// What every page does, in both editions.

import { keepLive } from "./live.js";
import { everyPage, redraw, shown, submit, takeOver } from "./navigation.js";
import * as outbox from "./outbox.js";
import { followTextSize } from "./text-size.js";

export function startApp() {
  takeOver();
  everyPage(followTextSize);
  document.addEventListener("visibilitychange", followTextSize);
  everyPage(keepLive);
  everyPage(followWaitingHands);
  outbox.keepSending();
  addEventListener("change", ({ target: { form } }) => {
    if (form?.matches("[data-sends-itself]")) submit(form);
  });
}

/** A page that only shows things, as Home does, is out of date when a waiting hand lands. */
function followWaitingHands(signal) {
  if (shown.isPosted || shown.page.modules.length > 0) return;
  let isTypedIn = false;
  const typed = () => {
    isTypedIn = true;
  };
  addEventListener("input", typed, { signal });
  const landed = ({ detail }) => {
    if (!isTypedIn && outbox.waiting(detail.ledger).length === 0) redraw();
  };
  outbox.events.addEventListener("landed", landed, { signal });
}
