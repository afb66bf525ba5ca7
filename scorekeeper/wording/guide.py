"""What the guided hand says. Every name and figure is read from the table."""

from ..jazz.cards import TRUMP_POINTS
from ..jazz.hand import Hand
from ..jazz.scoring import Condition
from ..jazz.seats import Trio
from ..jazz.table import Table
from ..play.guide import LEARNER, Lesson, card_wanted
from ..play.so_far import verdict_so_far
from .language import gettext as _
from .language import gettext_noop
from .verdicts import over_limit
from .words import card_label, suit_name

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
