// Starts Python with the app in it: from a snapshot of its memory if there is one, and else from
// the source, which takes many times as long and leaves a snapshot for the next start.

const UNPACK = `
import sys, zipfile
zipfile.ZipFile("/tmp/unpacked.zip").extractall("/app")
`;
const WARM_UP = `
import functools, zipimport
# zipimport compiles each module twice in a row, the first time only to learn its file's name.
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
sys.dont_write_bytecode = True
sys.path[:0] = ["/app", "/lib/zipped.zip"]
from scorekeeper.hosts.browser.starting import warmed_up
`;
// Without this, every start from one snapshot would draw the same random numbers.
const RESEED = "import random; random.seed()";

async function bytesOf(response) {
  return new Uint8Array(await (await response).arrayBuffer());
}

export async function startPython(settings, dataFolder) {
  const { runtime, build, assets, relay, cache, mayUseSnapshot } = settings;
  const snapshots = await caches.open(cache);
  const key = `${build}snapshot`;
  if (!mayUseSnapshot) await snapshots.delete(key);
  const kept = await snapshots.match(key);
  const archives = ["zipped.zip", "unpacked.zip"].map((name) => bytesOf(fetch(build + name)));
  const options = kept ? restoring(bytesOf(kept), runtime) : { _makeSnapshot: mayUseSnapshot };
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: runtime, ...options });

  // A snapshot holds no files.
  const [zipped, unpacked] = await Promise.all(archives);
  pyodide.FS.writeFile("/lib/zipped.zip", zipped, { canOwn: true });
  pyodide.FS.writeFile("/tmp/unpacked.zip", unpacked, { canOwn: true });
  pyodide.runPython(UNPACK);
  if (!kept) {
    const given = [dataFolder, assets, relay].map((text) => JSON.stringify(text));
    pyodide.runPython(`${WARM_UP}\nbridge = warmed_up(${given})`);
    if (mayUseSnapshot) await keepSnapshot(pyodide, snapshots, key);
  }
  pyodide.runPython(RESEED);
  return { pyodide, bridge: pyodide.globals.get("bridge"), isFromSnapshot: Boolean(kept) };
}

/** Pyodide copies a snapshot into its memory without first making room for it. */
function restoring(snapshot, runtime) {
  const loaded = import(`${runtime}pyodide.asm.mjs`);
  async function createPyodideModule(settings) {
    const module = await (await loaded).default(settings);
    const { length } = await snapshot;
    if (length > module.HEAP8.length) module.growMemory(length);
    return module;
  }
  return { _loadSnapshot: snapshot, createPyodideModule };
}

async function keepSnapshot(pyodide, snapshots, key) {
  try {
    await snapshots.put(key, new Response(pyodide.makeMemorySnapshot()));
  } catch (error) {
    console.warn("No snapshot was kept, so the next start is slow too.", error);
  }
}
