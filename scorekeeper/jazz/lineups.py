"""Changing who is in a match, and where they sit. Each player keeps the hands that they played."""

import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, permutations

from .edits import require_next, require_seat, require_table
from .entries import Entry, is_record, moved_to, reseated
from .errors import ConflictError, RuleError
from .match import Match, SavedHand
from .names import clean_players, name_key
from .seats import MAX_PLAYERS, Origin, Seat, Seating, former_seats, trio

MAX_ORIGIN = 999_999


def origin_for(name: str, taken: Container[Origin]) -> Origin:
    """For someone who comes later. It is made from the name, so that two phones that add the same
    person agree, and two that add different people keep them apart."""
    start, choices = zlib.crc32(name_key(name).encode()), MAX_ORIGIN + 1 - MAX_PLAYERS
    return next(o for step in count(start) if (o := MAX_PLAYERS + step % choices) not in taken)


def rename(match: Match, names: Sequence[str]) -> Match:
    return replace(match, players=clean_players(names))


def swap_seats(match: Match, first: Seat, second: Seat) -> Match:
    """Two players were entered in each other's seats. Each one's scores go with them."""
    one, other = (match.seating[require_seat(match, seat)] for seat in (first, second))
    seating = tuple({one: other, other: one}.get(origin, origin) for origin in match.seating)
    if number := _record_against(match, seating):
        raise RuleError("record_fixes_seats", number=number)
    return _seated(match, seating, _names(match))


def set_playing(match: Match, typed: Sequence[str]) -> Match:
    """Says who is at the table from the next hand on, clockwise."""
    require_next(require_table(match), match.next_number)
    names, table = _names(match), list[Origin]()
    known = {name_key(name): origin for origin, name in names.items()}
    for name in clean_players(typed):
        table.append(known.get(name_key(name), origin_for(name, names)))
        names.setdefault(table[-1], name)
    if len(names) > MAX_PLAYERS:
        raise RuleError("match_full", most=MAX_PLAYERS)
    successors = _successors([match.seating[seat] for seat in match.present], table)
    wanted = _with_leavers(match.seating, table, successors)
    orders = (each for each in permutations(wanted) if [e for e in each if e in table] == table)
    seating = next((each for each in orders if not _record_against(match, each)), None)
    if seating is None:
        raise RuleError("record_fixes_seats", number=_record_against(match, wanted))
    changed = replace(_seated(match, seating, names), left=frozenset(names).difference(table))
    if match.hands:
        return _with_dealers_of(match, changed)
    first = match.seating[match.dealer_of(1)]
    changed = replace(changed, first_dealer=seating.index(successors.get(first, first)))
    return replace(changed, first_dealer=changed.dealer_of(1))


def without_passers_by(match: Match) -> Match:
    """Drops anyone who came later, and left again before a hand."""
    needed = {*match.present, *match.contenders, *match.dealers, match.first_dealer}
    seating = tuple(o for seat, o in enumerate(match.seating) if o < MAX_PLAYERS or seat in needed)
    return replace(_seated(match, seating, _names(match)), left=match.left.intersection(seating))


def for_current_seats(match: Match, entry: Entry, seating: Seating) -> Entry:
    """An entry made under an earlier `seating`, with each count at its player's present seat."""
    order = former_seats(seating, match.seating)
    if any(seat not in order for seat in (*entry.seats, entry.dealer) if seat is not None):
        raise ConflictError("seats_changed")
    return reseated(entry, order)


def has_a_leaver(match: Match, number: int, entry: Entry) -> bool:
    """Whether an entry for the next hand was made before one of its players left."""
    return number == match.next_number and not set(entry.seats) <= set(match.present)


def for_successors(match: Match, entry: Entry) -> Entry | None:
    """The entry with each leaver's count given to whoever has that chair, if someone has."""
    in_hand = {*entry.seats, entry.dealer}
    chairs = {
        seat: seat if seat in match.present else match.left_of(seat, 0) for seat in match.seats
    }
    seats = trio(chairs[seat] for seat in entry.seats)
    if len({chairs[seat] for seat in in_hand if seat is not None}) < len(in_hand - {None}):
        return None
    return moved_to(entry, seats, None if entry.dealer is None else chairs[entry.dealer])


def _names(match: Match) -> dict[Origin, str]:
    return dict(zip(match.seating, match.players, strict=True))


def _successors(before: list[Origin], after: list[Origin]) -> dict[Origin, Origin]:
    """Who takes the chair of each who leaves. Of five people, two tables always share someone."""
    staying = set(before) & set(after)

    def chairs(table: list[Origin]) -> Iterator[tuple[tuple[Origin, int], Origin]]:
        """A chair is told by how far it is from the nearest player on its right who stays."""
        for at, origin in enumerate(table):
            if origin not in staying:
                steps = next(n for n in count(1) if table[at - n] in staying)
                yield (table[at - steps], steps), origin

    taken = dict(chairs(after))
    return {origin: taken[chair] for chair, origin in chairs(before) if chair in taken}


def _with_leavers(
    before: Seating, table: list[Origin], successors: Mapping[Origin, Origin]
) -> Seating:
    """A leaver stands just after whoever has their chair, so that the deal goes on round the
    chairs: it comes to the newcomer when it would have come to the leaver, and not twice."""
    seating = list(table)
    for neighbour, origin in zip((None, *before), before, strict=False):
        if origin not in table:
            after = successors.get(origin, neighbour)
            seating.insert(0 if after is None else seating.index(after) + 1, origin)
    return tuple(seating)


def _record_against(match: Match, seating: Seating) -> int | None:
    """The first hand whose recorded order of play would be impossible in these seats."""
    order = former_seats(match.seating, seating)
    records = (row for row in match.rows if row.has_record)
    return next((r.number for r in records if not is_record(reseated(r.entry, order))), None)


def _seated(match: Match, seating: Seating, names: Mapping[Origin, str]) -> Match:
    order = former_seats(match.seating, seating)
    return replace(
        match,
        players=tuple(names[origin] for origin in seating),
        seating=seating,
        first_dealer=order.index(match.first_dealer),
        hands=tuple(SavedHand(reseated(entry, order), revision) for entry, revision in match.hands),
    )


def _with_dealers_of(before: Match, after: Match) -> Match:
    """In a new order, the deal would seem to have gone another way in the hands played."""
    dealers = tuple(after.seating.index(before.seating[seat]) for seat in before.dealers)
    if dealers == after.dealers:
        return after
    hands = list(after.hands)
    for at, dealer in enumerate(dealers):
        if at + 1 not in after.disputes:  # To write that hand again would settle it unseen.
            hands[at] = hands[at]._replace(entry=replace(hands[at].entry, dealer=dealer))
    return replace(after, hands=tuple(hands))
