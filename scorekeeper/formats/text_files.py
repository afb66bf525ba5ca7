"""Turning a file's bytes into text, however it was saved."""

import codecs

from ..jazz.errors import MalformedError

MAX_FILE_MEGABYTES = 50
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252")


def refuse_large_file(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise MalformedError("file_too_large", limit=MAX_FILE_MEGABYTES)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with every kind of line end made a line feed."""
    refuse_large_file(len(data))
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if text.startswith(_MISREAD_MARK):
            return decode(_as_first_written(text))
        # Files joined end to end have a mark in the middle; DOS editors end with Ctrl-Z.
        text = text.replace("\ufeff", "").rstrip("\x1a\0")
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise MalformedError("not_text")


def _as_first_written(text: str) -> bytes:
    """The bytes of a UTF-8 file that was opened as Windows-1252 and saved again."""
    return b"".join(
        letter.encode("latin-1" if letter < "\u0100" else "cp1252", "replace") for letter in text
    )


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return ("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252"
