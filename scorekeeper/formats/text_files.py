"""Turning a file's bytes into text, however it was saved."""

import codecs
import io
from collections.abc import Callable, Iterator

from ..jazz.errors import MalformedError
from .problems import FileRefusedError, Place, Problem

MAX_FILE_MEGABYTES = 50
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
MAX_LINE_LENGTH = 50_000
OLD_ENCODINGS = ("windows-1252", "mac-roman", "cp850")

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NAMES = {codecs.lookup(name).name: name for name in (*_UNICODE, *OLD_ENCODINGS)}

Progress = Callable[[float], None]
"""Is told the share of the work that is done."""


def encoding_of(data: bytes) -> str:
    import chardet  # Late, since keeping a score does not need it.

    refuse_large_file(len(data))
    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=_NAMES, compat_names=False
    )
    if found["encoding"] is None:
        raise MalformedError("not_text")
    return _NAMES[found["encoding"]]


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def lines_of(data: bytes, encoding: str) -> Iterator[str]:
    """Each with a line feed, whatever ended it. Little more than a line is held at a time."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding, "replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
        # Files that were joined end to end have a byte-order mark in the middle.
        bare = line.replace("\ufeff", "").rstrip("\x1a\0")
        if len(bare) > MAX_LINE_LENGTH:
            raise line_too_long(Place(number))
        if bare:
            yield bare


def line_too_long(place: Place) -> FileRefusedError:
    return FileRefusedError(
        [Problem(place, MalformedError("line_too_long", limit=MAX_LINE_LENGTH))]
    )


def refuse_large_file(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise MalformedError("file_too_large", limit=MAX_FILE_MEGABYTES)
