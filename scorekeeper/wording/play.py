"""What is said during play on the screen: changes of seat, the guided hand, hints and reviews."""

from collections.abc import Iterable

from ..jazz.cards import CARDS_IN_TRICK, TRICKS_IN_HAND, TRUMP_POINTS
from ..jazz.hand import Hand
from ..jazz.scoring import Condition
from ..jazz.seats import Trio
from ..jazz.table import Table
from ..play.bots import Advice, Mark, PlayRating
from ..play.bots.advice import Contrast, Effect, effect_of
from ..play.bots.engine import Fate
from ..play.game import SeatChange, SeatMove
from ..play.guide import LEARNER, Lesson, card_wanted
from ..play.so_far import verdict_so_far
from .language import format_decimal, gettext_noop, pgettext
from .language import gettext as _
from .verdicts import over_limit
from .words import card_label, suit_name

_SEAT_MOVES = {
    SeatMove.TO_PHONE: gettext_noop("%(name)s's seat was moved to another phone."),
    SeatMove.TO_COMPUTER: gettext_noop("%(name)s's seat was given to the computer."),
    SeatMove.FROM_COMPUTER: gettext_noop("A phone took %(name)s's seat over from the computer."),
    SeatMove.RELEASED: gettext_noop("%(name)s's seat was left open to any phone."),
}
_TO_SHARED_PHONE = gettext_noop("%(name)s's seat was moved to %(other)s's phone.")


def announcements(changes: Iterable[SeatChange], names: Trio[str]) -> list[str]:
    return [_announcement(change, names) for change in changes]


def _announcement(change: SeatChange, names: Trio[str]) -> str:
    if change.shares_with is None:
        event = _(_SEAT_MOVES[change.handover], name=names[change.seat])
    else:
        event = _(_TO_SHARED_PHONE, name=names[change.seat], other=names[change.shares_with])
    trick = min(change.position // CARDS_IN_TRICK + 1, TRICKS_IN_HAND)
    return _("Trick %(number)s: %(event)s", number=trick, event=event)


_LESSONS = {
    Lesson.AIM: gettext_noop(
        "You are %(you)s. Everyone plays one card to each trick. Take many points or few, but"
        " never end up in the middle."
    ),
    Lesson.FOLLOW_SUIT: gettext_noop(
        "%(leader)s led %(led)s. You must follow suit when you can, so tap one of your %(led)s."
    ),
    Lesson.CARD_POINTS: gettext_noop(
        "The highest card of the suit led takes the trick, so %(leader)s gets its %(points)s"
        " points. So far only aces, court cards and tens count."
    ),
    Lesson.SET_TRUMP: gettext_noop(
        "You have no %(led)s. The first player who cannot follow sets trump: the suit of the card"
        " they play. Play %(card)s."
    ),
    Lesson.JACK_AND_NINE: gettext_noop(
        "Any trump beats the other suits. See your jack and nine jump: in trump they are the two"
        " highest cards, worth %(jack)s and %(nine)s. Lead %(card)s."
    ),
    Lesson.NINE_BEAT_ACE: gettext_noop(
        "Your nine beat the ace: in a plain suit it would have lost, and counted nothing. Now lead"
        " %(card)s, and let someone else take a trick."
    ),
    Lesson.MIDDLE_LOSES: gettext_noop(
        "%(middle)s is in the middle, and would lose if the hand ended now: the most points and the"
        " fewest both win. But going %(over_limit)s loses, and so does taking no trick."
    ),
    Lesson.CANNOT_FOLLOW: gettext_noop(
        "You have no %(led)s, and trump is already set, so you may play any card. Only a trump can"
        " take the trick."
    ),
}


def lesson(lesson: Lesson, hand: Hand, names: Trio[str]) -> str:
    table, card = hand.table, card_wanted(hand)
    if lesson is Lesson.RESULT:
        return _result(table)
    if lesson is Lesson.ON_YOUR_OWN:
        choice = _("You choose.") if len(hand.legal_cards) > 1 else _("You have no choice.")
        return f"{choice} {_where_you_stand(table)}"
    return _(
        _LESSONS[lesson],
        you=names[LEARNER],
        leader=names[table.leader],
        points=table.points[table.leader],
        led=table.led and suit_name(table.led),
        card=card and card_label(card),
        jack=TRUMP_POINTS["J"],
        nine=TRUMP_POINTS["9"],
        middle=names[verdict_so_far(table).seat or 0],
        over_limit=over_limit(table.rules),
    )


def _where_you_stand(table: Table) -> str:
    """Everyone has taken a trick in the opening, so only the points are left to decide."""
    verdict = verdict_so_far(table)
    is_apart, facts = verdict.seat == LEARNER, {"over_limit": over_limit(table.rules)}
    if verdict.condition is Condition.OVER_100:
        # The learner's trumps leave too few points for anyone else to get there.
        return _("You are %(over_limit)s, so this hand is lost whatever you play.", **facts)
    if verdict.seat is None:
        return _("All three are level: as it stands nobody would win or lose.")
    if verdict.condition is Condition.EQUAL_POINTS:
        if is_apart:
            return _("The other two are level: as it stands you would win alone.")
        return _("You are level with another player: as it stands you would both lose.")
    if is_apart:
        return _("You are in the middle, and as it stands you would lose.")
    if table.points[LEARNER] == max(table.points):
        return _("You have the most points: stay ahead, without going %(over_limit)s.", **facts)
    return _("You have the fewest points, and as it stands you would win.")


def _result(table: Table) -> str:
    verdict = table.tally().verdict
    if verdict.condition is not Condition.MIDDLE:
        return _("The middle loses only when nothing like this happens. Now you know the game.")
    if verdict.seat == LEARNER:
        return _("One had more points than you and one had fewer, so you lose. Now you know why.")
    return _("You kept out of the middle, so you win. Now you know the game.")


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


def trick_of(rating: PlayRating) -> int:
    return rating.position // CARDS_IN_TRICK + 1


def finding(rating: PlayRating, names: Trio[str]) -> str:
    """The heading of a marked play."""
    heading = (
        gettext_noop("Trick %(trick)s: %(name)s played %(card)s, but %(rival)s was better")
        if rating.mark == Mark.MISTAKE
        else gettext_noop("Trick %(trick)s: %(name)s found the right card, %(card)s")
    )
    played, rival = card_label(rating.played), card_label(rating.rival or rating.played)
    return _(heading, trick=trick_of(rating), name=names[rating.seat], card=played, rival=rival)


def reason(rating: PlayRating, hand: Hand, names: Trio[str]) -> str:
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
