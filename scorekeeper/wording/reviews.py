"""What a hint and a review say about a card."""

from ..jazz.cards import CARDS_IN_TRICK
from ..jazz.hand import Hand
from ..jazz.seats import Trio
from ..jazz.table import Table
from ..play.bots import Advice, Mark, Rating
from ..play.bots.endings import Fate
from ..play.bots.reasons import Contrast, Effect, effect_of
from .language import format_decimal, gettext_noop, pgettext
from .language import gettext as _
from .verdicts import over_limit
from .words import card_label, suit_name

_ORDERS = {
    Effect.SETS_TRUMP: gettext_noop("Make %(suit)s trump with %(card)s"),
    Effect.TAKES: gettext_noop("Take the trick with %(card)s"),
    Effect.DUCKS: gettext_noop("Stay out of this trick with %(card)s"),
    Effect.OPEN: gettext_noop("Play %(card)s"),
}
_AIMS = {
    Fate.LOWEST: gettext_noop("%(play)s, and aim for the fewest points."),
    Fate.HIGHEST: gettext_noop("%(play)s, and aim for the most points."),
    Fate.OTHER_OVER_LIMIT: gettext_noop("%(play)s, and aim to put %(name)s %(over)s."),
    Fate.OTHER_WITHOUT_TRICK: gettext_noop(
        "%(play)s, and aim to keep %(name)s from taking a trick."
    ),
    Fate.OTHERS_TIED: gettext_noop("%(play)s, and aim to leave the other two tied."),
    Fate.ALL_TRICKS: gettext_noop("%(play)s, and aim to take every trick."),
}
_DEEDS = {
    Effect.SETS_TRUMP: gettext_noop("Making %(suit)s trump with %(card)s"),
    Effect.TAKES: gettext_noop("Taking the trick with %(card)s"),
    Effect.DUCKS: gettext_noop("Staying out of the trick with %(card)s"),
}
_CONSEQUENCES = {
    Fate.MIDDLE: gettext_noop("%(deed)s leaves %(name)s in the middle"),
    Fate.OVER_LIMIT: gettext_noop("%(deed)s puts %(name)s %(over)s"),
    Fate.WITHOUT_TRICK: gettext_noop("%(deed)s leaves %(name)s without a trick"),
    Fate.TIED: gettext_noop("%(deed)s leaves %(name)s in a tie"),
    Fate.OTHER_HAS_ALL_TRICKS: gettext_noop("%(deed)s lets another player take every trick"),
    Fate.OTHERS_TIED: gettext_noop("%(deed)s leaves the other two tied"),
    Fate.ALL_TRICKS: gettext_noop("%(deed)s gives %(name)s every trick"),
    None: gettext_noop("%(deed)s costs %(name)s the hand"),
}


def advice(advice: Advice, names: Trio[str]) -> str:
    """One or two sentences, said to the player to move."""
    view, card, aim, contrast = advice
    table, label = view.table, card_label(card)
    if len(view.legal_cards) == 1:
        return _("You have no choice: %(card)s is the only card you can play.", card=label)
    if not contrast:
        return _("It hardly matters here: %(card)s does about as well as any other.", card=label)
    play = _(_ORDERS[effect_of(table, card)], card=label, suit=suit_name(card.suit))
    if aim:
        loser = "" if aim.loser is None else names[aim.loser]
        order = _(_AIMS[aim.fate], play=play, name=loser, over=over_limit(table.rules))
    else:
        order = f"{play}."
    you = pgettext("object of a verb", "you")
    return f"{order} {_contrasted(contrast, table, you)}"


def trick_of(rating: Rating) -> int:
    return rating.position // CARDS_IN_TRICK + 1


def finding(rating: Rating, names: Trio[str]) -> str:
    """The heading of a marked play."""
    heading = (
        gettext_noop("Trick %(trick)s: %(name)s played %(card)s, but %(rival)s was better")
        if rating.mark == Mark.MISTAKE
        else gettext_noop("Trick %(trick)s: %(name)s found the right card, %(card)s")
    )
    played, rival = card_label(rating.played), card_label(rating.rival or rating.played)
    return _(heading, trick=trick_of(rating), name=names[rating.seat], card=played, rival=rival)


def reason(rating: Rating, hand: Hand, names: Trio[str]) -> str:
    """Why a play is marked."""
    if rating.contrast:
        return _contrasted(rating.contrast, hand.rewound(rating.position).table, names[rating.seat])
    gap = format_decimal(abs(rating.cost), "0.0")
    return _("The choice was worth about %(gap)s in the score of the hand.", gap=gap)


def _contrasted(contrast: Contrast, table: Table, name: str) -> str:
    """Names first the card after which that ending is likelier."""
    fate, better, after_better, worse, after_worse = contrast
    (seldom, other), (often, card) = sorted([(after_better, better), (after_worse, worse)])
    deed, effect = card_label(card), effect_of(table, card)
    if effect in _DEEDS and (effect == Effect.SETS_TRUMP or effect != effect_of(table, other)):
        deed = _(_DEEDS[effect], card=deed, suit=suit_name(card.suit))
    return _(
        "%(consequence)s in %(often)s of ten deals, %(other)s in %(seldom)s.",
        consequence=_(_CONSEQUENCES[fate], deed=deed, name=name, over=over_limit(table.rules)),
        often=_deals(often),
        other=card_label(other),
        seldom=_deals(seldom),
    )


def _deals(count: int) -> str:
    words = _("none, one, two, three, four, five, six, seven, eight, nine, ten")
    return words.split(", ")[count]
