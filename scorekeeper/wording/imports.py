"""What an import adds, and what it had to assume."""

from flask_babel import gettext as _
from flask_babel import ngettext

from ..app.import_plan import Assumption, Plan
from .words import later

_ASSUMPTIONS = {
    Assumption.TODAY: later("No date is given for %(matches)s: today is used."),
    Assumption.FIRST_SEAT_DEALS: later("No first dealer is given for %(matches)s: seat 1 deals."),
    Assumption.ENDED_EARLY: later(
        "Fewer than 12 hands are given for %(matches)s: counted as ended early."
    ),
    Assumption.LEFT_OPEN: later(
        "Fewer than 12 hands are given for %(matches)s marked as finished: left open."
    ),
}


def match_count(matches: int) -> str:
    return ngettext("%(num)d match", "%(num)d matches", matches)


def hand_count(hands: int) -> str:
    return ngettext("%(num)d hand", "%(num)d hands", hands)


def summary(plan: Plan, *, done: bool = False) -> str:
    if not plan.additions:
        return _("Nothing to add.")
    matches, hands = match_count(plan.new_matches), hand_count(plan.new_hands)
    if done:
        return _("Imported %(matches)s, %(hands)s.", matches=matches, hands=hands)
    return _("New: %(matches)s, %(hands)s.", matches=matches, hands=hands)


def remarks(plan: Plan) -> list[str]:
    lines = [_(_ASSUMPTIONS[each], matches=match_count(n)) for each, n in plan.assumptions.items()]
    if updated := len(plan.additions) - plan.new_matches:
        lines.append(
            _("Stored, and updated from the file: %(matches)s.", matches=match_count(updated))
        )
    if plan.unchanged:
        lines.append(_("Already stored: %(matches)s.", matches=match_count(plan.unchanged)))
    return lines
