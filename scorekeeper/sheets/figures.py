"""What a sheet's figures are: those of each hand, running totals, or a row of sums."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, zip_longest
from typing import NamedTuple, TypeVar

from ..jazz.cards import NO_TRUMP, pack_points
from ..jazz.errors import MalformedError
from ..jazz.rules import JAZZ, MAX_HANDS, SWISS
from ..jazz.scoring import BARE_VERDICTS, judge
from ..jazz.seats import SEATS, trio
from .findings import Findings
from .grids import is_figure, whole_number
from .rows import Break, Figures, HandRow

Key = TypeVar("Key")
Column = Sequence[str]

NO_TRUMP_SUM = pack_points(NO_TRUMP, JAZZ)
MAX_SUM = pack_points(None, SWISS)
_PACK_SUMS = {
    pack_points(trump, JAZZ) + bonus
    for trump in (None, NO_TRUMP)
    for bonus in (0, SWISS.last_trick)
}
_MAX_IN_DOUBT = 6
_SCORES = {tuple(sorted(filter(None, scores))) for scores in BARE_VERDICTS}


def filled_in(figures: Figures) -> list[int]:
    return [figure for figure in figures if figure is not None]


@lru_cache(maxsize=1024)
def are_scores(figures: Figures) -> bool:
    return len(filled_in(figures)) >= len(SEATS) and tuple(sorted(filter(None, figures))) in _SCORES


@lru_cache(maxsize=1024)
def are_points(figures: Figures) -> bool:
    """Of two figures, the third is the rest."""
    counts = filled_in(figures)
    if len(counts) < len(SEATS) - 1 or min(counts) < 0:
        return False
    return sum(counts) <= MAX_SUM if len(counts) < len(SEATS) else sum(counts) in _PACK_SUMS


def is_a_hand(figures: Figures) -> bool:
    return are_points(figures) or are_scores(figures)


def columns_that_complete(
    players: Sequence[Column], others: Mapping[Key, Column]
) -> tuple[Key, ...]:
    """Those of `others` without which the players' figures are not whole hands, and with which they
    are. So the figures show that a column titled Sum or Dealer is a player's."""
    keys = [key for key, column in others.items() if any(map(is_figure, column))][:_MAX_IN_DOUBT]
    for count in range(len(SEATS) + 1) if keys else ():
        for chosen in combinations(keys, count):
            columns = [*players, *map(others.__getitem__, chosen)]
            rows = [tuple(map(whole_number, cells)) for cells in zip(*columns, strict=True)]
            if rows and 2 * min(_misfits(rows), _misfits(differences(rows))) < len(rows):
                return chosen
    return ()


def refusing_unrelated(rows: Iterable[HandRow], findings: Findings) -> Iterator[HandRow]:
    """Refuses a file of unrelated figures early. Single rows are checked later."""
    misfits, before = 0, 0
    for row in rows:
        total = sum(filled_in(row.figures))
        has_blank = None in row.figures and len(filled_in(row.figures)) > 1
        may_fit = not total or has_blank or {total, total - before} & _PACK_SUMS
        misfits, before = 0 if may_fit else misfits + 1, total
        if misfits > MAX_HANDS:
            text = ", ".join(map(str, filled_in(row.figures)))
            findings.refuse(row.place, MalformedError("not_a_hand", text=text))
        yield row


def differences(totals: Sequence[Figures], start: Figures = ()) -> list[Figures]:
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
        running = min((differences(each, start) for start in starts), key=_misfits)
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
    has_empty_column = all(len(each) == len(SEATS) == len(filled_in(each)) + 1 for each in hands)
    if not has_empty_column or not any(n == 1 or n < 0 for each in hands for n in filled_in(each)):
        return hands
    return [tuple(-sum(filled_in(each)) if n is None else n for n in each) for each in hands]


def _misfits(hands: list[Figures]) -> int:
    return sum(len(filled_in(each)) < len(SEATS) or not is_a_hand(each) for each in hands)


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
            ends = {"scores": [sum(filled_in(seat)) for seat in zip(*each, strict=True)]}
            ends["totals"] = [sum(filled_in(seat)) for seat in zip(*running, strict=True)]
            answer = findings.choose(place, "figures", "scores_or_totals", guess=guess, ends=ends)
            each = each if answer == "scores" else None
        elif running:
            findings.note_once(place, "read_as_totals")
        if each and (row := next((r for r in rows if r.points and are_scores(r.points)), None)):
            findings.note_once(row.place, "read_as_scores")
        chosen.append(each or running or [])
    return chosen


_MAX_ROWS_SUMMED = 2000


def without_sums(rows: list[HandRow], findings: Findings) -> list[HandRow]:
    kept: list[HandRow] = []
    start = 0  # Of the stretch of rows that a sum would add up.
    for row, following in zip_longest(rows, rows[1:]):
        is_last = following is None or _begins_stretch(following, row)
        if row.says_sum:
            _check_sum(row, kept, start, findings)
        elif not (kept and _is_unmarked_sum(row, kept, start, is_last, findings)):
            if kept and _begins_stretch(row, kept[-1]):
                start = len(kept)
            kept.append(row)
            continue
        if following:
            following.after = Break.FIRM
    return kept


def _begins_stretch(row: HandRow, above: HandRow) -> bool:
    is_new_date = row.date != above.date and row.number is None
    return bool(row.after) or row.number == 1 or row.heading != above.heading or is_new_date


def _check_sum(row: HandRow, kept: list[HandRow], start: int, findings: Findings) -> None:
    written = _filled(row.figures)
    sums = list(_sums(kept, start, len(written)))
    if sums and written and written not in sums and all(is_a_hand(r.figures) for r in kept[start:]):
        is_running = written == _filled(kept[-1].figures)
        if not is_running and (
            alike := [each for each in sums if bool(sum(written)) == bool(sum(each))]
        ):
            findings.note(row.place, "sum_differs", written=written, found=alike[0])


def _is_unmarked_sum(
    row: HandRow, kept: list[HandRow], start: int, is_last: bool, findings: Findings
) -> bool:
    above, figures = kept[-1], row.figures
    is_barer = row.own < above.own and "hand" not in row.own
    if "hand" in row.own or are_points(figures) or not figures:
        return False
    if row.after and not (is_last or is_barer):
        return False
    count = len(kept) - start
    is_full = count > 0 and count % above.heading.rules.hands == 0
    if not (is_last or is_full or (is_barer and "hand" in above.own)):
        return False
    recent = [each.figures for each in kept[start:][-above.heading.rules.hands :]]
    are_totals = not all(map(is_a_hand, recent))
    may_begin_match = are_scores(figures) and bool(row.after or not is_last)
    is_set_apart = is_barer or (is_full and not may_begin_match)
    is_repeat = figures == above.figures and are_totals and is_set_apart
    if not is_repeat and _filled(figures) not in _sums(kept, start, len(figures)):
        return False
    as_totals = differences([*recent, figures])
    could_be_hand = are_scores(figures) or all(map(is_a_hand, as_totals))
    if is_repeat or not could_be_hand or (is_barer and "hand" in above.own):
        findings.note_once(row.place, "sum_skipped")
        return True
    guess = "sum" if is_full and is_last else None
    return findings.choose(row.place, "last-row", "sum_or_hand", guess=guess) == "sum"


def _sums(kept: list[HandRow], start: int, size: int) -> Iterator[tuple[int, ...]]:
    """What a sum could be: of the stretch, its last match or the sheet; in figures or scores."""
    if not kept:
        return
    length = kept[-1].heading.rules.hands
    last_match = max(start, len(kept) - length)
    for first in dict.fromkeys((start, last_match, *_earlier_starts(kept), 0)):
        rows = kept[first:] if len(kept) - first <= _MAX_ROWS_SUMMED else []
        if len(rows) > 1 and all(
            len(row.figures) == size and is_a_hand(row.figures) for row in rows
        ):
            yield _added([row.figures for row in rows])
            yield _added([_scores_of_row(row) for row in rows])


def _earlier_starts(kept: list[HandRow]) -> tuple[int, int]:
    """Of a match that has passed midnight, and of the evening."""
    recent = range(len(kept) - 1, max(len(kept) - _MAX_ROWS_SUMMED, 0), -1)
    return (
        next((at for at in recent if kept[at].after), 0),
        next((at for at in recent if kept[at - 1].date != kept[-1].date), 0),
    )


def _added(rows: Sequence[Figures]) -> tuple[int, ...]:
    return tuple(sum(filled_in(seat)) for seat in zip(*rows, strict=True))


def _filled(figures: Figures) -> tuple[int, ...]:
    return tuple(figure or 0 for figure in figures)


def _scores_of_row(row: HandRow) -> Figures:
    """A row's scores, only for recognising a sum. 0 points is taken to mean no trick."""
    figures = row.figures
    seats = [seat for seat, figure in enumerate(figures) if figure]
    seats += [seat for seat, figure in enumerate(figures) if figure == 0]
    if are_scores(figures) or len(seats) < len(SEATS):
        return figures
    playing = trio(seats[: len(SEATS)])
    points = trio(figures[seat] or 0 for seat in playing)
    verdict = judge(points, trio(map(bool, points)), row.heading.rules)
    by_seat = dict(zip(playing, verdict.scores, strict=True))
    return tuple(by_seat.get(seat, 0) for seat in range(len(figures)))
