"""What the review says about a play."""

from flask_babel import format_decimal
from flask_babel import gettext as _

from ..bots import Estimate, Rating
from ..jazz.cards import CARDS_IN_TRICK
from ..jazz.scoring import Condition
from ..jazz.seats import Trio
from .words import card_label, later

_RISKS = {
    Condition.ALL_TRICKS: later("%(card)s let another player take every trick from %(name)s"),
    Condition.NO_TRICK: later("%(card)s left %(name)s likely without a trick"),
    Condition.OVER_100: later("%(card)s left %(name)s likely over 100"),
    Condition.EQUAL_POINTS: later("%(card)s left %(name)s likely in a tie"),
    Condition.MIDDLE: later("%(card)s left %(name)s likely in the middle"),
    None: later("%(card)s hurt %(name)s's chances"),
}


def estimate_of_play(rating: Rating) -> Estimate:
    return next(each for each in rating.estimates if each.card == rating.played)


def trick_of(rating: Rating) -> int:
    return rating.position // CARDS_IN_TRICK + 1


def mistake(rating: Rating, names: Trio[str]) -> str:
    risk = _RISKS[estimate_of_play(rating).risk]
    return _(
        "Trick %(trick)s: %(harm)s; %(better)s was worth about %(cost)s more.",
        trick=trick_of(rating),
        harm=_(risk, card=card_label(rating.played), name=names[rating.seat]),
        better=card_label(rating.estimates[0].card),
        cost=format_decimal(rating.cost, "0.0"),
    )
