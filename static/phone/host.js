// Does for the page what the network and the browser do in the server edition: carries requests to
// Python, follows redirects, and keeps cookies.

import { pathOf } from "../js/address.js";
import * as storage from "../js/storage.js";
import { noteWrite, TURN } from "./group/courier.js";
import { freshKeys } from "./group/seal.js";
import { Python } from "./python.js";
import { FOLDER, RELAY, say } from "./site.js";

const MOST_REDIRECTS = 10;
const MOST_JOBS = 100;
const THINKER_IDLE_MS = 5 * 60_000;
const BETWEEN_RELOADS_MS = 60_000;
const REDIRECTS = [301, 302, 303];
const FOR_PROGRAMS = /^(api\/|(matches\/[^/]+\/)?export\.\w+$)/;
const STARTS_A_GROUP = /^POST (\/api)?\/group(\?|$)/;

export const python = new Python();
const thinker = new Python();
let thinkerTimer;

function setCookie(name, value) {
  storage.write("cookies", { ...storage.read("cookies"), [name]: value });
}

function ownHeaders() {
  const cookies = Object.entries(storage.read("cookies") ?? {}).filter(([, value]) => value);
  return [
    ["Cookie", cookies.map((cookie) => cookie.join("=")).join("; ")],
    ["Accept-Language", navigator.languages.join(",")],
    ["X-Site-Url", FOLDER],
  ];
}

/** The second worker takes as much memory as the first, so it goes when it is not used. */
async function think(job) {
  clearTimeout(thinkerTimer);
  const outcome = await thinker.call("think", job);
  thinkerTimer = setTimeout(() => thinker.isBusy || thinker.stop(), THINKER_IDLE_MS);
  return outcome;
}

/** When iOS has lost the connection to its storage, only a new page can open it again. A hand that
 * was being typed or saved is in localStorage, and goes on from there. */
function reloadOnce() {
  if (Date.now() - (storage.read("reloaded") ?? 0) < BETWEEN_RELOADS_MS) return;
  storage.write("reloaded", Date.now());
  if (storage.isAllStored()) location.reload();
}

async function exchange(request) {
  const thoughts = [];
  while (thoughts.length <= MOST_JOBS) {
    const headers = [...ownHeaders(), ...request.headers];
    const answer = await python.call("respond", { ...request, headers, thoughts });
    if (answer.isCutOff) reloadOnce();
    if (RELAY && answer.hasWritten && request.path !== TURN) noteWrite();
    if (!answer.job) return answer;
    thoughts.push([answer.key, await think(answer.job)]);
  }
  throw new Error(`${request.path} asks for one job after another`);
}

async function follow(request, hops = 0) {
  const { status, headers: pairs, body } = await exchange(request);
  for (const [name, value] of pairs) {
    if (name === "Set-Cookie") setCookie(...value.match(/(.*?)=([^;]*)/).slice(1));
  }
  const headers = new Headers(pairs);
  if (!REDIRECTS.includes(status) || hops === MOST_REDIRECTS) {
    return { status, headers, redirected: hops > 0, path: request.path, bytes: body };
  }
  const path = pathOf(headers.get("Location"), request.path);
  return follow({ ...request, method: "GET", path, body: new Uint8Array() }, hops + 1);
}

function stopped(path) {
  const error = { code: "not_running", message: say("stopped") };
  const headers = new Headers({ "Content-Type": "application/json" });
  return { status: 503, headers, path, bytes: new TextEncoder().encode(JSON.stringify({ error })) };
}

/** Requests wait for `installed`, and then for Python, however long that takes. */
export function phoneHost(installed) {
  async function carry(path, sent) {
    const headers = [...sent.headers];
    const body = new Uint8Array(await sent.arrayBuffer());
    if (STARTS_A_GROUP.test(`${sent.method} ${path}`)) {
      headers.push(["X-Fresh-Keys", await freshKeys()]);
    }
    await installed;
    return follow({ method: sent.method, path, headers, body }).catch((error) => {
      console.error(error);
      return stopped(path);
    });
  }
  const send = (path, { method, headers, body }) => {
    return carry(path, new Request(FOLDER, { method, headers, body }));
  };
  return { send, setCookie, carry };
}

/** In this page, `fetch("api/matches")` and `fetch("export.csv")` reach the phone's own database. */
export function answerPrograms({ carry }) {
  const fetchFromNetwork = window.fetch.bind(window);
  window.fetch = async (resource, options) => {
    const url = new URL(resource.url ?? resource, location);
    const folder = url.href.startsWith(FOLDER) ? new URL(FOLDER).pathname : "/";
    const route = url.pathname.slice(folder.length);
    if (url.origin !== location.origin || !FOR_PROGRAMS.test(route)) {
      return fetchFromNetwork(resource, options);
    }
    const sent = new Request(resource, options);
    const { status, headers, bytes } = await carry(`/${route}${url.search}`, sent);
    return new Response(bytes.length > 0 ? bytes : null, { status, headers });
  };
}
