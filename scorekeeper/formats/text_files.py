"""A file's bytes as lines of text, and what is wrong with a file, line by line."""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ..jazz.errors import JazzError, MalformedError


class Location(NamedTuple):
    line: int
    sheet: str = ""
    """Named only in a workbook that has several."""
    column: int = 0
    """Counted from 1, where a hand is a column."""

    def __str__(self) -> str:
        sheet, column = self.sheet and f"{self.sheet}!", f".{self.column}" if self.column else ""
        return f"{sheet}{self.line}{column}"


class Problem(NamedTuple):
    place: Location
    error: JazzError
    players: Sequence[str] | None = None


class Choice(NamedTuple):
    """The ways in which something could be read."""

    topic: str
    key: str
    """What an answer to just this one is filed under."""
    answers: tuple[str, ...]
    taken: str | None
    """None while the player has yet to say."""


class Note(NamedTuple):
    place: Location
    code: str
    facts: dict[str, Any]
    choice: Choice | None = None


class FileRefusedError(JazzError):
    def __init__(
        self, problems: list[Problem], questions: Sequence[Note] = (), *, is_cut_short: bool = False
    ) -> None:
        super().__init__("file_refused")
        self.problems = sorted(problems, key=lambda each: (each.place.sheet, each.place))
        self.questions = questions
        self.is_cut_short = is_cut_short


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
            raise line_too_long(Location(number))
        if bare:
            yield bare


def line_too_long(place: Location) -> FileRefusedError:
    return FileRefusedError(
        [Problem(place, MalformedError("line_too_long", limit=MAX_LINE_LENGTH))]
    )


def refuse_large_file(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise MalformedError("file_too_large", limit=MAX_FILE_MEGABYTES)
