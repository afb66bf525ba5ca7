"""What is wrong with a file, or was guessed in it, line by line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..jazz.errors import JazzError


class Place(NamedTuple):
    line: int
    sheet: str = ""
    """Named only in a workbook that has several."""
    column: int = 0
    """Counted from 1, where a hand is a column."""

    def __str__(self) -> str:
        sheet, column = self.sheet and f"{self.sheet}!", f".{self.column}" if self.column else ""
        return f"{sheet}{self.line}{column}"


class Problem(NamedTuple):
    place: Place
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
    place: Place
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
