// Getting a build onto the phone. Each has a cache of its own, and is used only once it is whole:
// one put, of the shell as index.html, makes it the one that opens.

import { pause } from "../js/server.js";
import * as storage from "../js/storage.js";
import { BUILD, cacheOf, FOLDER, fileOf, nameOf } from "./site.js";

const AT_ONCE = 4;
const CONTROL_MS = 3000;
const STALLED_MS = 60_000;
const OF_PYTHON = /^pyodide-|\.bin$/;
const INDEX = `${FOLDER}index.html`;
const IN_USE = nameOf("in use");
// Set here, so that the host need not know them.
const TYPES = {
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

export class NotFetchedError extends Error {}

const isWhole = async (build) => Boolean(await caches.match(fileOf(build, "whole")));

export async function isInstalled() {
  const checks = [isWhole(BUILD), caches.match(INDEX), navigator.serviceWorker.getRegistration()];
  const [whole, index, registration] = await Promise.all(checks);
  return whole && index && registration?.scope === FOLDER;
}

/**
 * Gives the build that was installed, which is newer than this page if the host has moved on.
 * Python's files come first, and `onHasPython()` may start it while the rest are fetched.
 */
export async function install(onProgress, onHasPython) {
  const { serviceWorker } = navigator;
  const controlled = new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", resolve);
  });
  const build = await latest();
  await serviceWorker.register(`${FOLDER}service-worker.js`);
  const files = filesOf(build, false);
  const pythons = files.filter(([name]) => OF_PYTHON.test(name));
  const count = counter(files, onProgress);
  await keep(build.id, pythons, count);
  await serviceWorker.ready;
  // A forced reload is never controlled, and runs from the network.
  if (!serviceWorker.controller) await Promise.race([controlled, pause(CONTROL_MS)]);
  if (build.id === BUILD) onHasPython();
  const others = files.filter((each) => !pythons.includes(each));
  await download(build.id, others, count);
  await openWith(build.id);
  return build.id;
}

/** Fetches what is lacking of the host's build, and clears away those that nobody needs. */
export async function fetchUpdate() {
  const build = await latest();
  await keep(build.id, filesOf(build, true), () => {});
  if (build.id === BUILD) storage.remove("update");
  else {
    await download(build.id, filesOf(build, false), () => {});
    storage.write("update", build.id);
  }
  if (await isOpenElsewhere()) return;
  const needed = [cacheOf(BUILD), cacheOf(build.id)];
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheOf("")) && !needed.includes(name)) await caches.delete(name);
  }
}

export const isUpdateWaiting = () => ![null, BUILD].includes(storage.read("update"));

/** Whether the next load is of the new build. Another tab keeps its build, and so its database. */
export async function applyUpdate() {
  const update = storage.read("update");
  if ((await isOpenElsewhere()) || !(await isWhole(update))) return false;
  await openWith(update);
  storage.remove("update");
  return true;
}

const tab = `${IN_USE} ${storage.randomKey()}`;

export function markInUse() {
  navigator.locks?.request(tab, () => new Promise(() => {})).catch(() => {});
}

async function isOpenElsewhere() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some(({ name }) => name.startsWith(IN_USE) && name !== tab);
}

async function openWith(build) {
  const shell = await (await caches.match(fileOf(build, "shell.txt"))).text();
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(nameOf("current"))).put(INDEX, new Response(shell, { headers }));
}

async function latest() {
  const bytes = await fetchBytes(`${FOLDER}build.json`, () => {});
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new NotFetchedError("build.json");
  }
}

/** The first visit does not wait for the files that can come `later`. */
function filesOf({ files }, later) {
  return Object.entries(files).filter(([, facts]) => Boolean(facts.later) === later);
}

function counter(files, onProgress) {
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  return (bytes) => {
    done += bytes;
    onProgress(done / total);
  };
}

async function download(id, files, count) {
  if (await isWhole(id)) return;
  await keep(id, files, count);
  await (await caches.open(cacheOf(id))).put(fileOf(id, "whole"), new Response());
}

async function keep(id, files, count) {
  const cache = await caches.open(cacheOf(id));
  const waiting = [...files];
  const work = async () => {
    while (waiting.length > 0) {
      const [name, { sha256 }] = waiting.pop();
      const bytes = await checkedBytes(FOLDER + name, sha256, count);
      const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
      await cache.put(FOLDER + name, new Response(bytes, { headers: { "Content-Type": type } }));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** What an earlier build or a broken-off download has left is not fetched again. */
async function checkedBytes(url, sha256, count) {
  const cached = await (await caches.match(url))?.arrayBuffer();
  if (cached && (await hashOf(cached)) === sha256) {
    count(cached.byteLength);
    return cached;
  }
  const bytes = await fetchBytes(url, count);
  if ((await hashOf(bytes)) !== sha256) throw new NotFetchedError(url);
  return bytes;
}

async function fetchBytes(url, count) {
  const stalled = new AbortController();
  const pieces = [];
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
  };
  try {
    wait();
    const response = await fetch(url, { cache: "no-store", signal: stalled.signal });
    if (!response.ok) throw new Error(response.statusText);
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      wait();
      pieces.push(read.value);
      count(read.value.length);
    }
  } catch (cause) {
    throw new NotFetchedError(url, { cause });
  } finally {
    clearTimeout(timer);
  }
  return new Response(new Blob(pieces)).arrayBuffer();
}

async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
