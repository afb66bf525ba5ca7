"""The id of a match from a sheet. Stored matches have these ids, so they must never change."""

import datetime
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
        content = _content(first, first.date, match, 0)
        self._seen[content] += 1
        return id_from_content(*content, str(self._seen[content]))


def former_ids(rows: list[HandRow], match: Match) -> tuple[str, ...]:
    """Release 1.0 began a new match where a date was left out or changed, or a name mistyped.
    These are the ids that it would have given to such pieces."""
    if rows[0].is_exported:
        return ()
    ids = []
    for at, row in enumerate(rows[: len(match.hands)]):
        date = None if "players" in row.own and "date" not in row.own else row.date
        if "players" in row.own and (date, row.heading.spellings) != (
            rows[0].date,
            rows[0].heading.spellings,
        ):
            ids.append(id_from_content(*_content(row, date, match, at), "1"))
    return tuple(ids)


def _content(row: HandRow, date: datetime.date | None, match: Match, at: int) -> tuple[str, ...]:
    heading = row.heading
    content = (heading.label.lower(), *heading.spellings, str(date), heading.kind)
    return content if heading.label and date else (*content, _count(match, at))


def _count(match: Match, at: int) -> str:
    if not match.hands:
        return ""
    entry = match.hands[at].entry
    if isinstance(entry, Totals):
        return " ".join(map(str, entry.points))
    if isinstance(entry, Scores):  # There are too few ways to score one hand.
        return " ".join(entry_to_text(hand.entry) for hand in match.hands)
    return entry_to_text(entry)
