"""An uploaded file, kept between its preview and its import."""

import hashlib
import re
from pathlib import Path

from ..jazz.errors import NotFoundError
from .connection import StorageError
from .files import write_whole

UPLOADS_KEPT = 3


def keep(folder: Path, data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        write_whole(folder / name, [data])
        for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-UPLOADS_KEPT]:
            old.unlink(missing_ok=True)
    except OSError:
        raise StorageError("disk_full") from None
    return name


def read(folder: Path, name: str) -> bytes:
    file = folder / name
    if not re.fullmatch("[0-9a-f]{64}", name) or not file.is_file():
        raise NotFoundError("upload_expired")
    return file.read_bytes()
