"""What the site carries from npm: pinned packages, fetched at build time and checked by hash."""

import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_NPM_OPTIONS = ("--prefer-offline", "--ignore-scripts", "--loglevel=error")
_NPM_SECONDS = 600

Files = dict[str, bytes]


class NoNpmError(Exception):
    """There is nothing to fetch a package with."""


class NotFetchedError(Exception):
    def __init__(self, package: "Package", said: str) -> None:
        self.package, self.said = package, said


class WrongFileError(Exception):
    """A file is missing, or is not the pinned one."""

    def __init__(self, package: "Package", file: str, folder: Path | None) -> None:
        self.package, self.file, self.folder = package, file, folder


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: Mapping[str, str]
    """By the name of each file that is used."""

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"

    def read(self, folder: Path) -> Files:
        files = (folder / name for name in self.sha256)
        return self._checked({it.name: it.read_bytes() for it in files if it.is_file()}, folder)

    def fetch(self) -> Files:
        """npm keeps a copy, so only the first time needs a network."""
        if not (npm := shutil.which("npm")):
            raise NoNpmError
        command = [npm, "pack", str(self), *_NPM_OPTIONS]
        with TemporaryDirectory() as folder:
            try:
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS
                )
                if done.returncode:
                    raise NotFetchedError(self, done.stderr.decode(errors="replace").strip())
                files = self._unpacked(Path(folder, f"{self.name}-{self.version}.tgz"))
            except (subprocess.TimeoutExpired, tarfile.TarError, EOFError, OSError) as error:
                raise NotFetchedError(self, str(error)) from None
        return self._checked(files, None)

    def _unpacked(self, tarball: Path) -> Files:
        files = {}
        with tarfile.open(tarball) as archive:
            for member in archive:
                name = member.name.removeprefix("package/")
                if name in self.sha256 and (file := archive.extractfile(member)):
                    files[name] = file.read()
        return files

    def _checked(self, files: Files, folder: Path | None) -> Files:
        """In the pinned order, so that a copy and npm make the same build."""
        for name, digest in self.sha256.items():
            if hashlib.sha256(files.get(name, b"")).hexdigest() != digest:
                raise WrongFileError(self, name, folder)
        return {name: files[name] for name in self.sha256}


# 314.0.8 lacks a guard against a WebKit crash on iOS 18. The snapshot options are private, too.
PYODIDE = Package(
    "pyodide",
    "314.0.7",
    {
        "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
        "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
        "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
        "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
    },
)
QR_READER = Package(
    "qr",
    "0.7.2",
    {
        "decode.js": "9d7c0bb9a53cf58db5499b437a92512847d560d2ac20eebfb17b1e3820552f29",
        "index.js": "3e3d38c37ecc5691b1edcc5b0dd6882b78280dc7f2130168bd7df074d1b21e47",
        "LICENSE-MIT": "07a9f887e9215644439b808628b09f8eece932d79130ff563f958f3a1783e684",
    },
)


@dataclass(frozen=True)
class Runtime:
    pyodide: Files
    qr_reader: Files
    """Empty if there is none. The site then offers no camera."""


def from_npm() -> Runtime:
    return Runtime(PYODIDE.fetch(), QR_READER.fetch())


def from_folder(folder: Path) -> Runtime:
    """Fetches nothing. The reader is beside Pyodide, as `npm install` leaves the two."""
    reader = folder.resolve().parent / QR_READER.name
    return Runtime(PYODIDE.read(folder), QR_READER.read(reader) if reader.is_dir() else {})
