"""What reading a sheet has found: problems, guesses, and questions for the player."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..formats.dates import parse_date
from ..formats.notation import excerpt
from ..formats.text_files import OLD_ENCODINGS, Choice, FileRefusedError, Location, Note, Problem
from ..jazz.errors import JazzError, MalformedError

MAX_PROBLEMS = 40
MAX_NOTES_OF_A_KIND = 40

# For each topic, the answers that a player can give.
ANSWERS = {
    "encoding": OLD_ENCODINGS,
    "dates": ("day-first", "month-first"),
    "figures": ("scores", "totals"),
    "counting": ("last-trick", "swiss"),
    "names": ("same-player", "two-players"),
    "letters": ("keep",),
    "empty-row": ("two-matches", "one-match"),
    "midnight": ("one-match", "two-matches"),
    "extra-rows": ("new-match", "same-match", "drop-repeats"),
    "last-row": ("sum", "hand"),
    "zero-points": ("no-trick", "one-trick"),
    "zero-rows": ("unplayed", "played"),
    "no-figures": ("sat-out", "absent"),
    "dealer": ("as-written", "first-only"),
    "stored": ("update", "add"),
    "date": (),  # Any date.
}

Answers = Mapping[str, str]
"""By topic for the whole file, or by `topic@place` for one line."""


def parse_answers(settings: Sequence[str]) -> dict[str, str]:
    """Each is `topic=answer` or `topic@place=answer`."""
    answers = {}
    for setting in settings:
        key, _, answer = setting.rpartition("=")
        topic = key.partition("@")[0]
        if topic not in ANSWERS:
            raise MalformedError("unknown_topic", text=excerpt(setting), allowed=", ".join(ANSWERS))
        if topic == "date":
            key, answer = topic, parse_date(answer).isoformat()
        elif answer not in ANSWERS[topic]:
            allowed = ", ".join(ANSWERS[topic])
            raise MalformedError(
                "unknown_choice", column=topic, text=excerpt(answer), allowed=allowed
            )
        answers[key] = answer
    return answers


class Findings:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.problems: list[Problem] = []
        self.questions: list[Note] = []
        self.notes: list[Note] = []
        self.left_out = 0
        """Notes beyond the most that are kept of their kind."""
        self._counts: Counter[tuple[str, bool]] = Counter()
        self._said: set[tuple[str, str]] = set()

    def refuse(
        self, place: Location, error: JazzError, players: Sequence[str] | None = None
    ) -> None:
        self.problems.append(Problem(place, error.with_traceback(None), players))
        if len(self.problems) >= MAX_PROBLEMS:
            raise FileRefusedError(self.problems, is_cut_short=True)

    def note(self, place: Location, code: str, /, **facts: Any) -> None:
        self._keep(Note(place, code, facts))

    def note_once(self, place: Location, code: str, /, **facts: Any) -> None:
        """For what holds of a whole sheet."""
        if self._is_first(place, code):
            self.note(place, code, **facts)

    def choose(
        self,
        place: Location,
        topic: str,
        code: str,
        /,
        *,
        guess: str | None = None,
        among: tuple[str, ...] = (),
        once: bool = False,
        **facts: Any,
    ) -> str:
        """The player's answer, or else the guess. With neither it becomes a question, and reading
        goes on with the first answer, so that all questions can be asked together."""
        key = topic if once else f"{topic}@{place}"
        offered = among or ANSWERS[topic]
        given = self.answers.get(key) or self.answers.get(topic)
        taken = given if given in offered else guess
        if not once or self._is_first(place, code):
            self._keep(Note(place, code, facts, Choice(topic, key, offered, taken)))
        return taken or offered[0]

    def ask_date(self, place: Location, code: str) -> datetime.date | None:
        """One for the whole file."""
        if given := self.answers.get("date"):
            return datetime.date.fromisoformat(given)
        self._keep(Note(place, code, {}, Choice("date", "date", (), None)))
        return None

    def require_none_open(self) -> None:
        if self.problems or self.questions:
            raise FileRefusedError(self.problems, self.questions)

    def _is_first(self, place: Location, code: str) -> bool:
        is_first = (place.sheet, code) not in self._said
        self._said.add((place.sheet, code))
        return is_first

    def _keep(self, note: Note) -> None:
        is_question = note.choice is not None and note.choice.taken is None
        self._counts[note.code, is_question] += 1
        if self._counts[note.code, is_question] <= MAX_NOTES_OF_A_KIND:
            (self.questions if is_question else self.notes).append(note)
        else:
            self.left_out += 1
