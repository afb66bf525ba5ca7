// Installs and updates the app. Each build has its own cache, and is used only once it is complete.
// A single cache write, of the build's shell as index.html, makes that build the active one.

import { sleep } from "../js/server.js";
import * as storage from "../js/storage.js";
import { BUILD, buildFileUrl, cacheName, SITE_URL, storageName } from "./site.js";

const PARALLEL_DOWNLOADS = 4;
const CONTROLLER_WAIT_MS = 3000;
const STALLED_MS = 60_000;
const PYTHON_FILES = /^pyodide-|\.bin$/;
const INDEX = `${SITE_URL}index.html`;
const LOCK_PREFIX = storageName("in use");
// The content types are set here, so that the web host need not know them.
const CONTENT_TYPES = {
  css: "text/css",
  jpg: "image/jpeg",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

export class DownloadError extends Error {}

const isComplete = async (build) => Boolean(await caches.match(buildFileUrl(build, "whole")));

export async function isInstalled() {
  const checks = [
    isComplete(BUILD),
    caches.match(INDEX),
    navigator.serviceWorker.getRegistration(),
  ];
  const [complete, index, registration] = await Promise.all(checks);
  return complete && index && registration?.scope === SITE_URL;
}

/**
 * Returns the id of the installed build, which is newer than this page if the site was updated
 * meanwhile. Python's files are fetched first, so `onPythonCached()` can start Python while the
 * other files download.
 */
export async function install(onProgress, onPythonCached) {
  const { serviceWorker } = navigator;
  const controlled = new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", resolve);
  });
  const build = await fetchManifest();
  await serviceWorker.register(`${SITE_URL}service-worker.js`);
  const files = filesOf(build, false);
  const pythonFiles = files.filter(([name]) => PYTHON_FILES.test(name));
  const onBytes = progressCounter(files, onProgress);
  await cacheFiles(build.id, pythonFiles, onBytes);
  await serviceWorker.ready;
  // After a forced reload no service worker controls the page, which then runs from the network.
  if (!serviceWorker.controller) await Promise.race([controlled, sleep(CONTROLLER_WAIT_MS)]);
  if (build.id === BUILD) onPythonCached();
  const others = files.filter((each) => !pythonFiles.includes(each));
  await download(build.id, others, onBytes);
  await activate(build.id);
  return build.id;
}

/**
 * Downloads the missing files of the site's latest build, and deletes the caches of unused builds.
 */
export async function fetchUpdate() {
  const build = await fetchManifest();
  await cacheFiles(build.id, filesOf(build, true), () => {});
  if (build.id === BUILD) storage.remove("update");
  else {
    await download(build.id, filesOf(build, false), () => {});
    storage.write("update", build.id);
  }
  if (await isOpenElsewhere()) return;
  const needed = [cacheName(BUILD), cacheName(build.id)];
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheName("")) && !needed.includes(name)) await caches.delete(name);
  }
}

export const isUpdateWaiting = () => ![null, BUILD].includes(storage.read("update"));

/**
 * Activates the downloaded update, and returns whether it did. It does not while another tab is
 * open, since that tab's build still uses the database.
 */
export async function applyUpdate() {
  const update = storage.read("update");
  if ((await isOpenElsewhere()) || !(await isComplete(update))) return false;
  await activate(update);
  storage.remove("update");
  return true;
}

const tabLock = `${LOCK_PREFIX} ${storage.randomKey()}`;

export function markInUse() {
  navigator.locks?.request(tabLock, () => new Promise(() => {})).catch(() => {});
}

async function isOpenElsewhere() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some(({ name }) => name.startsWith(LOCK_PREFIX) && name !== tabLock);
}

async function activate(build) {
  const shell = await (await caches.match(buildFileUrl(build, "shell.txt"))).text();
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(storageName("current"))).put(INDEX, new Response(shell, { headers }));
}

async function fetchManifest() {
  const bytes = await fetchBytes(`${SITE_URL}build.json`, () => {});
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new DownloadError("build.json");
  }
}

/** The first visit does not wait for the files that build.json marks as `later`. */
function filesOf({ files }, later) {
  return Object.entries(files).filter(([, file]) => Boolean(file.later) === later);
}

function progressCounter(files, onProgress) {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  return (bytes) => {
    done += bytes;
    onProgress(done / total);
  };
}

async function download(id, files, onBytes) {
  if (await isComplete(id)) return;
  await cacheFiles(id, files, onBytes);
  await (await caches.open(cacheName(id))).put(buildFileUrl(id, "whole"), new Response());
}

async function cacheFiles(id, files, onBytes) {
  const cache = await caches.open(cacheName(id));
  const queue = [...files];
  const work = async () => {
    while (queue.length > 0) {
      const [name, { sha256 }] = queue.pop();
      const bytes = await verifiedBytes(SITE_URL + name, sha256, onBytes);
      const type = CONTENT_TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
      await cache.put(SITE_URL + name, new Response(bytes, { headers: { "Content-Type": type } }));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
}

/** Reuses a file that an earlier build or an interrupted download has cached. */
async function verifiedBytes(url, sha256, onBytes) {
  const cached = await (await caches.match(url))?.arrayBuffer();
  if (cached && (await hashOf(cached)) === sha256) {
    onBytes(cached.byteLength);
    return cached;
  }
  const bytes = await fetchBytes(url, onBytes);
  if ((await hashOf(bytes)) !== sha256) throw new DownloadError(url);
  return bytes;
}

async function fetchBytes(url, onBytes) {
  const stalled = new AbortController();
  const chunks = [];
  let timer;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
  };
  try {
    restartTimer();
    const response = await fetch(url, { cache: "no-store", signal: stalled.signal });
    if (!response.ok) throw new Error(response.statusText);
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      restartTimer();
      chunks.push(read.value);
      onBytes(read.value.length);
    }
  } catch (cause) {
    throw new DownloadError(url, { cause });
  } finally {
    clearTimeout(timer);
  }
  return new Blob(chunks).arrayBuffer();
}

async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
