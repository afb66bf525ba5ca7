// Client-side navigation: fetches each page and swaps it into the document. The phone edition's
// Python worker therefore survives, and an unreachable server never leads to the browser's error
// page.

import { clearNotice, errorMessage, noticeArea, shake, showInfo, showNotice } from "./notices.js";
import { cachedPage, evictPage } from "./page-cache.js";
import { loadAssets, pageOf, parsePage, registerStylesheets, showPage } from "./page-loader.js";
import { isUnreachable, request, sleep } from "./server.js";
import { fileFromResponse, markAsSent, saveOrShare } from "./share.js";
import { randomKey } from "./storage.js";
import {
  guardAfterRowRemoval,
  guardAfterSlowUpdate,
  installTapGuard,
  withTapGuard,
} from "./tap-guard.js";
import {
  anchorOf,
  currentPath,
  hrefOf,
  isExternal,
  isPhoneEdition,
  pathOf,
  withoutQuery,
} from "./urls.js";

const CACHE_FALLBACK_MS = 1200;
const TIMEOUT_MS = 30_000;
const DOWNLOAD_NOTICE_MS = 400;
const DOWNLOAD = /\.(csv|txt|xlsx)$/;

const root = document.documentElement;
const pageCallbacks = [];
const idleCallbacks = [];

/** The page on the screen: `{ page, path, isCached, isPosted }`. */
export let currentPage = {};
let pageController = new AbortController();
let inFlight = null;

/** Registers `start(signal)` to run on each page, after the page's own modules. */
export function onEveryPage(start) {
  pageCallbacks.push(start);
}

/** Resolves when no navigation is in flight, and the current page has started. */
export async function whenIdle() {
  while (inFlight) await new Promise((resolve) => idleCallbacks.push(resolve));
}

/** Adds to the current history entry's state, which survives a reload but not a new visit. */
export function updateHistoryState(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

/** Changes the URL of the current page, without loading anything. */
export function replaceUrl(path) {
  currentPage.path = path;
  history.replaceState(history.state, "", hrefOf(path));
  dispatchEvent(new Event("addresschange"));
}

/** Fetches the current page again, and keeps the scroll position. */
export function refresh() {
  return navigate(currentPath(), {
    replace: true,
    isAutomatic: true,
    state: { ...history.state, scrollY },
  });
}

/**
 * Loads and shows a page, and resolves to whether a page was shown. The options are:
 * - `body`: makes the request a POST.
 * - `replace`: replaces the current history entry.
 * - `state`: the new page's `history.state`.
 * - `isAutomatic`: the player did not ask for this visit, so it yields to any visit in flight.
 * - `isBack`: the browser has already moved in its history, which a failed visit must undo.
 * - `afterSave`: the cached page is stale, so it is shown only if no response comes at all.
 * - `rowId`: if a POST leads back to the same page, this row keeps its place on the screen.
 */
export async function navigate(url, options = {}) {
  if (options.isAutomatic && inFlight) return false;
  const visit = { anchor: anchorOf(url), ...options, path: pathOf(url) };
  setInFlight(visit);
  try {
    return await load(visit);
  } finally {
    if (inFlight === visit) setInFlight(null);
  }
}

function setInFlight(visit) {
  inFlight = visit;
  root.toggleAttribute("data-loading", visit !== null);
  if (!visit) for (const resolve of idleCallbacks.splice(0)) resolve();
}

async function load(visit) {
  const { path, body } = visit;
  const cached = body ? null : cachedPage(path, currentPage.path);
  const response = await fetchPage(visit, cached);
  if (inFlight !== visit) return false;
  if (!response) return cached ? render(visit, { ...cached, isCached: true }) : failVisit(visit);
  if (response.type !== "text/html" || response.headers.has("Content-Disposition")) {
    if (!response.ok) return failVisit(visit, response);
    const markSentUrl = response.headers.get("X-When-Sent");
    saveOrShare(fileFromResponse(response)).then((isSent) => isSent && markAsSent(markSentUrl));
    return false;
  }
  // While earlier hands are in the outbox, Python refuses this hand's form, so the cached form is
  // shown.
  if (response.status === 409 && cached) return render(visit, { ...cached, isCached: true });
  if (response.status === 404) evictPage(path);
  const isPosted = Boolean(body) && !response.redirected;
  const page = parsePage(response.text);
  if (!page.isThisBuild && !isPhoneEdition) {
    if (!response.ok) return failVisit(visit, response);
    location.assign(isPosted ? currentPath() : response.path);
    return false;
  }
  return render(visit, { page, path: response.path, isPosted });
}

function fetchPage({ path, body, afterSave }, cached) {
  if (body) return request(path, { method: "POST", body });
  if (DOWNLOAD.test(withoutQuery(path))) return fetchDownload(path);
  if (!cached || afterSave) return request(path, { timeout: TIMEOUT_MS });
  if (isUnreachable()) return null;
  const pendingResponse = request(path, { timeout: TIMEOUT_MS });
  return isPhoneEdition
    ? pendingResponse
    : Promise.race([pendingResponse, sleep(CACHE_FALLBACK_MS)]);
}

/** Years of matches take a while to write, so a download shows a notice and has no timeout. */
async function fetchDownload(path) {
  const slow = setTimeout(() => {
    showInfo("download", noticeArea().dataset.makingFile).scrollIntoView({ block: "nearest" });
  }, DOWNLOAD_NOTICE_MS);
  const response = await request(path);
  clearTimeout(slow);
  clearNotice("download");
  return response;
}

function failVisit({ isBack, isAutomatic }, response) {
  if (isBack && currentPage.path) history.pushState(null, "", hrefOf(currentPage.path));
  if (!isAutomatic) shake(showNotice("answer", errorMessage(response)));
  return false;
}

async function render(visit, result) {
  const modules = await loadAssets(result.page).catch(() => null);
  if (inFlight !== visit) return false;
  if (!modules) return failVisit(visit);
  const isSamePage =
    visit.body && !result.isPosted && withoutQuery(result.path) === withoutQuery(currentPath());
  const show = () => {
    const rowTop = document.getElementById(visit.rowId)?.getBoundingClientRect().top;
    pageController.abort();
    updateHistory(visit, result);
    showPage(result.page, result.path);
    if (result.isCached) {
      for (const field of document.getElementsByName("key")) field.value = randomKey();
    }
    restoreFocusAndScroll(visit.anchor);
    if (isSamePage) keepInPlace(document.getElementById(visit.rowId), rowTop);
    // The visit ends first, since the page's own modules may navigate again.
    setInFlight(null);
    startPage(modules);
  };
  if (visit.isAutomatic) withTapGuard(show);
  else {
    show();
    if (isSamePage) guardAfterRowRemoval();
    guardAfterSlowUpdate();
  }
  return true;
}

/** A successful form's history entry is replaced, so that Back cannot offer the form again. */
function updateHistory({ replace, body, state = null }, result) {
  // The response to a POST has no URL of its own.
  const path = result.isPosted ? currentPath() : result.path;
  const replacesEntry = replace || result.path === currentPath() || (body && !result.isPosted);
  if (replacesEntry) history.replaceState(state, "", hrefOf(path));
  else {
    updateHistoryState({ scrollY });
    history.pushState(state, "", hrefOf(path));
  }
  currentPage = { ...result, path };
  dispatchEvent(new Event("addresschange"));
}

function restoreFocusAndScroll(anchor) {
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
  pageController = new AbortController();
  const { signal } = pageController;
  for (const start of [...modules.map((module) => module.start), ...pageCallbacks]) start(signal);
}

/** Submits a form as the browser would if `button` were pressed. */
export function submitForm(form, button) {
  // Ignores the second half of a double tap.
  if (inFlight?.body) return;
  const attribute = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const action = attribute("action") ?? currentPath();
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  if (attribute("method")?.toLowerCase() !== "post") {
    navigate(`${withoutQuery(pathOf(action))}?${new URLSearchParams(fields)}`);
  } else if (attribute("enctype") === "multipart/form-data") navigate(action, { body: fields });
  else navigate(action, { body: new URLSearchParams(fields), rowId: form.closest(".item")?.id });
}

function onClick(event) {
  const link = event.target.closest?.("a[href]");
  const isModified = event.button || event.metaKey || event.ctrlKey || event.shiftKey;
  if (!link || isModified || event.defaultPrevented || isExternal(link)) return;
  event.preventDefault();
  const href = link.getAttribute("href");
  if (/^#(?!\/)/.test(href)) document.getElementById(href.slice(1))?.scrollIntoView();
  else navigate(href);
}

function onSubmit(event) {
  if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
  event.preventDefault();
  submitForm(event.target, event.submitter);
}

export function interceptNavigation() {
  history.scrollRestoration = "manual";
  registerStylesheets();
  installTapGuard();
  addEventListener("click", onClick);
  addEventListener("submit", onSubmit);
  addEventListener("popstate", ({ state }) =>
    navigate(currentPath(), { replace: true, isBack: true, state }),
  );
  addEventListener("pagehide", () => updateHistoryState({ scrollY }));
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}

/** Starts the page that the browser itself has loaded. */
export async function startLoadedPage() {
  const visit = {};
  setInFlight(visit);
  currentPage = { page: pageOf(document), path: currentPath() };
  let modules;
  try {
    modules = await loadAssets(currentPage.page);
  } finally {
    if (inFlight === visit) setInFlight(null);
  }
  if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
  startPage(modules);
  // After Back from another site, the page may have come from the browser's cache.
  const [timing] = performance.getEntriesByType("navigation");
  if (timing?.type === "back_forward" && !timing.transferSize) refresh();
}
