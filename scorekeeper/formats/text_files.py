"""Turning a file's bytes into lines of text, however it was saved."""

import codecs
import io
from collections.abc import Iterator
from typing import NamedTuple

from ..jazz.errors import MalformedError
from .encodings import WINDOWS
from .problems import FileRefusedError, Place, Problem

MAX_FILE_MEGABYTES = 50
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
MAX_LINE_LENGTH = 50_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252").encode()
# Windows keeps the five bytes that it has no letter for as control codes.
_AS_WINDOWS_BYTES = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(128, 160)
}
_PIECE_SIZE = 1 << 20


class TextFile(NamedTuple):
    data: bytes
    encoding: str | None
    """None for a file that is not Unicode, and so does not say."""

    def lines(self) -> Iterator[str]:
        """Each with a line feed, whatever ended it. Little more than a line is held at a time."""
        text = io.TextIOWrapper(io.BytesIO(self.data), self.encoding or WINDOWS, "replace")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
            # Files joined end to end have a mark in the middle; DOS editors end with Ctrl-Z.
            bare = line.replace("\ufeff", "").rstrip("\x1a\0")
            if "\0" in bare:
                raise MalformedError("not_text")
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


def open_text(data: bytes) -> TextFile:
    refuse_large_file(len(data))
    if data.removeprefix(codecs.BOM_UTF8).startswith(_MISREAD_MARK):
        # A UTF-8 file that was opened as Windows-1252 and saved again.
        misread = data.decode("utf-8-sig", "replace")
        data = misread.translate(_AS_WINDOWS_BYTES).encode("latin-1", "replace")
    if encoding := _stated_encoding(data):
        if not _decodes(data, encoding):
            raise MalformedError("not_text")
        return TextFile(data, encoding)
    return TextFile(data, "utf-8" if _decodes(data, "utf-8") else None)


def decode(data: bytes) -> str:
    """All at once, for a file that is not made of lines."""
    text = open_text(data)
    return text.data.decode(text.encoding or WINDOWS, "replace").removeprefix("\ufeff")


def _stated_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return None


def _decodes(data: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(data), _PIECE_SIZE):
            decoder.decode(data[start : start + _PIECE_SIZE], start + _PIECE_SIZE >= len(data))
    except UnicodeError:
        return False
    return True
