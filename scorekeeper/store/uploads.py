"""An uploaded file, kept beside the database between its preview and its import."""

import hashlib
import re
from pathlib import Path

from ..jazz.errors import NotFoundError
from .connection import StorageError

UPLOADS_KEPT = 3


def keep(database: Path, data: bytes) -> str:
    name, folder = hashlib.sha256(data).hexdigest(), _folder(database)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / name).write_bytes(data)
        for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-UPLOADS_KEPT]:
            old.unlink(missing_ok=True)
    except OSError:
        raise StorageError("disk_full") from None
    return name


def read(database: Path, name: str) -> bytes:
    file = _folder(database) / name
    if not re.fullmatch("[0-9a-f]{64}", name) or not file.is_file():
        raise NotFoundError("upload_expired")
    return file.read_bytes()


def _folder(database: Path) -> Path:
    return database.with_name(f"{database.name}-uploads")
