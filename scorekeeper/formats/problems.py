"""What is wrong with a file, line by line."""

from typing import NamedTuple

from ..jazz.errors import JazzError


class Problem(NamedTuple):
    line: int
    error: JazzError
    players: tuple[str, ...] | None = None


class FileRefusedError(JazzError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("file_refused")
        self.problems = sorted(problems, key=lambda problem: problem.line)
