"""The public Python API: plain values in, and errors that explain themselves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Integral, Real

from .formats.entries import entry_from_json
from .formats.json_input import three
from .formats.notation import excerpt, parse_card, parse_cards
from .jazz import hand as engine
from .jazz import rules as house
from .jazz.cards import Card
from .jazz.entries import SEAT_0_LEADS, Captured, tally_of
from .jazz.errors import JazzError, MalformedError
from .jazz.seats import SEATS, Trio
from .jazz.table import Table
from .jazz.tally import Outcome, Tally
from .play import bots

Cards = str | Iterable[str | Card]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except JazzError as error:
        # Imported late: the wording brings Babel, which scoring and playing do not need.
        from .wording.errors import explain

        error.args = (explain(error, ("Seat 0", "Seat 1", "Seat 2"), str),)
        raise


class Rules(house.Rules):
    """House rules: `hands`, `hundred_loses`, `last_trick` and `eights`. Each is off by default."""

    def __post_init__(self) -> None:
        with _explained():
            for rule in house.RULE_NAMES:
                value, off = getattr(self, rule), getattr(house.JAZZ, rule)
                if type(value) is not type(off):
                    code = "field_not_flag" if isinstance(off, bool) else "field_not_number"
                    raise MalformedError(code, field=rule)
            super().__post_init__()


_JAZZ = Rules()


@dataclass(frozen=True)
class Result:
    """A scored hand. Values of three are in seat order; what is not known is None."""

    trump: str | None
    points: Trio[int]
    tricks: Trio[int | None]
    condition: str
    scores: Trio[int]


@dataclass(frozen=True, repr=False)
class Hand:
    """A hand in play, from `deal` or `replay`. It never changes: `play` returns the next."""

    _state: engine.Hand

    def __repr__(self) -> str:
        return f"<Hand after {len(self.plays)} cards>"

    @property
    def turn(self) -> int:
        return self._state.table.turn

    @property
    def trump(self) -> str | None:
        trump = self._state.table.trump
        return trump.value if trump else None

    @property
    def plays(self) -> tuple[Card, ...]:
        return self._state.table.plays

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self._state.legal_cards

    @property
    def trick_winners(self) -> tuple[int, ...]:
        return tuple(trick.winner for trick in self._state.table.tricks)

    @property
    def result(self) -> Result | None:
        """None until the last card is played."""
        table = self._state.table
        return _result(table.tally()) if table.is_over else None

    def holding(self, seat: int) -> tuple[Card, ...]:
        with _explained():
            return self._state.holding(_seat(seat))

    def play(self, card: str | Card) -> "Hand":
        with _explained():
            return Hand(self._state.play(_card(card)))


def score_totals(
    points: Sequence[int],
    tricks: Sequence[int | None] | None = None,
    trump: str | None = None,
    *,
    rules: Rules = _JAZZ,
) -> Result:
    """Score three totals. A seat with 0 points needs its number of tricks."""
    with _explained():
        body = {"points": points, "tricks": tricks, "trump": trump}
        return _result(tally_of(entry_from_json(body), rules=_rules(rules)))


def score_captured(
    captured: Sequence[Cards],
    trump: str,
    tricks: Sequence[int | None] | None = None,
    *,
    last_trick: int | None = None,
    rules: Rules = _JAZZ,
) -> Result:
    """Score three piles: all 36 cards, or just those that carry points.

    `last_trick` is the seat that took it, and is needed only when the rules count that trick.
    """
    with _explained():
        piles = [_cards(pile, "captured") for pile in three(captured, "captured")]
        body = {"captured": piles, "tricks": tricks, "trump": trump}
        entry = entry_from_json(body)
        assert isinstance(entry, Captured)
        entry = replace(entry, last_trick=None if last_trick is None else _seat(last_trick))
        return _result(tally_of(entry, rules=_rules(rules)))


def draw_first_dealer(seed: int | None = None) -> int:
    """The seat that gets the first jack."""
    with _explained():
        return engine.draw_for_dealer(_optional_integer(seed, "seed"))[0]


def deal(dealer: int = SEAT_0_LEADS, seed: int | None = None, *, rules: Rules = _JAZZ) -> Hand:
    """Shuffle and deal. The seat left of the dealer leads."""
    with _explained():
        seed = _optional_integer(seed, "seed")
        return Hand(engine.Hand.dealt(_seat(dealer), seed, _rules(rules)))


def replay(plays: Cards, dealer: int = SEAT_0_LEADS, *, rules: Rules = _JAZZ) -> Hand:
    """The finished hand that 36 cards, in the order played, make."""
    with _explained():
        return Hand(engine.Hand.from_record(_plays(plays), _seat(dealer), _rules(rules)))


def choose_card(
    holding: Cards,
    plays: Cards,
    *,
    level: str = "expert",
    seconds: float = 0.25,
    iterations: int | None = None,
    seed: int | None = None,
    rules: Rules = _JAZZ,
) -> Card:
    """The computer's card, from the mover's own cards and every card played so far.

    `seconds` caps the thinking time. `iterations` sets a fixed amount of work instead, so that a
    `seed` gives the same card on any machine.
    """
    with _explained():
        if not isinstance(level, str) or level not in list(bots.Level):
            raise MalformedError("unknown_level", text=excerpt(level))
        seed = _optional_integer(seed, "seed")
        iterations = _optional_integer(iterations, "iterations")
        is_time = isinstance(seconds, Real) and not isinstance(seconds, bool) and seconds >= 0
        if not is_time or (iterations is not None and iterations < 1):
            raise MalformedError("bad_budget")
        cards = _cards(holding, "holding")
        view = engine.View(cards, Table.after(_plays(plays), rules=_rules(rules)))
        return bots.choose(
            view, bots.Level(level), seconds=seconds, iterations=iterations, seed=seed
        )


def _result(tally: Outcome) -> Result:
    assert isinstance(tally, Tally)
    trump = None if tally.trump is None else str(tally.trump)
    verdict = tally.verdict
    return Result(trump, tally.points, tally.tricks, str(verdict.condition), verdict.scores)


def _optional_integer(value: object, field: str) -> int | None:
    """NumPy's integers pass. `1.0` and `True` do not, although they equal 1."""
    if isinstance(value, bool) or not isinstance(value, Integral | None):
        raise MalformedError("field_not_number", field=field)
    return None if value is None else int(value)


def _seat(seat: object) -> int:
    if isinstance(seat, bool) or not isinstance(seat, Integral) or int(seat) not in SEATS:
        raise MalformedError("unknown_seat", text=excerpt(repr(seat)))
    return int(seat)


def _rules(rules: object) -> house.Rules:
    if not isinstance(rules, house.Rules):
        raise MalformedError("bad_rule", rule="rules", off="a scorekeeper.Rules", on="left out")
    return rules


def _card(card: object) -> Card:
    # A Card is a tuple that a caller can fill with anything, so it is read like a string.
    return parse_card(f"{card.rank}{card.suit}" if isinstance(card, Card) else card)


def _cards(cards: object, field: str) -> tuple[Card, ...]:
    if isinstance(cards, bytes | Mapping | Card) or not isinstance(cards, Iterable):
        raise MalformedError("field_not_cards", field=field)
    return parse_cards(cards if isinstance(cards, str) else map(_card, cards))


def _plays(plays: object) -> tuple[Card, ...]:
    # A set has lost the order of play.
    if isinstance(plays, Set):
        raise MalformedError("field_not_cards", field="plays")
    return _cards(plays, "plays")
