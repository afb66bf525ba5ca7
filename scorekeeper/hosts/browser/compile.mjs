// Run by Node.js, in a folder that holds Pyodide, the app, and `precompiling.py`.

const { loadPyodide } = await import("./pyodide.mjs");

// The same files must give the same build. Columns in tracebacks would add a third to its size.
const env = { HOME: "/home/pyodide", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONOPTIMIZE: "2" };
try {
  const pyodide = await loadPyodide({ env });
  pyodide.FS.mkdir("/build");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: "." }, "/build");
  pyodide.runPython(pyodide.FS.readFile("/build/precompiling.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
