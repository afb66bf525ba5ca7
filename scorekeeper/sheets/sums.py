"""Telling a row of sums from a hand."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..jazz.scoring import judge
from ..jazz.seats import SEATS, trio
from .figures import are_points, are_scores, is_a_hand, stated, steps
from .findings import Findings
from .rows import Figures, HandRow
from .tables import Break

_MOST_ROWS_SUMMED = 2000


def without_sums(rows: list[HandRow], findings: Findings) -> list[HandRow]:
    kept: list[HandRow] = []
    start = 0  # Of the stretch of rows that a sum would add up.
    for row, following in zip_longest(rows, rows[1:]):
        is_last = following is None or _begins_stretch(following, row)
        if row.says_sum:
            _check(row, kept, start, findings)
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


def _check(row: HandRow, kept: list[HandRow], start: int, findings: Findings) -> None:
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
    as_totals = steps([*recent, figures])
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
        rows = kept[first:] if len(kept) - first <= _MOST_ROWS_SUMMED else []
        if len(rows) > 1 and all(
            len(row.figures) == size and is_a_hand(row.figures) for row in rows
        ):
            yield _added([row.figures for row in rows])
            yield _added([_scores(row) for row in rows])


def _earlier_starts(kept: list[HandRow]) -> tuple[int, int]:
    """Of a match that has passed midnight, and of the evening."""
    recent = range(len(kept) - 1, max(len(kept) - _MOST_ROWS_SUMMED, 0), -1)
    return (
        next((at for at in recent if kept[at].after), 0),
        next((at for at in recent if kept[at - 1].date != kept[-1].date), 0),
    )


def _added(rows: Sequence[Figures]) -> tuple[int, ...]:
    return tuple(sum(stated(seat)) for seat in zip(*rows, strict=True))


def _filled(figures: Figures) -> tuple[int, ...]:
    return tuple(figure or 0 for figure in figures)


def _scores(row: HandRow) -> Figures:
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
