"""An uploaded file, kept between its preview and its import."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from ..jazz.errors import NotFoundError
from .connection import file_error
from .files import write_whole

UPLOADS_KEPT = 3
_NAME = re.compile("[0-9a-f]{64}")


def keep(folder: Path, data: bytes) -> str:
    name = hashlib.sha256(data).hexdigest()
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        write_whole(folder / name, [data])
    except OSError as error:
        raise file_error(error, folder) from None
    with suppress(OSError):  # An old file that cannot be removed is no reason to refuse a new one.
        uploads = (file for file in folder.iterdir() if _NAME.fullmatch(file.name))
        for old in sorted(uploads, key=lambda file: file.stat().st_mtime)[:-UPLOADS_KEPT]:
            old.unlink()
    return name


def read(folder: Path, name: str) -> bytes:
    try:
        if _NAME.fullmatch(name) and (folder / name).is_file():
            return (folder / name).read_bytes()
    except OSError as error:
        raise file_error(error, folder) from None
    raise NotFoundError("upload_expired")
