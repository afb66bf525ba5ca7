"""Files beside the database: writing one whole or not at all, and keeping an upload."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..jazz.errors import ConflictError, NotFoundError
from .connection import file_error

_COMPANIONS = ("-wal", "-shm", "-journal")
_DATABASE_START = b"SQLite format 3\0"
_LOG_STARTS = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


@contextmanager
def atomic_file(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file to fill. It gets the target's name only when it is whole and on disk."""
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(target: Path, pieces: Iterable[bytes]) -> None:
    if target.exists() and not target.is_file():  # A pipe or a device cannot be replaced.
        with target.open("wb") as file:
            file.writelines(pieces)
        return
    target = target.resolve()
    with atomic_file(target) as partial, partial.open("wb") as file:
        if target.exists():
            shutil.copymode(target, partial)
        file.writelines(pieces)


def refuse_database(target: Path, live: Path) -> None:
    """Refuses any database, and the files that SQLite keeps beside one."""
    real = target.resolve()
    owners = [real.with_name(real.name[: -len(end)]) for end in _COMPANIONS if _ends(real, end)]
    # The live files are told by name: closing a handle on one would drop this process's locks.
    own = [Path(f"{live.resolve()}{end}") for end in ("", *_COMPANIONS)]
    if any(_is_same(real, each) for each in own) or any(map(_is_database, (real, *owners))):
        raise ConflictError("would_overwrite_database", path=str(target))


def _ends(path: Path, end: str) -> bool:
    return path.name.lower().endswith(end) and len(path.name) > len(end)


def _is_same(first: Path, second: Path) -> bool:
    return first == second or (first.exists() and second.exists() and first.samefile(second))


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_DATABASE_START)).startswith((_DATABASE_START, *_LOG_STARTS))


UPLOADS_KEPT = 3
_UPLOAD_NAME = re.compile("[0-9a-f]{64}")


def save_upload(folder: Path, data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        write_atomically(folder / name, [data])
    except OSError as error:
        raise file_error(error, folder) from None
    with suppress(OSError):  # An old file that cannot be removed is no reason to refuse a new one.
        uploads = (file for file in folder.iterdir() if _UPLOAD_NAME.fullmatch(file.name))
        for old in sorted(uploads, key=lambda file: file.stat().st_mtime)[:-UPLOADS_KEPT]:
            old.unlink()
    return name


def read_upload(folder: Path, name: str) -> bytes:
    try:
        if _UPLOAD_NAME.fullmatch(name) and (folder / name).is_file():
            return (folder / name).read_bytes()
    except OSError as error:
        raise file_error(error, folder) from None
    raise NotFoundError("upload_expired")
