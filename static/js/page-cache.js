// Caches the last ledger and the forms of its next hands in localStorage, for when Python does not
// respond.

import { loadAssets, parsePage } from "./page-loader.js";
import { request } from "./server.js";
import * as storage from "./storage.js";
import { withoutQuery } from "./urls.js";

const LEDGER_KEY = "kept ledger";
const FORM_KEY_PREFIX = "kept form ";
const TIMEOUT_MS = 8000;
const NEW_HAND = /(\/hands\/\d+)\/(?!.*replaces=)\w+(\?.*)?$/;
const TRANSIENT = ".toast, main > .notice, #connection > *, #twins > *";
const RESULT = ".result, [data-standing]";

const stamp = () => `${import.meta.url} ${document.documentElement.lang}`;

function read(key) {
  const entry = storage.read(key);
  return entry?.stamp === stamp() ? entry : null;
}

/**
 * The cached `{ page, path }` to show for `path`, or null. `from` is the path of the current page.
 */
export function cachedPage(path, from) {
  const ledger = read(LEDGER_KEY);
  if (ledger?.path === withoutQuery(path)) return { page: ledger.page, path: ledger.path };
  // The ledger links to the tab that was used last, but only the Points tab works without Python.
  const formPath = from === ledger?.path ? path.replace(NEW_HAND, "$1/points") : path;
  const form = read(FORM_KEY_PREFIX + formPath);
  return form && form.version === ledger?.version ? { page: form.page, path: formPath } : null;
}

/**
 * Caches `page` with the body that is on the screen. Cached forms of another `version` become
 * stale.
 */
export function cacheLedger(path, page, version) {
  const body = document.body.cloneNode(true);
  for (const element of body.querySelectorAll(TRANSIENT)) element.remove();
  // The winner may change while the page is cached, so the result is left out. With an empty ETag,
  // the first poll fetches the result again.
  if (body.querySelector(".result")) {
    for (const part of body.querySelectorAll(RESULT)) part.remove();
    body.querySelector("[data-etag]").dataset.etag = "";
  }
  // Drops the query, which would offer to undo an old save.
  for (const form of body.querySelectorAll(`form[action^="${CSS.escape(path)}?"]`)) {
    form.setAttribute("action", path);
  }
  storage.write(LEDGER_KEY, {
    stamp: stamp(),
    path,
    version,
    page: { ...page, body: body.outerHTML },
  });
}

/** Fetches the forms that are not cached yet, and evicts all other forms. */
export async function prefetchForms(paths, version, signal) {
  const keys = paths.map((path) => FORM_KEY_PREFIX + path);
  for (const key of storage.keysStartingWith(FORM_KEY_PREFIX)) {
    if (!keys.includes(key)) storage.remove(key);
  }
  for (const [index, key] of keys.entries()) {
    if (signal.aborted) return;
    if (read(key)?.version !== version) {
      const response = await request(`${paths[index]}?ahead=1`, { timeout: TIMEOUT_MS });
      const page = response?.ok && parsePage(response.text);
      if (!page?.isThisBuild || page.language !== document.documentElement.lang) return;
      storage.write(key, { stamp: stamp(), version, page });
    }
    // Preloads the first form's scripts and stylesheets. If that fails, opening the form tries
    // again.
    if (index === 0) await loadAssets(read(key).page).catch(() => {});
  }
}

export function evictForms() {
  for (const key of storage.keysStartingWith(FORM_KEY_PREFIX)) storage.remove(key);
}

export function evictPage(path) {
  if (storage.read(LEDGER_KEY)?.path === withoutQuery(path)) storage.remove(LEDGER_KEY);
}
