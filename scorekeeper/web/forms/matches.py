"""The forms that start a match, change it as a whole, and pick between two entries."""

import datetime
from dataclasses import replace

from ...formats.dates import parse_date
from ...formats.entries import entry_from_text
from ...formats.notation import parse_optional_number
from ...jazz.entries import Entry
from ...jazz.errors import RuleError
from ...jazz.match import Match
from ...jazz.rules import JAZZ, SWISS, Rules, even_length
from ...jazz.seats import SEATS, Seat
from .base import Form, SeatedForm
from .fields import BySeat, Parsed, count, optional, seat


def _two_numbers(text: str) -> tuple[int, int]:
    first, _, second = text.partition(":")
    return count(first), count(second)


class RulesForm(Form):
    hands = Parsed(parse_optional_number)
    swiss = Parsed(bool)
    hundred_loses = Parsed(bool)
    last_trick = Parsed(bool)
    eights = Parsed(bool)

    def rules(self, players: int = len(SEATS)) -> Rules:
        """With no length given, one in which everyone deals equally often."""
        chosen = {
            rule: value
            for rule, value in SWISS.differences.items()
            if self.swiss.value or self[rule].value
        }
        hands = even_length(players) if self.hands.value is None else self.hands.value
        return replace(JAZZ, hands=hands, **chosen)  # type: ignore[arg-type]


class NewMatchForm(RulesForm):
    player = BySeat(str)
    dealer = Parsed(seat)

    @property
    def taken_seats(self) -> list[Seat]:
        """The first three, and any other that has a name."""
        return [at for at, name in enumerate(self.player.typed) if at in SEATS or name.strip()]

    @property
    def names(self) -> list[str]:
        return [self.player.at(each) for each in self.taken_seats]

    @property
    def first_dealer(self) -> Seat:
        if self.dealer.value not in self.taken_seats:
            raise RuleError("no_such_seat", number=self.dealer.value + 1)
        return self.taken_seats.index(self.dealer.value)


class DetailsForm(SeatedForm):
    player = BySeat(str)
    was_player = BySeat(str)
    date = Parsed(parse_date)

    @property
    def new_names(self) -> dict[Seat, str]:
        names = enumerate(self.player.typed)
        return {seat: name for seat, name in names if name != self.was_player.at(seat)}

    @property
    def new_date(self) -> datetime.date | None:
        return None if self.text("date") == self.text("was_date") else self.date.value


class SwapForm(SeatedForm):
    pair = Parsed(_two_numbers)


class DealerForm(SeatedForm):
    hand = Parsed(optional(_two_numbers))
    dealer = Parsed(seat)


class OfferForm(SeatedForm):
    """An entry that is offered in place of the saved one."""

    entry = Parsed(entry_from_text)
    dealer = Parsed(optional(seat))
    replaces = Parsed(parse_optional_number)
    why = Parsed(str)

    def offered(self, match: Match) -> Entry:
        entry = replace(self.entry.value, dealer=self.dealer.value)
        return self.for_current_seats(match, entry)


class SettleForm(Form):
    choice = Parsed(lambda text: text.partition("=")[::2])
    """A field, and the value that it is to have."""
