// Starts Python with the app in it: from a snapshot of its memory if there is one, and else from
// the build's archives, which takes about twice as long.

// Python imports straight from "zipped". The packages in "unpacked" read their own data files, so
// that archive is extracted.
const ARCHIVES = ["zipped", "unpacked"];
const DECOMPRESS = `
import lzma, os, shutil
for name in ${JSON.stringify(ARCHIVES)}:
    with lzma.open(f"/lib/{name}.bin") as packed, open(f"/lib/{name}.zip", "wb") as plain:
        shutil.copyfileobj(packed, plain)
    os.remove(f"/lib/{name}.bin")
`;
const UNPACK = `
import gc, os, sys, zipfile
gc.disable()
zipfile.ZipFile("/lib/unpacked.zip").extractall("/app")
`;
const IMPORT = `
sys.dont_write_bytecode = True
sys.path[:0] = ["/app", "/lib/zipped.zip"]
from scorekeeper.hosts.browser import starting
`;
// Without a new seed, every start from one snapshot would draw the same random numbers.
const FINISH = `
os.remove("/lib/unpacked.zip")
gc.freeze()
gc.enable()
import random
random.seed()
`;

async function bytesOf(response) {
  return new Uint8Array(await (await response).arrayBuffer());
}

export async function startPython(settings, dataFolder) {
  const { runtime, build, cache, mayUseSnapshot } = settings;
  const snapshots = await caches.open(cache);
  if (!mayUseSnapshot) await snapshots.delete(`${build}snapshot`);
  const snapshot = await snapshots.match(`${build}snapshot`);
  let pyodide;
  if (snapshot) {
    const read = (name) => bytesOf(snapshots.match(`${build}${name}`));
    pyodide = await load(settings, snapshotOptions(bytesOf(snapshot), runtime), "zip", read);
    pyodide.runPython(UNPACK);
  } else pyodide = await fromArchives(settings, {}, "opened", dataFolder);
  pyodide.runPython(FINISH);
  return { pyodide, bridge: pyodide.globals.get("bridge"), isFromSnapshot: Boolean(snapshot) };
}

/**
 * Runs in a spare worker, so that the snapshot holds none of the player's data, and no request
 * waits.
 */
export async function saveSnapshot(settings, dataFolder) {
  const { build, cache } = settings;
  const pyodide = await fromArchives(settings, { _makeSnapshot: true }, "warmed_up", dataFolder);
  const snapshots = await caches.open(cache);
  // A snapshot holds no files, so the decompressed archives are cached beside it.
  for (const name of ARCHIVES) {
    await snapshots.put(
      `${build}${name}.zip`,
      new Response(pyodide.FS.readFile(`/lib/${name}.zip`)),
    );
  }
  await snapshots.put(`${build}snapshot`, new Response(pyodide.makeMemorySnapshot()));
}

async function fromArchives(settings, options, entryPoint, dataFolder) {
  const { build, assets, relay } = settings;
  const pyodide = await load(settings, options, "bin", (name) => bytesOf(fetch(build + name)));
  const args = [dataFolder, assets, relay].map((text) => JSON.stringify(text));
  pyodide.runPython(`${DECOMPRESS}${UNPACK}${IMPORT}bridge = starting.${entryPoint}(${args})`);
  return pyodide;
}

class CannotRunError extends Error {
  name = "CannotRunError";
}

/**
 * Rejects if Python's WebAssembly does not compile or has no room. Pyodide only logs that, and
 * `loadPyodide` then never settles (pyodide#6288).
 */
function instantiationFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parts) => {
      const instance = instantiateStreaming(...parts);
      // A TypeError means that the file could not be fetched.
      instance.catch((error) =>
        reject(error instanceof TypeError ? error : new CannotRunError(error)),
      );
      return instance;
    };
  });
}

async function load({ runtime, build, maxTouchPoints }, options, extension, read) {
  if (!globalThis.WebAssembly) throw new CannotRunError("No WebAssembly");
  // Pyodide uses maxTouchPoints to tell an iPad from a Mac, and so avoid a crash in WebKit. A
  // worker's navigator lacks the property.
  navigator.maxTouchPoints ??= maxTouchPoints;
  const archives = ARCHIVES.map(async (name) => [name, await read(`${name}.${extension}`)]);
  const [{ loadPyodide }, stdLibURL] = await Promise.all([
    import(`${runtime}pyodide.mjs`),
    gunzipToObjectUrl(`${build}boot.bin`),
  ]);
  const pyodide = await Promise.race([
    instantiationFailure(),
    loadPyodide({ indexURL: runtime, stdLibURL, ...options }),
  ]);
  URL.revokeObjectURL(stdLibURL);
  for (const [name, bytes] of await Promise.all(archives)) {
    pyodide.FS.writeFile(`/lib/${name}.${extension}`, bytes, { canOwn: true });
  }
  return pyodide;
}

async function gunzipToObjectUrl(url) {
  const plain = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
  return URL.createObjectURL(new Blob([await bytesOf(new Response(plain))]));
}

/** Pyodide copies a snapshot into its memory without first making room for it. */
function snapshotOptions(snapshot, runtime) {
  const loaded = import(`${runtime}pyodide.asm.mjs`);
  async function createPyodideModule(settings) {
    const module = await (await loaded).default(settings);
    const { length } = await snapshot;
    if (length > module.HEAP8.length) module.growMemory(length);
    return module;
  }
  return { _loadSnapshot: snapshot, createPyodideModule };
}
