"""Making the phone's Python quick to start and small to download, once, when a site is built."""

import gzip
import hashlib
import io
import lzma
import shutil
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ...store.backups import keep_last
from ...store.files import write_atomically
from .npm import Files

STANDARD_LIBRARY = "python_stdlib.zip"
_SCRIPTS = ("compile.mjs", "precompiling.py")
_NODE_SECONDS = 1200
_BUILDS_KEPT = 3


class NotCompiledError(Exception):
    """Its argument is what Node.js said."""


def can_compile() -> bool:
    return bool(shutil.which("node"))


def archives(pyodide: Files, sources: dict[str, Files]) -> Files:
    """Compiling takes most of a minute, so the last few results are kept."""
    given = pyodide | {f"{name}.zip": _zip(files) for name, files in sources.items()}
    given |= {name: Path(__file__).with_name(name).read_bytes() for name in _SCRIPTS}
    if not can_compile():
        return _compressed({name: _unzip(given[name]) for name in given if name.endswith(".zip")})
    key = hashlib.sha256(b"".join([Path(__file__).read_bytes(), *given.values()])).hexdigest()
    folder = user_cache_path("jazz-scorekeeper", appauthor=False)
    with suppress(OSError, zipfile.BadZipFile):
        return _unzip((folder / f"{key}.zip").read_bytes())
    made = _compressed(_compiled(given))
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / f"{key}.zip", [_zip(made)])
        keep_last(sorted(folder.glob("*.zip"), key=lambda each: each.stat().st_mtime), _BUILDS_KEPT)
    return made


def _compiled(given: Files) -> dict[str, Files]:
    with TemporaryDirectory() as scratch:
        for name, content in given.items():
            Path(scratch, name).write_bytes(content)
        try:
            done = subprocess.run(
                ["node", _SCRIPTS[0]], cwd=scratch, capture_output=True, timeout=_NODE_SECONDS
            )
        except subprocess.TimeoutExpired as error:
            raise NotCompiledError(str(error)) from None
        if done.returncode:
            raise NotCompiledError(done.stderr.decode(errors="replace")[-2000:])
        return {
            file.name.removeprefix("made-"): _unzip(file.read_bytes())
            for file in sorted(Path(scratch).glob("made-*.zip"))
        }


def _compressed(zips: dict[str, Files]) -> Files:
    """Each as a whole, which gains a third. The browser unpacks what Python needs to boot, and
    Python the rest. A host might decode a `.gz` by itself, and its hash would then be wrong."""

    def compressed(name: str) -> tuple[str, bytes]:
        plain = _zip(zips[name])
        if name == STANDARD_LIBRARY:
            return "boot.bin", gzip.compress(plain, mtime=0)
        return name.replace(".zip", ".bin"), lzma.compress(plain)

    with ThreadPoolExecutor() as threads:
        return dict(threads.map(compressed, sorted(zips)))


def _zip(files: Files) -> bytes:
    """With no dates in it, so that the same files make the same build."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files, key=lambda name: (Path(name).suffix, name)):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return packed.getvalue()


def _unzip(packed: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
