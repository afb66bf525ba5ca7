"""The id of a match from a sheet. Stored matches have these ids, so they must never change."""

from collections import Counter

from ..formats.entries import entry_to_text
from ..formats.ids import id_from_content
from ..jazz.entries import Scores, Totals
from ..jazz.match import Match
from .rows import HandRow


class Ids:
    """An id is made from as little as possible, so that it stays the same as a sheet grows."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, ...]] = Counter()

    def of(self, first: HandRow, match: Match) -> str:
        if first.is_exported:
            return first.heading.label.lower()
        heading = first.heading
        content: tuple[str, ...] = (
            heading.label.lower(),
            *heading.spellings,
            str(first.date),
            heading.kind,
        )
        content += () if heading.label and first.date else (_first_count(match),)
        self._seen[content] += 1
        return id_from_content(*content, str(self._seen[content]))


def _first_count(match: Match) -> str:
    if not match.hands:
        return ""
    entry = match.hands[0].entry
    if isinstance(entry, Totals):
        return " ".join(map(str, entry.points))
    if isinstance(entry, Scores):  # There are too few ways to score one hand.
        return " ".join(entry_to_text(hand.entry) for hand in match.hands)
    return entry_to_text(entry)
