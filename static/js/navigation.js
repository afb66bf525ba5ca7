// Goes from page to page without leaving the document. So the phone edition's Python lives on, and
// a computer that is away never leads to the browser's error page.

import { addressOf, anchorOf, here, isOnPhone, leavesApp, pathOf } from "./address.js";
import { fileOf, noteSent, saveOrShare } from "./files.js";
import { guarding, guardLateArrival, guardSlidRow, guardTaps } from "./guard.js";
import { forgetPage, keptPage } from "./kept.js";
import { nudge, showNotice } from "./notices.js";
import { display, noteStylesheets, pageOf, parsePage, prepare } from "./pages.js";
import { isAway, pause, request, troubleWith } from "./server.js";
import { randomKey } from "./storage.js";

const PATIENCE_MS = 1200;
const TIMEOUT_MS = 30_000;

const root = document.documentElement;
const onEveryPage = [];
const onceAtRest = [];

/** What is on the screen: its `page` and `path`, and whether it `isKept` or `isPosted`. */
export let shown = {};
let leaving = new AbortController();
let inFlight = null;

/** `start(signal)` runs on each page, after the page's own modules. */
export function everyPage(start) {
  onEveryPage.push(start);
}

/** Resolves when no page is on its way, and the one that is shown has started. */
export async function atRest() {
  while (inFlight) await new Promise((resolve) => onceAtRest.push(resolve));
}

/** Notes that last as long as this step in the history: through a reload, but not a new visit. */
export function remember(notes) {
  history.replaceState({ ...history.state, ...notes }, "");
}

/** Changes the address of the page that is open. */
export function setAddress(path) {
  shown.path = path;
  history.replaceState(history.state, "", addressOf(path));
  dispatchEvent(new Event("addresschange"));
}

/** Draws the page afresh, where it stands. */
export function redraw() {
  return go(here(), { replace: true, unasked: true, state: { ...history.state, scrollY } });
}

/**
 * Resolves to whether a page was shown. With a `body` it posts. An `unasked` change gives way to
 * one that the player has asked for. `state` is what the new page finds remembered. `afterSave`,
 * a kept page is known to be old, and is shown only if no answer comes at all. If a post leads back
 * to the same page, the row with `rowId` stays where it is on the screen.
 */
export async function go(address, options = {}) {
  if (options.unasked && inFlight) return false;
  const trip = { anchor: anchorOf(address), ...options, path: pathOf(address) };
  setInFlight(trip);
  try {
    return await travel(trip);
  } finally {
    if (inFlight === trip) setInFlight(null);
  }
}

function setInFlight(trip) {
  inFlight = trip;
  root.toggleAttribute("data-loading", trip !== null);
  if (!trip) for (const resolve of onceAtRest.splice(0)) resolve();
}

async function travel(trip) {
  const { path, body } = trip;
  const kept = body ? null : keptPage(path, shown.path);
  const answer = await answerTo(trip, kept);
  if (inFlight !== trip) return false;
  if (!answer) return kept ? arrive(trip, { ...kept, isKept: true }) : stay(trip);
  if (answer.type !== "text/html" || answer.headers.has("Content-Disposition")) {
    if (!answer.ok) return stay(trip, answer);
    const whenSent = answer.headers.get("X-When-Sent");
    saveOrShare(fileOf(answer)).then((hasLeft) => hasLeft && noteSent(whenSent));
    return false;
  }
  // While earlier hands wait to be saved, only the kept form exists for this one.
  if (answer.status === 409 && kept) return arrive(trip, { ...kept, isKept: true });
  if (answer.status === 404) forgetPage(path);
  const isPosted = Boolean(body) && !answer.redirected;
  const page = parsePage(answer.text);
  if (!page.isThisBuild && !isOnPhone) {
    if (!answer.ok) return stay(trip, answer);
    location.assign(isPosted ? here() : answer.path);
    return false;
  }
  return arrive(trip, { page, path: answer.path, isPosted });
}

function answerTo({ path, body, afterSave }, kept) {
  if (body) return request(path, { method: "POST", body });
  if (!kept || afterSave) return request(path, { timeout: TIMEOUT_MS });
  if (isAway()) return null;
  const asked = request(path, { timeout: TIMEOUT_MS });
  return isOnPhone ? asked : Promise.race([asked, pause(PATIENCE_MS)]);
}

function stay({ isBack, unasked }, answer) {
  if (isBack && shown.path) history.pushState(null, "", addressOf(shown.path));
  if (!unasked) nudge(showNotice("answer", troubleWith(answer)));
  return false;
}

async function arrive(trip, arrived) {
  const modules = await prepare(arrived.page).catch(() => null);
  if (inFlight !== trip) return false;
  if (!modules) return stay(trip);
  const isSamePage = Boolean(trip.body) && !arrived.isPosted && arrived.path === here();
  const show = () => {
    const rowTop = document.getElementById(trip.rowId)?.getBoundingClientRect().top;
    leaving.abort();
    record(trip, arrived);
    display(arrived.page, arrived.path);
    if (arrived.isKept) {
      for (const field of document.getElementsByName("key")) field.value = randomKey();
    }
    placeView(trip.anchor);
    if (isSamePage) keepInPlace(document.getElementById(trip.rowId), rowTop);
    // The page's own modules may go on to another page.
    setInFlight(null);
    startPage(modules);
  };
  if (trip.unasked) guarding(show);
  else {
    show();
    if (isSamePage) guardSlidRow();
    guardLateArrival();
  }
  return true;
}

/** A form that has done its work leaves the history, so Back cannot offer it again. */
function record({ replace, body, state = null }, arrived) {
  // The answer to a post has no address of its own.
  const path = arrived.isPosted ? here() : arrived.path;
  const takesItsPlace = replace || arrived.path === here() || (body && !arrived.isPosted);
  if (takesItsPlace) history.replaceState(state, "", addressOf(path));
  else {
    remember({ scrollY });
    history.pushState(state, "", addressOf(path));
  }
  shown = { ...arrived, path };
  dispatchEvent(new Event("addresschange"));
}

function placeView(anchor) {
  // A screen reader starts at the heading, as it would on a page that was loaded.
  const first = document.querySelector("[autofocus]") ?? document.querySelector("h1");
  if (first?.tagName === "H1") first.tabIndex = -1;
  first?.focus({ preventScroll: true });
  scrollTo(0, history.state?.scrollY ?? 0);
  if (anchor) document.getElementById(anchor)?.scrollIntoView();
}

function keepInPlace(row, top) {
  if (row) scrollBy(0, row.getBoundingClientRect().top - top);
}

function startPage(modules) {
  leaving = new AbortController();
  const { signal } = leaving;
  for (const start of [...modules.map((module) => module.start), ...onEveryPage]) start(signal);
}

/** Sends a form as the browser would, pressed with `button`. */
export function submit(form, button) {
  // The second half of a double tap.
  if (inFlight?.body) return;
  const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const action = setting("action") ?? here();
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  if (setting("method")?.toLowerCase() !== "post") {
    go(`${pathOf(action).split("?")[0]}?${new URLSearchParams(fields)}`);
  } else if (setting("enctype") === "multipart/form-data") go(action, { body: fields });
  else go(action, { body: new URLSearchParams(fields), rowId: form.closest(".item")?.id });
}

function clicked(event) {
  const link = event.target.closest?.("a[href]");
  const isModified = event.button || event.metaKey || event.ctrlKey || event.shiftKey;
  if (!link || isModified || event.defaultPrevented || leavesApp(link)) return;
  event.preventDefault();
  const href = link.getAttribute("href");
  if (/^#(?!\/)/.test(href)) document.getElementById(href.slice(1))?.scrollIntoView();
  else go(href);
}

function submitted(event) {
  if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
  event.preventDefault();
  submit(event.target, event.submitter);
}

export function takeOver() {
  history.scrollRestoration = "manual";
  noteStylesheets();
  guardTaps();
  addEventListener("click", clicked);
  addEventListener("submit", submitted);
  addEventListener("popstate", ({ state }) => go(here(), { replace: true, isBack: true, state }));
  addEventListener("pagehide", () => remember({ scrollY }));
  addEventListener("pageshow", ({ persisted }) => persisted && redraw());
}

/** Starts the page that the browser itself has loaded. */
export async function startLoadedPage() {
  const trip = {};
  setInFlight(trip);
  shown = { page: pageOf(document), path: here() };
  let modules;
  try {
    modules = await prepare(shown.page);
  } finally {
    if (inFlight === trip) setInFlight(null);
  }
  if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
  startPage(modules);
  // Back from another site may have brought the page out of the browser's cache.
  const [load] = performance.getEntriesByType("navigation");
  if (load?.type === "back_forward" && !load.transferSize) redraw();
}
