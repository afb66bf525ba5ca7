"""What the pictures show, once the pack has mended what it can."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from ..jazz.cards import CARDS_IN_TRICK, PACK, Card
from ..jazz.errors import RuleError
from ..jazz.seats import SEATS
from .fans import Fan, fans_in
from .groupings import groupings
from .layouts import HIDDEN, Layout, Pile, layouts
from .namings import namings
from .sightings import SURE, Picture, Sighting

_MAX_HIDDEN = 5
_MAX_IN_DOUBT = 6
_MAX_STRAIN = 3
"""How much of what was seen may be overruled to make whole tricks."""


class Corner(NamedTuple):
    picture: Picture
    sighting: Sighting


class TableView:
    """Refuses pictures that a few questions could not make right."""

    def __init__(self, pictures: Sequence[Picture]) -> None:
        self.pictures = pictures
        try:
            self._fans = [fan for picture in pictures for fan in fans_in(picture)]
            _require_one_pack(self._fans)
            self._groupings, self._namings = groupings(self._fans), namings(self._fans)
            self.best = self._likeliest()
            self._check()
        except RuleError as error:
            is_misread = error.code in ("too_few_seen", "corners_unclear", "cards_scattered")
            raise (is_misread and pictures[-1].flaw) or error from None

    @property
    def wants_another_picture(self) -> bool:
        return (
            len(self.best.in_view) == 1 and len(self.best.placed) < len(PACK) - CARDS_IN_TRICK + 1
        )

    def possible(self, told: Mapping[Card, Pile]) -> list[Layout]:
        if not told:
            return self._unaided
        if found := layouts(self._groupings, self._namings, told, self.best):
            return found
        raise RuleError("answers_do_not_fit")

    def picture_of(self, pile: Pile) -> Picture:
        return self.best.fans[pile][0].picture

    def sightings_in(self, pile: Pile) -> list[Sighting]:
        pile_of = self.best.placed
        return [each for card, each in self.best.naming.cards.items() if pile_of[card] == pile]

    def surest_card(self, pile: Pile) -> Card:
        """It names the pile, also after another picture has been taken."""
        longest = self.best.fans[pile][0]
        return max(longest.sightings, key=lambda each: each.sureness).card

    def place_of(self, pile: Pile) -> complex:
        """The middle of its cards, in shares of its picture."""
        picture, fans = self.picture_of(pile), self.best.fans[pile]
        points = [
            each.at + each.down / abs(each.down) * fan.card_width / 2
            for fan in fans
            for each in fan.sightings
        ]
        x, y = fmean(each.real for each in points), fmean(each.imag for each in points)
        return complex(x / picture.width, y / picture.height)

    def corner_of(self, card: Card) -> Corner | None:
        """The index that may be this card, if there is one."""
        if not (sighting := self.best.naming.cards.get(card)):
            like = [
                each for picture in self.pictures for each in picture.sightings if card in each.odds
            ]
            sighting = max(like, key=lambda each: each.odds[card], default=None)
        found = (Corner(each, sighting) for each in self.pictures if sighting in each.sightings)
        return next(found, None) if sighting else None

    @cached_property
    def _unaided(self) -> list[Layout]:
        return layouts(self._groupings, self._namings, {}, self.best)

    def _likeliest(self) -> Layout:
        if found := layouts(self._groupings, self._namings, {}):
            return found[0]
        raise self._uneven()

    def _check(self) -> None:
        best = self.best
        if any(len(each.in_view) != len(best.in_view) for each in self._unaided):
            raise RuleError("piles_too_close")
        if self.wants_another_picture:
            return
        regrouped = {
            sighting
            for each in self._unaided
            for was, now in zip(best.fans, each.fans, strict=True)
            for fan in set(was) - set(now)
            for sighting in fan.sightings
        }
        if len(regrouped) > _MAX_IN_DOUBT:
            raise RuleError("piles_too_close")
        may_count = (card for card in PACK if card.points(card.suit))
        places = ({frozenset(each.piles_of(card)) for each in self._unaided} for card in may_count)
        if sum(len(each) > 1 for each in places) > _MAX_IN_DOUBT:
            raise RuleError("corners_unclear")
        hidden = sum(best.room[pile] for pile in best.in_view)
        if hidden > _MAX_HIDDEN:
            raise RuleError("too_few_seen", count=len(best.placed))
        if hidden and sum(best.room) > _MAX_HIDDEN:
            raise self._uneven()
        if len(best.in_view) == len(SEATS) and best.cost > self._cost_as_seen() + _MAX_STRAIN:
            raise self._uneven()

    def _as_seen(self) -> Sequence[tuple[Fan, ...]]:
        return self._groupings[0].piles

    def _cost_as_seen(self) -> float:
        """Of the likeliest reading, were piles not bound to be whole tricks."""
        naming = self._namings[0]
        hidden = max(0, len(PACK) - len(naming.cards) - len(naming.unread))
        return self._groupings[0].cost + naming.cost + HIDDEN * hidden

    def _uneven(self) -> RuleError:
        naming = self._namings[0]
        cards = {*naming.cards.values(), *naming.unread}
        sizes = [
            sum(each in cards for fan in pile for each in fan.sightings) for pile in self._as_seen()
        ]
        if uneven := [size for size in sizes if size % CARDS_IN_TRICK]:
            return RuleError("pile_not_whole_tricks", count=uneven[0])
        return RuleError("too_few_seen", count=len(naming.cards))


def _require_one_pack(fans: Sequence[Fan]) -> None:
    sure = Counter(each.card for fan in fans for each in fan.sightings if each.sureness >= SURE)
    if sure.total() - len(sure) > _MAX_IN_DOUBT:
        raise RuleError("cards_twice")
