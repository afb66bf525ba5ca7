"""The forms that enter a hand, one a tab. The camera's is in `photo`.

Inputs are by seat at the table. An entry is by place in the hand, which only three have.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from werkzeug.datastructures import MultiDict

from ...app.hands import Submission
from ...formats.ids import id_from_content
from ...formats.notation import format_cards, parse_cards, parse_optional_number, parse_trump
from ...jazz.cards import NO_TRUMP, PACK, Trump
from ...jazz.entries import (
    Captured,
    Entry,
    Plays,
    Scores,
    Totals,
    counting_cards,
    piles_as_taken,
    tally_of,
    with_the_rest_of_the_cards,
    without_read_play,
)
from ...jazz.errors import RuleError
from ...jazz.match import Match, Row
from ...jazz.scoring import LEVEL, Verdict, bare_scores
from ...jazz.seats import SEATS, Seat, Trio, first_to_lead, picked, playing, trio
from ...jazz.table import IllegalCardError, Table, points_of_piles, require_whole_hand
from ...jazz.tally import Tricks, with_the_rest
from ...sync.fields import lineup_to_text
from ..forms import ParsedField, SeatedForm, SeatsField, optional, parse_count, parse_seat


class EntryForm(SeatedForm):
    tab: ClassVar[str]

    dealer = ParsedField(parse_seat)
    due = ParsedField(parse_seat)
    """The dealer that the form was drawn with."""
    replaces = ParsedField(parse_optional_number)
    seen = ParsedField(parse_count)
    """The match's last revision when the form was drawn."""
    shown = ParsedField(str)
    """Without JavaScript: the entry whose verdict the player has been shown."""
    revoked = ParsedField(bool)
    new_scores = ParsedField(str)
    """The scores that the player has agreed may replace those of a scores-only hand."""

    @classmethod
    def initial(cls, match: Match, number: int, saved: Row | None, **values: object) -> Self:
        values = cls.initial_values(match, number, saved) | values
        typed = {name: str(each) for name, each in values.items() if each is not None}
        return cls(MultiDict(typed)).for_hand(match, number)

    @classmethod
    def initial_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        dealer = match.dealer_of(number)
        values = {"dealer": dealer, "due": dealer, "seen": match.last_revision}
        values |= {"replaces": saved.revision} if saved else {}
        revoked = "on" if saved and saved.entry.revoked else None
        return {**values, "seating": lineup_to_text(match.lineup), "revoked": revoked}

    def for_hand(self, match: Match, number: int) -> Self:
        self.match, self.number, self.rules = match, number, match.rules
        return self

    @property
    def seats_drawn(self) -> range:
        """The match may have got more since."""
        return range(len(self.seating.value.seating))

    @cached_property
    def at_table(self) -> tuple[Seat, ...]:
        """Those who could have dealt this hand."""
        lineup = self.seating.value
        return self.match.at_table(self.number) if lineup == self.match.lineup else lineup.present

    def playing(self, dealer: Seat) -> Trio[Seat]:
        if dealer not in self.at_table:
            raise RuleError("no_such_seat", number=dealer + 1)
        if self.seating.value == self.match.lineup:
            return self.match.playing(self.number, dealer)
        return playing(dealer, self.at_table)

    @cached_property
    def seats(self) -> Trio[Seat]:
        return self.playing(self.dealer.value)

    @cached_property
    def names(self) -> Trio[str]:
        return picked(self.players(self.match), self.seats)

    def place_of(self, table_seat: Seat | None) -> Seat | None:
        return self.seats.index(table_seat) if table_seat in self.seats else None

    def bare_entry(self) -> Entry:
        """The entry, without who played and who dealt."""
        raise NotImplementedError

    def entry(self) -> Entry:
        """Checked, and by the seats that the form was drawn with."""
        entry, dealer = self.bare_entry(), self.dealer.value
        is_as_due = dealer == self.due.value and self.match.size == len(SEATS)
        if entry.dealer is None and not is_as_due:
            entry = replace(entry, dealer=dealer)
        entry = replace(entry, seats=self.seats)
        self._require_same_scores(entry, tally_of(entry, dealer, self.rules).verdict)
        return entry

    def submission(self) -> Submission:
        seating = self.seating.value.seating
        return Submission(self.number, self.entry(), seating, self.replaces.value, self.seen.value)

    def content_key(self) -> str | None:
        """The same for a double tap or a retry, which may come with a newer CSRF token."""
        typed = sorted(each for each in self.raw_values.items() if each[0] != "csrf_token")
        return self.request_key(id_from_content(repr(typed)))

    def _require_same_scores(self, entry: Entry, verdict: Verdict) -> None:
        """Adding the count to bare scores is not expected to change who lost."""
        if isinstance(entry, Scores) or not (
            self.replaces.value and self.match.has_hand(self.number)
        ):
            return
        saved, scores = self.match.row(self.number), ",".join(map(str, verdict.scores))
        is_bare = isinstance(saved.entry, Scores) and saved.revision == self.replaces.value
        if is_bare and saved.verdict.scores != verdict.scores and self.new_scores.value != scores:
            raise RuleError("points_change_scores", verdict=verdict, agreeing=scores)


class ScoresForm(EntryForm):
    tab = "scores"

    choice = ParsedField(str)
    """The button that was pressed, as `lost:SEAT` or `won:SEAT`, or `level`."""

    def bare_entry(self) -> Entry:
        outcome, _, apart = self.choice.value.partition(":")
        if outcome == "level":
            return Scores(LEVEL, revoked=self.revoked.value)
        if outcome not in ("lost", "won") or (place := self.place_of(parse_seat(apart))) is None:
            raise RuleError("scores_missing")
        return Scores(bare_scores(place, won=outcome == "won"), revoked=self.revoked.value)


class CountedForm(EntryForm):
    """Points and Cards both name the trump, and ask a player with 0 about tricks."""

    trump = ParsedField(parse_trump)
    all_followed = ParsedField(str)
    """Empty; `ask` once a miscount has been ruled out; `yes` once no trump is confirmed."""
    tricks = SeatsField(parse_optional_number)

    @classmethod
    def initial_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        values = super().initial_values(match, number, saved)
        if saved:
            counts = zip(saved.seats, saved.tally.points, saved.tally.tricks, strict=True)
            values |= {f"tricks_{at}": tricks for at, points, tricks in counts if not points}
            values["trump"] = saved.tally.trump
            values["all_followed"] = "yes" if saved.tally.trump == NO_TRUMP else ""
        return values

    @cached_property
    def chosen_trump(self) -> Trump | None:
        trump, all_followed = self.trump.value, self.all_followed.value
        if all_followed == "ask" or (trump == NO_TRUMP and not all_followed):
            raise RuleError("confirm_no_trump")
        return trump

    def asked_about_tricks(self) -> list[Seat]:
        raise NotImplementedError

    def answered_tricks(self) -> Tricks:
        asked = self.asked_about_tricks()
        return trio(self.tricks.at(self.seats[at]) if at in asked else None for at in SEATS)


class PointsForm(CountedForm):
    tab = "points"

    points = SeatsField(parse_optional_number)
    count_all = ParsedField(bool)

    @classmethod
    def initial_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        points = {f"points_{at}": each for at, each in enumerate(saved.points if saved else ())}
        return super().initial_values(match, number, saved) | points

    @cached_property
    def typed(self) -> Trio[int | None]:
        return trio(map(self.points.at, self.seats))

    @cached_property
    def totals(self) -> Trio[int]:
        trump = self.chosen_trump
        if self.count_all.value and None in self.typed:
            raise RuleError("all_totals_needed")
        return with_the_rest(self.typed, trump, self.rules)

    def asked_about_tricks(self) -> list[Seat]:
        return [place for place, points in enumerate(self.totals) if points == 0]

    def bare_entry(self) -> Entry:
        tricks = self.answered_tricks()
        return Totals(self.totals, tricks, self.chosen_trump, revoked=self.revoked.value)


class CardsForm(CountedForm):
    tab = "cards"

    pile = SeatsField(parse_cards)
    rest = ParsedField(parse_seat)
    whole_pack = ParsedField(bool)
    last_trick = ParsedField(optional(parse_seat))
    offered = ParsedField(parse_cards)
    """The cards that the grid has shown. Any other that counts is asked about."""

    @classmethod
    def initial_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        values = super().initial_values(match, number, saved) | {"rest": match.playing(number)[-1]}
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

    def bare_entry(self) -> Entry:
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

    plays = ParsedField(parse_cards)
    revoke_stands = ParsedField(parse_cards)
    """The cards up to and including a revoke that the table has chosen to let stand."""

    @classmethod
    def initial_values(cls, match: Match, number: int, saved: Row | None) -> dict[str, Any]:
        values = super().initial_values(match, number, saved)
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

    def bare_entry(self) -> Entry:
        table, revoke = self.table, self.revoke
        if revoke and self.revoke_stands.value != table.plays[: revoke.facts["position"] + 1]:
            raise revoke
        require_whole_hand(len(self.plays.value))
        if revoke:
            return replace(piles_as_taken(table), revoked=True)
        return Plays(table.plays, dealer=self.dealer.value)
