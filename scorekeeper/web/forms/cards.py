"""The two tabs of the entry form that take cards."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from ...formats.notation import format_cards, parse_cards
from ...jazz.cards import PACK
from ...jazz.entries import (
    Captured,
    Entry,
    Plays,
    counting_cards,
    piles_as_taken,
    with_the_rest_of_the_cards,
    without_read_play,
)
from ...jazz.errors import RuleError
from ...jazz.match import Match, Row
from ...jazz.seats import SEATS, Seat, first_to_lead, trio
from ...jazz.table import IllegalCardError, Table, points_of_piles, require_whole_hand
from .entry import CountedForm, EntryForm
from .fields import BySeat, Parsed, optional, seat


class CardsForm(CountedForm):
    tab = "cards"

    pile = BySeat(parse_cards)
    rest = Parsed(seat)
    whole_pack = Parsed(bool)
    last_trick = Parsed(optional(seat))
    offered = Parsed(parse_cards)
    """The cards that the grid has shown. Any other that counts is asked about."""

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        values = super().opening_values(match, number, saved) | {"rest": match.playing(number)[-1]}
        if saved and (piles := saved.tally.piles):
            by_seat = dict(zip(saved.seats, piles, strict=True))
            rest = values["rest"] = max(by_seat, key=lambda at: len(by_seat[at]))
            values |= {f"pile_{at}": format_cards(by_seat[at]) for at in by_seat if at != rest}
            values["whole_pack"] = "on" if sum(map(len, piles)) == len(PACK) else None
            values["offered"] = format_cards(card for pile in piles for card in pile)
            as_piles = saved._replace(entry=without_read_play(saved.entry))
            values["last_trick"] = match.last_trick_taker(as_piles)
        return values

    @cached_property
    def captured(self) -> Captured:
        if (trump := self.chosen_trump) is None:
            raise RuleError("trump_needed")
        cards = PACK if self.whole_pack.value else counting_cards(trump, self.rules)
        rest, tapped = self.place_of(self.rest.value), trio(map(self.pile.at, self.seats))
        piles = with_the_rest_of_the_cards(tapped, SEATS[-1] if rest is None else rest, cards)
        last = self.place_of(self.last_trick.value)
        return Captured(piles, trump, last_trick=last, revoked=self.revoked.value)

    def asked_about_tricks(self) -> list[Seat]:
        cards = self.captured
        if cards.is_whole_pack:
            # An empty pile may just not have been tapped yet.
            return [place for place in SEATS if not cards.piles[place]]
        points = points_of_piles(cards.piles, cards.trump, self.rules, cards.last_trick)
        return [place for place in SEATS if not points[place]]

    def count(self) -> Entry:
        if offered := self.offered.value:
            placed = {*offered, *(card for each in self.seats for card in self.pile.at(each))}
            for card in counting_cards(self.captured.trump, self.rules):
                if card not in placed:
                    raise RuleError("owner_needed", card=card)
        return replace(self.captured, tricks=self.answered_tricks())

    def entry(self) -> Entry:
        entry, tricks = super().entry(), self.answered_tricks()
        for place in self.asked_about_tricks():
            if tricks[place] is None:
                raise RuleError("tricks_needed", seat=place)
        return entry


class RecordForm(EntryForm):
    tab = "record"

    plays = Parsed(parse_cards)
    revoke_stands = Parsed(parse_cards)
    """The cards up to and including a revoke that the table has chosen to let stand."""

    @classmethod
    def opening_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        values = super().opening_values(match, number, saved)
        # A play that was read from the piles must not become a record unseen.
        if saved and isinstance(saved.entry, Plays) and not saved.entry.from_piles:
            values["plays"] = format_cards(saved.entry.cards)
        return values

    @cached_property
    def table(self) -> Table:
        leader = first_to_lead(self.seats, self.dealer.value)
        return Table.after(self.plays.value[: len(PACK)], leader, self.rules, forgiving=True)

    @cached_property
    def revoke(self) -> IllegalCardError | None:
        try:
            Table.after(self.table.plays, self.table.first_leader)
        except IllegalCardError as error:
            return error
        return None

    def count(self) -> Entry:
        table, revoke = self.table, self.revoke
        if revoke and self.revoke_stands.value != table.plays[: revoke.facts["position"] + 1]:
            raise revoke
        require_whole_hand(len(self.plays.value))
        if revoke:
            return replace(piles_as_taken(table), revoked=True)
        return Plays(table.plays, dealer=self.dealer.value)
