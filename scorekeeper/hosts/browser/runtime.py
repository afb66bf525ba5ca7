"""Pyodide, the Python that runs in the browser: one version, fetched when a site is built."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

# 314.0.8 lacks a guard against a WebKit crash on iOS 18. The snapshot options are private, too.
VERSION = "314.0.7"
PACKAGE = f"pyodide@{VERSION}"

_SHA256 = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}
_NPM_SECONDS = 600


class NoNpmError(Exception):
    """There is nothing to fetch Pyodide with."""


class NotFetchedError(Exception):
    """Holds what npm said."""


class WrongRuntimeError(Exception):
    """Holds the name of a file that is missing, or is not the pinned one."""


def from_folder(folder: Path) -> dict[str, bytes]:
    files = (folder / name for name in _SHA256)
    return _checked({file.name: file.read_bytes() for file in files if file.is_file()})


def from_npm() -> dict[str, bytes]:
    """npm keeps a copy, so only the first build needs a network."""
    if not (npm := shutil.which("npm")):
        raise NoNpmError
    command = [npm, "pack", PACKAGE, "--prefer-offline", "--ignore-scripts", "--loglevel=error"]
    with TemporaryDirectory() as folder:
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS)
            if done.returncode:
                raise NotFetchedError(done.stderr.decode(errors="replace").strip())
            return _checked(_unpacked(Path(folder, f"pyodide-{VERSION}.tgz")))
        except (subprocess.TimeoutExpired, tarfile.TarError, EOFError) as error:
            raise NotFetchedError(str(error)) from None


def _unpacked(package: Path) -> dict[str, bytes]:
    files = {}
    with tarfile.open(package) as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in _SHA256 and (file := archive.extractfile(member)):
                files[name] = file.read()
    return files


def _checked(files: dict[str, bytes]) -> dict[str, bytes]:
    for name, digest in _SHA256.items():
        if hashlib.sha256(files.get(name, b"")).hexdigest() != digest:
            raise WrongRuntimeError(name)
    return files
