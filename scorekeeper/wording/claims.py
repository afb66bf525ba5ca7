"""What the table is told when a seat changes hands."""

from collections.abc import Iterable

from ..jazz.cards import CARDS_IN_TRICK, TRICKS_IN_HAND
from ..jazz.seats import Trio
from ..play.game import Handover, SeatChange
from .language import gettext as _
from .language import gettext_noop

_HANDOVERS = {
    Handover.TO_PHONE: gettext_noop("%(name)s's seat was moved to another phone."),
    Handover.TO_COMPUTER: gettext_noop("%(name)s's seat was given to the computer."),
    Handover.FROM_COMPUTER: gettext_noop("A phone took %(name)s's seat over from the computer."),
    Handover.RELEASED: gettext_noop("%(name)s's seat was left open to any phone."),
}
_TO_SHARED_PHONE = gettext_noop("%(name)s's seat was moved to %(other)s's phone.")


def announcements(changes: Iterable[SeatChange], names: Trio[str]) -> list[str]:
    return [_announcement(change, names) for change in changes]


def _announcement(change: SeatChange, names: Trio[str]) -> str:
    if change.shares_with is None:
        event = _(_HANDOVERS[change.handover], name=names[change.seat])
    else:
        event = _(_TO_SHARED_PHONE, name=names[change.seat], other=names[change.shares_with])
    trick = min(change.position // CARDS_IN_TRICK + 1, TRICKS_IN_HAND)
    return _("Trick %(number)s: %(event)s", number=trick, event=event)
