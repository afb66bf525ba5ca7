// The worker that runs Python. It responds to a request only after storing what the request wrote.

import { BlockStore, WriteConflictError } from "./block-store.js";
import { DATA_FOLDER, DataFolder } from "./data-folder.js";
import { saveSnapshot, startPython } from "./interpreter.js";

let pyodide;
let bridge;
let folder;
let queue = Promise.resolve();

function callPython(name, value) {
  const argument = pyodide.toPy(value);
  const result = bridge[name](argument);
  const plain = result.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  argument.destroy();
  result.destroy();
  return plain;
}

async function respond(request) {
  for (;;) {
    try {
      await folder.reloadIfStale(() => bridge.close());
    } catch (error) {
      return storageErrorResponse(request, error);
    }
    const response = callPython("respond", request);
    try {
      return { ...response, hasWritten: await folder.persist() };
    } catch (error) {
      // After any failure the change is dropped, since the next `reloadIfStale` reads the files
      // again. A write conflict retries the request.
      if (!(error instanceof WriteConflictError)) return storageErrorResponse(request, error);
    }
  }
}

function storageErrorResponse(request, error) {
  console.warn(error);
  const isFull = error?.name === "QuotaExceededError";
  const refusal = isFull ? "phone_storage_full" : "phone_storage_refused";
  const isStorageDisconnected = ["UnknownError", "InvalidStateError"].includes(error?.name);
  return { ...callPython("respond", { ...request, refusal }), isStorageDisconnected };
}

const CALLS = {
  async start(settings) {
    const started = await startPython(settings, DATA_FOLDER);
    ({ pyodide, bridge } = started);
    folder = new DataFolder(pyodide.FS, new BlockStore(settings.database));
    return { isFromSnapshot: started.isFromSnapshot };
  },
  saveSnapshot: (settings) => saveSnapshot(settings, DATA_FOLDER),
  respond,
  think: (job) => callPython("think", job),
  heapBytes: () => pyodide._module.HEAP8.length,
};

// Calls run one at a time: a request must not read what another has written but not yet stored.
addEventListener("message", ({ data: { id, name, value } }) => {
  queue = queue
    .then(() => CALLS[name](value))
    .then((result) => postMessage({ id, value: result }))
    .catch((error) => postMessage({ id, error: `${error}` }));
});
