// What every page does, in both editions.

import {
  currentPage,
  interceptNavigation,
  onEveryPage,
  refresh,
  submitForm,
} from "./navigation.js";
import * as outbox from "./outbox.js";
import { startPolling } from "./polling.js";
import { applyIosTextSize } from "./text-size.js";

export function startApp() {
  interceptNavigation();
  onEveryPage(applyIosTextSize);
  document.addEventListener("visibilitychange", applyIosTextSize);
  onEveryPage(startPolling);
  onEveryPage(refreshWhenHandsAreSaved);
  outbox.startSending();
  // What a fold reveals may lie behind the buttons at the bottom of the screen.
  addEventListener("click", ({ target }) => {
    const fold = target.closest(".fold:not([open]) > summary")?.parentElement;
    if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "center" }));
  });
  addEventListener("change", ({ target: { form } }) => {
    if (form?.matches("[data-sends-itself]")) submitForm(form);
  });
}

/**
 * Refreshes a read-only page, such as Home, once the outbox has saved a match's last pending hand.
 */
function refreshWhenHandsAreSaved(signal) {
  if (currentPage.isPosted || currentPage.page.modules.length > 0) return;
  let hasInput = false;
  const onInput = () => {
    hasInput = true;
  };
  addEventListener("input", onInput, { signal });
  const onSaved = ({ detail }) => {
    if (!hasInput && outbox.pending(detail.ledger).length === 0) refresh();
  };
  outbox.events.addEventListener("saved", onSaved, { signal });
}
