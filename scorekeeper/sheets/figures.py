"""Whether figures are those of each hand or running totals. The sums tell which."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from ..jazz.cards import NO_TRUMP, pack_points
from ..jazz.errors import MalformedError
from ..jazz.rules import JAZZ, MOST_HANDS, SWISS
from ..jazz.scoring import BARE_VERDICTS
from ..jazz.seats import SEATS
from .findings import Findings
from .grids import is_figure, whole_number
from .rows import Figures, HandRow

Key = TypeVar("Key")
Column = Sequence[str]

NO_TRUMP_SUM = pack_points(NO_TRUMP, JAZZ)
LARGEST_SUM = pack_points(None, SWISS)
_PACK_SUMS = {
    pack_points(trump, JAZZ) + bonus
    for trump in (None, NO_TRUMP)
    for bonus in (0, SWISS.last_trick)
}
_MOST_IN_DOUBT = 6
_SCORES = {tuple(sorted(filter(None, scores))) for scores in BARE_VERDICTS}


def stated(figures: Figures) -> list[int]:
    return [figure for figure in figures if figure is not None]


@lru_cache(maxsize=1024)
def are_scores(figures: Figures) -> bool:
    return len(stated(figures)) >= len(SEATS) and tuple(sorted(filter(None, figures))) in _SCORES


@lru_cache(maxsize=1024)
def are_points(figures: Figures) -> bool:
    """Of two figures, the third is the rest."""
    counts = stated(figures)
    if len(counts) < len(SEATS) - 1 or min(counts) < 0:
        return False
    return sum(counts) <= LARGEST_SUM if len(counts) < len(SEATS) else sum(counts) in _PACK_SUMS


def is_a_hand(figures: Figures) -> bool:
    return are_points(figures) or are_scores(figures)


def completing(players: Sequence[Column], others: Mapping[Key, Column]) -> tuple[Key, ...]:
    """Those of `others` without which the players' figures are not whole hands, and with which they
    are. So the figures show that a column titled Sum or Dealer is a player's."""
    keys = [key for key, column in others.items() if any(map(is_figure, column))][:_MOST_IN_DOUBT]
    for count in range(len(SEATS) + 1) if keys else ():
        for chosen in combinations(keys, count):
            columns = [*players, *map(others.__getitem__, chosen)]
            rows = [tuple(map(whole_number, cells)) for cells in zip(*columns, strict=True)]
            if rows and 2 * min(_misfits(rows), _misfits(steps(rows))) < len(rows):
                return chosen
    return ()


def while_they_add_up(rows: Iterable[HandRow], findings: Findings) -> Iterator[HandRow]:
    """Refuses a file of unrelated figures early. Single rows are checked later."""
    misfits, before = 0, 0
    for row in rows:
        total = sum(stated(row.figures))
        has_blank = None in row.figures and len(stated(row.figures)) > 1
        may_fit = not total or has_blank or {total, total - before} & _PACK_SUMS
        misfits, before = 0 if may_fit else misfits + 1, total
        if misfits > MOST_HANDS:
            text = ", ".join(map(str, stated(row.figures)))
            findings.refuse(row.place, MalformedError("not_a_hand", text=text))
        yield row


def steps(totals: Sequence[Figures], start: Figures = ()) -> list[Figures]:
    """What each hand added. A blank is someone who sat out, and whose total stands."""
    standing = [figure or 0 for figure in start] or [0] * max(map(len, totals))
    added = []
    for figures in totals:
        pairs = list(zip(figures, standing, strict=False))
        added.append(tuple(None if new is None else new - old for new, old in pairs))
        standing = [old if new is None else new for new, old in pairs] or standing
    return added


class Readings(NamedTuple):
    """The figures of each hand, by the readings that fit the sums best."""

    each: list[Figures] | None
    running: list[Figures] | None

    @classmethod
    def of(cls, rows: Sequence[HandRow], earlier: Sequence[HandRow]) -> "Readings":
        """Totals may run on from the `earlier` match."""
        each = _with_third_score([row.figures for row in rows])
        is_titled_total = not any(row.points or row.scores for row in rows)
        if (rows[0].is_exported and not is_titled_total) or any(row.cards for row in rows):
            return cls(each, None)
        starts: list[Figures] = [()]
        if earlier and earlier[-1].heading.keys == rows[0].heading.keys:
            starts.append(earlier[-1].figures)
        running = min((steps(each, start) for start in starts), key=_misfits)
        misfits = sum(not is_a_hand(figures) for figures in each) - _misfits(running)
        if misfits or each == running:
            return cls(None, running) if misfits > 0 else cls(each, None)
        if is_titled_total:
            return cls(None, running)
        is_open = all(row.points and are_scores(row.points) for row in rows)
        return cls(each, running if is_open else None)

    def shows_scores(self) -> bool:
        return (
            self.running is None
            and len(self.each or ()) > 1
            and all(map(are_scores, self.each or ()))
        )


def _with_third_score(hands: list[Figures]) -> list[Figures]:
    """Scores add up to zero, and so fill an empty column. No pile has 1 point, or fewer than 0."""
    has_empty_column = all(len(each) == len(SEATS) == len(stated(each)) + 1 for each in hands)
    if not has_empty_column or not any(n == 1 or n < 0 for each in hands for n in stated(each)):
        return hands
    return [tuple(-sum(stated(each)) if n is None else n for n in each) for each in hands]


def _misfits(hands: list[Figures]) -> int:
    return sum(len(stated(each)) < len(SEATS) or not is_a_hand(each) for each in hands)


def figures_of(groups: list[list[HandRow]], findings: Findings) -> list[list[Figures]]:
    """For each match of one sheet, the points or the scores of each hand."""
    readings = [Readings.of(rows, earlier) for earlier, rows in pairwise([[], *groups])]
    shown = {"totals" for each in readings if each.each is None}
    shown |= {"scores" for each in readings if each.shows_scores()}
    guess = shown.pop() if len(shown) == 1 else None
    chosen = []
    for rows, (each, running) in zip(groups, readings, strict=True):
        place = rows[0].place
        if each and running:
            ends = {"scores": [sum(stated(seat)) for seat in zip(*each, strict=True)]}
            ends["totals"] = [sum(stated(seat)) for seat in zip(*running, strict=True)]
            answer = findings.choose(place, "figures", "scores_or_totals", guess=guess, ends=ends)
            each = each if answer == "scores" else None
        elif running:
            findings.note_once(place, "read_as_totals")
        if each and (row := next((r for r in rows if r.points and are_scores(r.points)), None)):
            findings.note_once(row.place, "read_as_scores")
        chosen.append(each or running or [])
    return chosen
