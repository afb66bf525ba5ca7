"""What the site carries from npm. It is fetched when a site is built, and never committed."""

from dataclasses import dataclass
from pathlib import Path

from .npm import Files, Package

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
