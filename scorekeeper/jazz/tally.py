"""The tally that every kind of entry reduces to, and the checks that a deal can give it."""

from dataclasses import dataclass
from functools import cache, cached_property

from .cards import (
    CARDS_IN_TRICK,
    NO_TRUMP,
    PACK,
    PLAIN_POINTS,
    TRICKS_IN_HAND,
    TRUMP_POINTS,
    Card,
    Suit,
    Trump,
    pack_points,
)
from .errors import RuleError
from .scoring import Verdict, judge
from .seats import SEATS, Seat, Trio, trio

Tricks = Trio[int | None]
Piles = Trio[tuple[Card, ...]]

UNKNOWN_TRICKS: Tricks = (None, None, None)

_JACK_BONUS = TRUMP_POINTS["J"] - PLAIN_POINTS["J"]
_NINE_BONUS = TRUMP_POINTS["9"] - PLAIN_POINTS["9"]
_SWISS_LAST_TRICK_BONUS = 5

# The likely cause of a wrong sum, by how far it is from the pack's points.
_CAUSES_WITHOUT_TRUMP = {
    -PLAIN_POINTS["A"]: "ace_missed",
    -PLAIN_POINTS["10"]: "ten_missed",
    PLAIN_POINTS["A"]: "ace_doubled",
    PLAIN_POINTS["10"]: "ten_doubled",
    _SWISS_LAST_TRICK_BONUS: "last_trick_bonus",
    _JACK_BONUS + _NINE_BONUS: "had_trump",
}
_CAUSES_WITH_TRUMP = {
    **{off: cause for off, cause in _CAUSES_WITHOUT_TRUMP.items() if cause != "had_trump"},
    -_JACK_BONUS: "plain_jack",
    -_NINE_BONUS: "plain_nine",
    -_JACK_BONUS - _NINE_BONUS: "plain_jack_and_nine",
}


@dataclass(frozen=True)
class Tally:
    """Points and tricks by seat. Making one checks that a deal can give it."""

    points: Trio[int]
    tricks: Tricks
    trump: Trump | None
    piles: Piles | None = None

    def __post_init__(self) -> None:
        _check_points(self.points, self.trump)
        _check_tricks(self.points, self.tricks, self.trump == NO_TRUMP)

    @cached_property
    def verdict(self) -> Verdict:
        took_trick = trio(self.points[seat] > 0 or bool(self.tricks[seat]) for seat in SEATS)
        return judge(self.points, took_trick)


def with_the_rest(points: Trio[int | None], trump: Trump | None) -> Trio[int]:
    """Give the one seat that has no total the rest of the pack's points."""
    stated = [each for each in points if each is not None]
    if len(stated) < len(SEATS) - 1:
        raise RuleError("totals_missing")
    rest = pack_points(trump) - sum(stated)
    if rest < 0 and None in points:
        raise RuleError("no_rest", total=sum(stated), expected=pack_points(trump))
    return trio(rest if each is None else each for each in points)


def most_worthless_tricks() -> int:
    """How many tricks a player can take without a point."""
    return _values(no_trump=True).count(0) // CARDS_IN_TRICK


def _check_points(points: Trio[int], trump: Trump | None) -> None:
    if min(points) < 0:
        raise RuleError("negative_points", seat=points.index(min(points)))
    total, expected = sum(points), pack_points(trump)
    if total != expected:
        causes = _CAUSES_WITHOUT_TRUMP if trump == NO_TRUMP else _CAUSES_WITH_TRUMP
        off = total - expected
        raise RuleError(
            "wrong_sum", total=total, expected=expected, difference=off, cause=causes.get(off)
        )
    if 1 in points:
        raise RuleError("one_point", seat=points.index(1))


def _check_tricks(points: Trio[int], tricks: Tricks, no_trump: bool) -> None:
    stated = {seat: count for seat, count in enumerate(tricks) if count is not None}
    for seat, count in stated.items():
        if not 0 <= count <= TRICKS_IN_HAND:
            raise RuleError("tricks_out_of_range", seat=seat, tricks=count)
        if count == 0 and points[seat] > 0:
            raise RuleError("points_without_trick", seat=seat, points=points[seat])
    for seat in SEATS:
        if points[seat] == 0 and seat not in stated:
            raise RuleError("tricks_needed", seat=seat)
    if not stated:
        return
    left_over = TRICKS_IN_HAND - sum(stated.values())
    unstated = len(SEATS) - len(stated)
    if left_over and not unstated:
        raise RuleError("wrong_trick_sum", total=sum(stated.values()))
    if left_over < unstated:
        raise RuleError("too_few_tricks_left", total=sum(stated.values()))
    for seat, count in stated.items():
        _check_tricks_hold(seat, points[seat], count, no_trump)
    if not _piles_exist(points, tricks, no_trump):
        raise RuleError("no_such_piles")


def _check_tricks_hold(seat: Seat, points: int, tricks: int, no_trump: bool) -> None:
    values, cards = _values(no_trump=no_trump), tricks * CARDS_IN_TRICK
    least, most = sum(values[:cards]), sum(values[len(values) - cards :])
    if points > most:
        raise RuleError("too_many_points", seat=seat, points=points, tricks=tricks, limit=most)
    if points < least:
        raise RuleError("too_few_points", seat=seat, points=points, tricks=tricks, limit=least)


def _piles_exist(points: Trio[int], tricks: Tricks, no_trump: bool) -> bool:
    """Whether the counting cards can be shared out so; worthless cards then fill up the tricks."""
    for cards, reachable in _ways_to_share(no_trump).items():
        if not reachable[points[0]] >> points[1] & 1:
            continue
        needed = [-(-count // CARDS_IN_TRICK) for count in cards]
        taken = [need if have is None else have for need, have in zip(needed, tricks, strict=True)]
        if sum(taken) <= TRICKS_IN_HAND and all(taken[seat] >= needed[seat] for seat in SEATS):
            return True
    return False


@cache
def _values(*, no_trump: bool) -> list[int]:
    return sorted(card.points(NO_TRUMP if no_trump else Suit.SPADES) for card in PACK)


@cache
def _ways_to_share(no_trump: bool) -> dict[Trio[int], list[int]]:
    """Counting cards per seat -> for each total of seat 0, a bit set of the totals of seat 1."""
    values = [value for value in _values(no_trump=no_trump) if value]
    width = sum(values) + 1
    ways: dict[Trio[int], int] = {(0, 0, 0): 1}
    for value in values:
        grown: dict[Trio[int], int] = {}
        for (first, second, third), totals in ways.items():
            for cards, shift in (
                ((first + 1, second, third), value * width),
                ((first, second + 1, third), value),
                ((first, second, third + 1), 0),
            ):
                grown[cards] = grown.get(cards, 0) | totals << shift
        ways = grown
    row = (1 << width) - 1
    return {
        cards: [totals >> total * width & row for total in range(width)]
        for cards, totals in ways.items()
    }
