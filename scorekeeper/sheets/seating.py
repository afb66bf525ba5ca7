"""Who dealt each hand of a sheet, and who played it."""

from collections.abc import Sequence
from contextlib import suppress

from ..formats.notation import excerpt, parse_whole_number
from ..jazz.errors import JazzError, RuleError
from ..jazz.match import Match
from ..jazz.names import differ_by_a_letter, name_key, spelling_key
from ..jazz.seats import SEATS, Seat, Trio, left_of, playing, trio
from .csv_export import TEXT_MARK
from .findings import Findings
from .rows import Figures, HandRow, Heading

_ROWS_TO_LOOK_FILLED_DOWN = 3


def seat_of(cell: str, heading: Heading) -> Seat:
    """By name, by the seat's number, or by the start of just one name."""
    name, keys = cell.removeprefix(TEXT_MARK), heading.keys
    if spelling_key(name) in heading.spellings:
        return heading.spellings.index(spelling_key(name))
    if (key := name_key(name)) in keys:
        return keys.index(key)
    with suppress(JazzError):
        if 1 <= (number := parse_whole_number(cell)) <= len(keys):
            return number - 1
    seats = [seat for seat, each in enumerate(keys) if key and each.startswith(key)]
    if len(seats) != 1:
        raise RuleError("unknown_player", name=excerpt(cell))
    return seats[0]


def stated_dealers(rows: Sequence[HandRow], findings: Findings) -> list[Seat | None]:
    dealers = [_dealer(row, findings) for row in rows]
    first = dealers[0]
    if first is None or rows[0].is_exported or len(rows) < _ROWS_TO_LOOK_FILLED_DOWN:
        return dealers
    if all(dealer == first for dealer in dealers):
        players = rows[0].heading.players
        # With more than three the dealer sits out, so the figures would contradict it.
        guess = "as-written" if len(players) == len(SEATS) else "first-only"
        answer = findings.choose(
            rows[1].place, "dealer", "same_dealer", guess=guess, name=players[first]
        )
        if answer == "first-only":
            return [first, *[None] * (len(rows) - 1)]
    return dealers


def _dealer(row: HandRow, findings: Findings) -> Seat | None:
    players, key = row.heading.players, name_key(row.dealer)
    if key in ("", "-") and key not in row.heading.keys:
        return None
    try:
        return seat_of(row.dealer, row.heading)
    except RuleError as error:
        near = [at for at, each in enumerate(row.heading.keys) if differ_by_a_letter(each, key)]
        if len(near) != 1:
            findings.refuse(row.place, error, players)
            return None
    findings.note(row.place, "dealer_mistyped", text=excerpt(row.dealer), name=players[near[0]])
    return near[0]


def first_dealer(hands: Sequence[Figures], dealers: Sequence[Seat | None], size: int) -> Seat:
    """Unless it is stated, counted back from the first hand that shows who sat out."""
    if dealers[0] is not None or size == len(SEATS):
        return dealers[0] or 0
    for at, figures in enumerate(hands):
        for dealer in range(size):
            if playing(dealer, size) == _who_played(figures):
                return left_of(dealer, -at, size)
    return 0


def at_table(match: Match, figures: Figures, stated: Seat | None) -> tuple[Trio[Seat], Seat]:
    """Who played the next hand, and who dealt it. Blanks decide, since seats may be swapped."""
    due = match.dealer_of(match.next_number) if stated is None else stated
    if match.size == len(SEATS):
        return SEATS, due
    seats = _who_played(figures) or playing(due, match.size)
    if stated is None and playing(due, match.size) != seats:
        idle = [seat for seat in match.seats if seat not in seats]
        due = max(idle, key=lambda seat: (playing(seat, match.size) == seats, seat == due))
    for seat, figure in enumerate(figures):
        if (figure and seat not in seats) or (seat == due and seat in seats):
            raise RuleError("sat_out", name=match.players[seat], field="points")
    return seats, due


def _who_played(figures: Figures) -> Trio[Seat] | None:
    filled = [seat for seat, figure in enumerate(figures) if figure is not None]
    seats = filled if len(filled) == len(SEATS) else [seat for seat in filled if figures[seat]]
    return trio(seats) if len(seats) == len(SEATS) else None
