"""The tally that every kind of entry reduces to, and the checks that a deal can give it."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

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
from .rules import JAZZ, LAST_TRICK_BONUS, Rules
from .scoring import BARE_VERDICTS, Verdict, judge
from .seats import SEATS, Seat, Trio, trio, with_seat

Tricks = Trio[int | None]
Piles = Trio[tuple[Card, ...]]

UNKNOWN_TRICKS: Tricks = (None, None, None)
IMPOSSIBLE_TOTAL = 1
"""The one total that no pile can have."""

_JACK_BONUS = TRUMP_POINTS["J"] - PLAIN_POINTS["J"]
_NINE_BONUS = TRUMP_POINTS["9"] - PLAIN_POINTS["9"]

# The likely cause of a wrong sum, by how far it is from the pack's points.
_MISCOUNTS = {
    -PLAIN_POINTS["A"]: "ace_missed",
    -PLAIN_POINTS["10"]: "ten_missed",
    PLAIN_POINTS["A"]: "ace_doubled",
    PLAIN_POINTS["10"]: "ten_doubled",
    **{-PLAIN_POINTS[rank]: "picture_missed" for rank in "KQJ"},
    **{PLAIN_POINTS[rank]: "picture_doubled" for rank in "KQJ"},
}
_MISCOUNTS_OF_TRUMP = {
    -_JACK_BONUS: "plain_jack",
    -_NINE_BONUS: "plain_nine",
    -_JACK_BONUS - _NINE_BONUS: "plain_jack_and_nine",
    -TRUMP_POINTS["J"]: "jack_missed",
    _JACK_BONUS: "second_jack",
    _NINE_BONUS: "second_nine",
}


@dataclass(frozen=True)
class Tally:
    """Points and tricks by seat. Making one checks that a deal can give it."""

    points: Trio[int]
    tricks: Tricks
    trump: Trump | None
    piles: Piles | None = None
    rules: Rules = JAZZ

    def __post_init__(self) -> None:
        _check_points(self.points, self.trump, self.rules)
        _check_tricks(self.points, self.tricks, self.trump == NO_TRUMP, self.rules)

    @cached_property
    def verdict(self) -> Verdict:
        took_trick = trio(self.points[seat] > 0 or bool(self.tricks[seat]) for seat in SEATS)
        return judge(self.points, took_trick, self.rules)


@dataclass(frozen=True)
class Uncounted:
    """Stands in for the tally of a hand of which only the scores are known."""

    scores: Trio[int]
    points: Trio[None] = (None, None, None)
    tricks: Tricks = UNKNOWN_TRICKS
    trump: None = None
    piles: None = None

    def __post_init__(self) -> None:
        if self.scores not in BARE_VERDICTS:
            raise RuleError("impossible_scores", scores=self.scores)

    @property
    def verdict(self) -> Verdict:
        return BARE_VERDICTS[self.scores]


Outcome: TypeAlias = Tally | Uncounted


def with_the_rest(points: Trio[int | None], trump: Trump | None, rules: Rules = JAZZ) -> Trio[int]:
    """Give the one seat that has no total the rest of the pack's points."""
    stated = [each for each in points if each is not None]
    if len(stated) < len(SEATS) - 1:
        raise RuleError("totals_missing")
    rest = pack_points(trump, rules) - sum(stated)
    if rest < 0 and None in points:
        raise RuleError("no_rest", total=sum(stated), expected=pack_points(trump, rules))
    return trio(rest if each is None else each for each in points)


def most_worthless_tricks(trump: Trump | None, rules: Rules) -> int:
    """How many tricks a player can take without a point."""
    return _values(trump == NO_TRUMP, rules.eights).count(0) // CARDS_IN_TRICK


def _check_points(points: Trio[int], trump: Trump | None, rules: Rules) -> None:
    if min(points) < 0:
        raise RuleError("negative_points", seat=points.index(min(points)))
    total, expected = sum(points), pack_points(trump, rules)
    if off := total - expected:
        cause = _likely_miscounts(trump, rules).get(off)
        raise RuleError("wrong_sum", total=total, expected=expected, difference=off, cause=cause)
    if IMPOSSIBLE_TOTAL in points:
        raise RuleError("one_point", seat=points.index(IMPOSSIBLE_TOTAL))


def _likely_miscounts(trump: Trump | None, rules: Rules) -> dict[int, str]:
    causes = dict(_MISCOUNTS)
    if rules.last_trick:
        causes |= {-rules.last_trick: "last_trick_missed", rules.last_trick: "last_trick_doubled"}
    else:
        causes[LAST_TRICK_BONUS] = "last_trick_bonus"
    if trump != NO_TRUMP:
        return causes | _MISCOUNTS_OF_TRUMP
    if not rules.eights:
        return causes | {_JACK_BONUS + _NINE_BONUS: "had_trump"}
    return causes | {-rules.eights * count: "eights_missed" for count in range(1, len(Suit) + 1)}


def _check_tricks(points: Trio[int], tricks: Tricks, no_trump: bool, rules: Rules) -> None:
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
        _check_tricks_hold(seat, points[seat], count, no_trump, rules)
    # Whoever took the last trick has its bonus among their points.
    last_takers = [seat for seat in SEATS if points[seat] >= rules.last_trick]
    if not any(_piles_exist(points, tricks, no_trump, rules, seat) for seat in last_takers):
        raise RuleError("no_such_piles")


def _check_tricks_hold(seat: Seat, points: int, tricks: int, no_trump: bool, rules: Rules) -> None:
    values, cards = _values(no_trump, rules.eights), tricks * CARDS_IN_TRICK
    least, most = sum(values[:cards]), sum(values[len(values) - cards :]) + rules.last_trick
    if points > most:
        raise RuleError("too_many_points", seat=seat, points=points, tricks=tricks, limit=most)
    if points < least:
        raise RuleError("too_few_points", seat=seat, points=points, tricks=tricks, limit=least)


def _piles_exist(
    points: Trio[int], tricks: Tricks, no_trump: bool, rules: Rules, last_taker: Seat
) -> bool:
    """Whether the counting cards can be shared out so; worthless cards then fill up the tricks."""
    points = with_seat(points, last_taker, points[last_taker] - rules.last_trick)
    for cards, reachable in _ways_to_share(no_trump, rules.eights).items():
        if not reachable[points[0]] >> points[1] & 1:
            continue
        needed = [-(-count // CARDS_IN_TRICK) for count in cards]
        if rules.last_trick:
            needed[last_taker] = max(needed[last_taker], 1)
        taken = [need if have is None else have for need, have in zip(needed, tricks, strict=True)]
        if sum(taken) <= TRICKS_IN_HAND and all(taken[seat] >= needed[seat] for seat in SEATS):
            return True
    return False


@cache
def _values(no_trump: bool, eights: int) -> list[int]:
    trump: Trump = NO_TRUMP if no_trump else Suit.SPADES
    return sorted(card.points(trump, Rules(eights=eights)) for card in PACK)


@cache
def _ways_to_share(no_trump: bool, eights: int) -> dict[Trio[int], list[int]]:
    """Counting cards per seat -> for each total of seat 0, a bit set of the totals of seat 1."""
    values = [value for value in _values(no_trump, eights) if value]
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
