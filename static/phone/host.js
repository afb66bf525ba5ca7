// The phone edition's replacement for HTTP: passes requests to the Python worker, follows
// redirects, and stores cookies.

import * as storage from "../js/storage.js";
import { pathOf } from "../js/urls.js";
import { generateKeys } from "./group/crypto.js";
import { notifyWrite, SYNC_PATH } from "./group/sync.js";
import { Python } from "./python.js";
import { RELAY, SITE_URL, translate } from "./site.js";

const MAX_REDIRECTS = 10;
const MAX_JOBS = 100;
const JOB_WORKER_IDLE_MS = 5 * 60_000;
const BETWEEN_RELOADS_MS = 60_000;
const REDIRECTS = [301, 302, 303];
const API_ROUTES = /^(api\/|(matches\/[^/]+\/)?export\.\w+$)/;
const STARTS_A_GROUP = /^POST (\/api)?\/group(\?|$)/;

export const python = new Python();
const jobWorker = new Python();
let jobWorkerTimer;

function setCookie(name, value) {
  storage.write("cookies", { ...storage.read("cookies"), [name]: value });
}

function browserHeaders() {
  const cookies = Object.entries(storage.read("cookies") ?? {}).filter(([, value]) => value);
  return [
    ["Cookie", cookies.map((cookie) => cookie.join("=")).join("; ")],
    ["Accept-Language", navigator.languages.join(",")],
    ["X-Site-Url", SITE_URL],
  ];
}

/**
 * Runs a long job, such as a bot's search, in a second worker. That worker takes as much memory as
 * the first, so it is stopped when idle.
 */
async function runJob(job) {
  clearTimeout(jobWorkerTimer);
  const outcome = await jobWorker.call("think", job);
  jobWorkerTimer = setTimeout(() => jobWorker.isBusy || jobWorker.stop(), JOB_WORKER_IDLE_MS);
  return outcome;
}

/**
 * When iOS has dropped the connection to IndexedDB, only a reload can reopen it. A hand that was
 * being typed or saved is in localStorage, and survives the reload.
 */
function reloadOnce() {
  if (Date.now() - (storage.read("reloaded") ?? 0) < BETWEEN_RELOADS_MS) return;
  storage.write("reloaded", Date.now());
  if (storage.isAllPersisted()) location.reload();
}

async function callApp(request) {
  const thoughts = [];
  while (thoughts.length <= MAX_JOBS) {
    const headers = [...browserHeaders(), ...request.headers];
    const response = await python.call("respond", { ...request, headers, thoughts });
    if (response.isStorageDisconnected) reloadOnce();
    if (RELAY && response.hasWritten && request.path !== SYNC_PATH) {
      notifyWrite(new Headers(response.headers).has("X-Group-Changed"));
    }
    if (!response.job) return response;
    thoughts.push([response.key, await runJob(response.job)]);
  }
  throw new Error(`${request.path} asks for one job after another`);
}

async function followRedirects(request, hops = 0) {
  const { status, headers: pairs, body } = await callApp(request);
  for (const [name, value] of pairs) {
    if (name === "Set-Cookie") setCookie(...value.match(/(.*?)=([^;]*)/).slice(1));
  }
  const headers = new Headers(pairs);
  if (!REDIRECTS.includes(status) || hops === MAX_REDIRECTS) {
    return { status, headers, redirected: hops > 0, path: request.path, bytes: body };
  }
  const path = pathOf(headers.get("Location"), request.path);
  return followRedirects({ ...request, method: "GET", path, body: new Uint8Array() }, hops + 1);
}

/** The name of the message for an error that has stopped Python. */
export const whyStopped = (error) => (/CannotRunError/.test(error) ? "cannotRun" : "stopped");

function notRunningResponse(path, cause) {
  const error = { code: "not_running", message: translate(whyStopped(cause)) };
  const headers = new Headers({ "Content-Type": "application/json" });
  return { status: 503, headers, path, bytes: new TextEncoder().encode(JSON.stringify({ error })) };
}

/** Requests wait for `installed`, and then for Python, however long that takes. */
export function phoneTransport(installed) {
  async function dispatch(path, request) {
    const headers = [...request.headers];
    const body = new Uint8Array(await request.arrayBuffer());
    if (STARTS_A_GROUP.test(`${request.method} ${path}`)) {
      headers.push(["X-Fresh-Keys", await generateKeys()]);
    }
    await installed;
    return followRedirects({ method: request.method, path, headers, body }).catch((error) => {
      console.error(error);
      return notRunningResponse(path, error);
    });
  }
  const send = (path, { method, headers, body }) => {
    return dispatch(path, new Request(SITE_URL, { method, headers, body }));
  };
  return { send, setCookie, dispatch };
}

/**
 * Makes `fetch("api/matches")` and `fetch("export.csv")` in this page reach the phone's own
 * database.
 */
export function interceptApiFetches({ dispatch }) {
  const fetchFromNetwork = window.fetch.bind(window);
  window.fetch = async (resource, options) => {
    const url = new URL(resource.url ?? resource, location);
    const folder = url.href.startsWith(SITE_URL) ? new URL(SITE_URL).pathname : "/";
    const route = url.pathname.slice(folder.length);
    if (url.origin !== location.origin || !API_ROUTES.test(route)) {
      return fetchFromNetwork(resource, options);
    }
    const request = new Request(resource, options);
    const { status, headers, bytes } = await dispatch(`/${route}${url.search}`, request);
    return new Response(bytes.length > 0 ? bytes : null, { status, headers });
  };
}
