"""The three tabs of the entry form."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from ...formats.notation import (
    format_cards,
    format_seating,
    parse_cards,
    parse_optional_number,
    parse_trump,
)
from ...jazz.cards import NO_TRUMP, PACK, Trump, points_of
from ...jazz.entries import (
    Captured,
    Entry,
    Plays,
    Totals,
    piles_as_taken,
    tally_of,
    with_the_rest_of_the_cards,
)
from ...jazz.errors import IllegalCardError, RuleError
from ...jazz.match import Match, Row
from ...jazz.seats import SEATS, Seat, Trio, left_of, trio
from ...jazz.table import Table, require_whole_hand
from ...jazz.tally import Tricks, with_the_rest
from .base import SeatedForm
from .fields import BySeat, Parsed, count
from .fields import seat as seat_number


class EntryForm(SeatedForm):
    tab: ClassVar[str]

    dealer = Parsed(seat_number)
    due = Parsed(seat_number)
    """The dealer that the form was drawn with."""
    replaces = Parsed(parse_optional_number)
    seen = Parsed(count)
    """The match's last revision when the form was drawn."""
    shown = Parsed(str)
    """With no script: the entry whose verdict the player has been shown."""

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, object]:
        dealer = match.dealer_of(number)
        values = {"dealer": dealer, "due": dealer, "seen": match.last_revision}
        return {**values, "seating": format_seating(match.seating)}

    @cached_property
    def stated_dealer(self) -> Seat | None:
        return None if self.dealer.value == self.due.value else self.dealer.value

    def entry(self) -> Entry:
        raise NotImplementedError

    def checked_entry(self) -> Entry:
        entry = self.entry()
        tally_of(entry, self.dealer.value)
        return entry


class CountedForm(EntryForm):
    """Points and Cards both name the trump, and ask a player with 0 about tricks."""

    trump = Parsed(parse_trump)
    all_followed = Parsed(str)
    """Empty; `ask` once a miscount has been ruled out; `yes` once no trump is confirmed."""
    tricks = BySeat(parse_optional_number)

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, object]:
        values = super().opening_values(match, number, saved)
        if saved:
            values |= {
                f"tricks_{seat}": saved.tally.tricks[seat]
                for seat in SEATS
                if not saved.tally.points[seat]
            }
            values["trump"] = saved.tally.trump
            values["all_followed"] = "yes" if saved.tally.trump == NO_TRUMP else ""
        return values

    @cached_property
    def chosen_trump(self) -> Trump | None:
        trump = self.trump.value
        if self.all_followed.value == "ask" or (trump == NO_TRUMP and not self.all_followed.value):
            raise RuleError("confirm_no_trump")
        return trump

    def asked_about_tricks(self) -> list[Seat]:
        raise NotImplementedError

    def answered_tricks(self) -> Tricks:
        asked = self.asked_about_tricks()
        return trio(self.tricks.at(seat) if seat in asked else None for seat in SEATS)


class PointsForm(CountedForm):
    tab = "points"

    points = BySeat(parse_optional_number)
    count_all = Parsed(bool)

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, object]:
        points = {f"points_{seat}": saved.tally.points[seat] for seat in SEATS} if saved else {}
        return super().opening_values(match, number, saved) | points

    @cached_property
    def typed(self) -> Trio[int | None]:
        return trio(map(self.points.at, SEATS))

    @cached_property
    def totals(self) -> Trio[int]:
        trump = self.chosen_trump
        if self.count_all.value and None in self.typed:
            raise RuleError("all_totals_needed")
        return with_the_rest(self.typed, trump)

    def asked_about_tricks(self) -> list[Seat]:
        return [seat for seat, points in enumerate(self.totals) if points == 0]

    def entry(self) -> Entry:
        return Totals(self.totals, self.answered_tricks(), self.chosen_trump, self.stated_dealer)


class CardsForm(CountedForm):
    tab = "cards"

    pile = BySeat(parse_cards)
    rest = Parsed(seat_number)

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, object]:
        values = super().opening_values(match, number, saved) | {"rest": SEATS[-1]}
        if saved and (piles := saved.tally.piles):
            rest = values["rest"] = max(SEATS, key=lambda seat: len(piles[seat]))
            values |= {f"pile_{seat}": format_cards(piles[seat]) for seat in SEATS if seat != rest}
        return values

    @cached_property
    def captured(self) -> Captured:
        if (trump := self.chosen_trump) is None:
            raise RuleError("trump_needed")
        tapped = trio(map(self.pile.at, SEATS))
        return Captured(with_the_rest_of_the_cards(tapped, self.rest.value, trump), trump)

    def asked_about_tricks(self) -> list[Seat]:
        cards = self.captured
        if cards.is_whole_pack:
            # An empty pile may only be one that has not been tapped yet.
            return [seat for seat in SEATS if not cards.piles[seat]]
        return [seat for seat in SEATS if not points_of(cards.piles[seat], cards.trump)]

    def entry(self) -> Entry:
        tricks = self.answered_tricks()
        entry = replace(self.captured, tricks=tricks, dealer=self.stated_dealer)
        tally_of(entry)
        for seat in self.asked_about_tricks():
            if tricks[seat] is None:
                raise RuleError("tricks_needed", seat=seat)
        return entry


class RecordForm(EntryForm):
    tab = "record"

    plays = Parsed(parse_cards)
    revoke_stands = Parsed(parse_cards)
    """The cards up to and including a revoke that the table has chosen to let stand."""

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, object]:
        values = super().opening_values(match, number, saved)
        if saved and isinstance(saved.entry, Plays):
            values["plays"] = format_cards(saved.entry.cards)
        return values

    @cached_property
    def table(self) -> Table:
        cards = self.plays.value[: len(PACK)]
        return Table.after(cards, left_of(self.dealer.value), forgiving=True)

    @cached_property
    def revoke(self) -> IllegalCardError | None:
        table = self.table
        try:
            Table.after(table.plays, table.first_leader)
        except IllegalCardError as error:
            return error
        return None

    def entry(self) -> Entry:
        table, revoke = self.table, self.revoke
        if revoke:
            up_to_revoke = table.plays[: revoke.facts["position"] + 1]
            if self.revoke_stands.value != up_to_revoke:
                raise revoke
        require_whole_hand(len(self.plays.value))
        if revoke:
            return piles_as_taken(table, self.stated_dealer)
        return Plays(table.plays, self.dealer.value)


TABS: dict[str, type[EntryForm]] = {form.tab: form for form in (PointsForm, CardsForm, RecordForm)}


def tab_for(entry: Entry) -> str:
    return {Totals: PointsForm, Captured: CardsForm, Plays: RecordForm}[type(entry)].tab
