"""What the entry form shows as it is filled in: a verdict or a question, and the count keys."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...jazz.cards import NO_TRUMP, PACK, PLAIN_POINTS, Card, Suit, Trump
from ...jazz.entries import Captured, tally_of
from ...jazz.errors import JazzError
from ...jazz.rules import Rules
from ...jazz.seats import Seat, Trio
from ...jazz.table import Table
from ...jazz.tally import Outcome, most_worthless_tricks
from ...wording.errors import explain
from ..felt import trick_on_show
from .entry_forms import CardsForm, CountedForm, EntryForm, PointsForm, RecordForm
from .photo import Photo
from .photo_form import PhotoForm

# Not yet finished, rather than wrong.
_UNFINISHED = {
    "totals_missing",
    "all_totals_needed",
    "trump_needed",
    "last_trick_needed",
    "scores_missing",
    "too_few_cards",
    "tricks_needed",
    "picture_needed",
    "next_picture_needed",
}
_OF_TRICKS = {
    "tricks_needed",
    "too_few_points",
    "too_many_points",
    "no_such_piles",
    "too_few_tricks_left",
    "pile_and_tricks_differ",
}


@dataclass
class Preview:
    tally: Outcome | None = None
    error: JazzError | None = None
    message: str = ""
    asked: list[Seat] = field(default_factory=list)
    trick_choices: range = range(0)
    rest: Seat | None = None
    points: Trio[int] | None = None
    captured: Captured | None = None
    photo: Photo | None = None
    table: Table | None = None
    trick: tuple[int, dict[Seat, Card], Seat | None] | None = None

    @property
    def is_unfinished(self) -> bool:
        return self.error is not None and self.error.code in _UNFINISHED


def preview(form: EntryForm) -> Preview:
    shown = Preview()
    try:
        shown.tally = tally_of(form.entry(), form.dealer.value, form.rules)
    except JazzError as error:
        shown.error, shown.message = error, explain(error, form.names)
    # As much as can be worked out. The refusal is already in `error`.
    with suppress(JazzError):
        _add_working(shown, form)
    return shown


def _add_working(shown: Preview, form: EntryForm) -> None:
    if isinstance(form, RecordForm):
        shown.table = form.table
        shown.trick = trick_on_show(shown.table)
    if isinstance(form, PhotoForm):
        shown.photo = Photo(form.validated())
    if isinstance(form, CardsForm):
        shown.captured = form.captured
    if isinstance(form, PointsForm):
        shown.points = form.totals
        shown.rest = form.typed.index(None) if None in form.typed else None
    if isinstance(form, CountedForm) and (not shown.error or shown.error.code in _OF_TRICKS):
        shown.asked = form.asked_about_tricks()
        shown.trick_choices = range(most_worthless_tricks(form.trump.value, form.rules) + 1)


LAST_TRICK = "last"


class CountKey(NamedTuple):
    rank: str
    is_trump: bool
    points: int
    most: int
    """How many a hand holds."""
    most_with_no_trump: int


def count_keys(rules: Rules) -> list[CountKey]:
    """The most valuable first."""
    with_trump, without = _kinds(Suit.SPADES, rules), _kinds(NO_TRUMP, rules)
    keys = [CountKey(*kind, with_trump[kind], without[kind]) for kind in with_trump | without]
    keys.sort(key=lambda key: -key.points)
    return keys + [CountKey(LAST_TRICK, False, rules.last_trick, 1, 1)] * bool(rules.last_trick)


def _kinds(trump: Trump, rules: Rules) -> Counter[tuple[str, bool, int]]:
    return Counter(
        (card.rank, card.suit == trump and points != PLAIN_POINTS[card.rank], points)
        for card in PACK
        if (points := card.points(trump, rules))
    )
