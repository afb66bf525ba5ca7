"""The forms that start a match, change it as a whole, and pick between two entries."""

import datetime
from dataclasses import replace

from ...formats.dates import parse_date
from ...formats.json_input import entry_from_json, parse_object
from ...formats.notation import parse_optional_number
from ...jazz.edits import for_current_seats
from ...jazz.entries import Entry
from ...jazz.match import Match
from ...jazz.seats import Seat
from .base import Form, SeatedForm
from .fields import BySeat, Parsed, count, optional, seat


def _number_and_revision(text: str) -> tuple[int, int]:
    number, _, revision = text.partition(":")
    return count(number), count(revision)


class NewMatchForm(Form):
    player = BySeat(str)
    dealer = Parsed(seat)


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
    staying = Parsed(seat)


class DealerForm(SeatedForm):
    hand = Parsed(optional(_number_and_revision))
    dealer = Parsed(seat)


class OfferForm(SeatedForm):
    """An entry that is offered in place of the saved one."""

    entry = Parsed(lambda text: entry_from_json(parse_object(text)))
    dealer = Parsed(optional(seat))
    replaces = Parsed(parse_optional_number)
    why = Parsed(str)

    def offered(self, match: Match) -> Entry:
        entry = replace(self.entry.value, dealer=self.dealer.value)
        return for_current_seats(match, entry, self.seating.value)
