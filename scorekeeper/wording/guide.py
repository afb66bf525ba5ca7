"""What the guided hand says. Every name and figure is read from the table."""

from flask_babel import gettext as _

from ..jazz.cards import TRUMP_POINTS
from ..jazz.hand import Hand
from ..jazz.scoring import Condition
from ..jazz.seats import Trio
from ..jazz.table import Table
from ..play.guide import LEARNER, Lesson, card_wanted
from ..play.so_far import verdict_so_far
from .verdicts import headline, over_limit
from .words import card_label, later, suit_name

_LESSONS = {
    Lesson.AIM: later(
        "You are %(you)s. Everyone plays one card to each trick. Take many points or few, but"
        " never end up in the middle."
    ),
    Lesson.FOLLOW_SUIT: later(
        "%(leader)s led %(led)s. You must follow suit when you can, so tap one of your %(led)s."
    ),
    Lesson.CARD_POINTS: later(
        "The highest card of the suit led takes the trick, so %(leader)s gets its %(points)s"
        " points. Only aces, court cards and tens count."
    ),
    Lesson.SET_TRUMP: later(
        "You have no %(led)s. The first player who cannot follow sets trump: the suit of the card"
        " they play. Play %(card)s."
    ),
    Lesson.JACK_AND_NINE: later(
        "Any trump beats the other suits. See your jack and nine jump: in trump they are the two"
        " highest cards, worth %(jack)s and %(nine)s. Lead %(card)s."
    ),
    Lesson.NINE_BEAT_ACE: later(
        "Your nine beat the ace: in a plain suit it would have lost, and counted nothing. Now lead"
        " %(card)s, and let someone else take a trick."
    ),
    Lesson.MIDDLE_LOSES: later(
        "%(verdict)s, and would lose if the hand ended now: the most points and the fewest both"
        " win. But going %(over_limit)s loses, and so does taking no trick."
    ),
    Lesson.CANNOT_FOLLOW: later(
        "You have no %(led)s, and trump is already set. Play any card: trump the trick, or stay"
        " out of it."
    ),
}


def lesson(lesson: Lesson, hand: Hand, names: Trio[str]) -> str:
    table, card = hand.table, card_wanted(hand)
    if lesson is Lesson.RESULT:
        return _result(table)
    if lesson is Lesson.ON_YOUR_OWN:
        return _where_you_stand(table)
    return _(
        _LESSONS[lesson],
        you=names[LEARNER],
        leader=names[table.leader],
        points=table.points[table.leader],
        led=table.led and suit_name(table.led),
        card=card and card_label(card),
        jack=TRUMP_POINTS["J"],
        nine=TRUMP_POINTS["9"],
        verdict=headline(verdict_so_far(table), names, table.rules),
        over_limit=over_limit(table.rules),
    )


def _where_you_stand(table: Table) -> str:
    verdict = verdict_so_far(table)
    if verdict.scores[LEARNER] < 0:
        return _("You choose. As it stands you would lose: pass the leader, or let both pass you.")
    if table.points[LEARNER] == max(table.points):
        return _(
            "You choose. You have the most points: stay ahead, without going %(over_limit)s.",
            over_limit=over_limit(table.rules),
        )
    return _("You choose. As it stands you are safe: keep out of the middle.")


def _result(table: Table) -> str:
    verdict = table.tally().verdict
    if verdict.condition is not Condition.MIDDLE:
        return _("The middle loses only when nothing like this happens. Now you know the game.")
    if verdict.seat == LEARNER:
        return _("One had more points than you and one had fewer, so you lose. Now you know why.")
    return _("You kept out of the middle, and that is all it takes. Now you know the game.")
