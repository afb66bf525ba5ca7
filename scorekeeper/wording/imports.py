"""What an import adds and changes, and what it had to assume."""

from flask_babel import gettext as _
from flask_babel import ngettext

from ..app.importing.plan import Assumption, Difference, Fate, Item, Plan, Winner
from ..jazz.entries import tally_of
from ..jazz.match import Match
from ..sync import fields
from ..sync.hand_text import hand_from_text
from .changes import field_title, field_value
from .words import isolated, later, match_name, signed

_ASSUMPTIONS = {
    Assumption.TODAY: later("No date is given for %(matches)s: today is used."),
    Assumption.FIRST_SEAT_DEALS: later("No first dealer is given for %(matches)s: seat 1 deals."),
    Assumption.ENDED_EARLY: later("Hands are lacking in %(matches)s: counted as ended early."),
    Assumption.LEFT_OPEN: later("Hands are lacking in %(matches)s marked as finished: left open."),
}
_FATES = {
    Fate.UPDATED: later("Stored, and updated from the file: %(matches)s."),
    Fate.UNCHANGED: later("Already stored: %(matches)s."),
    Fate.STAYS_DELETED: later("Deleted in the app, and not brought back: %(matches)s."),
}
_DIFFERENCES = {
    Winner.FILE: later("%(what)s changes from %(stored)s to %(offered)s."),
    Winner.APP: later("%(what)s stays %(stored)s, as in the app. The file has %(offered)s."),
    Winner.NEITHER: later(
        "%(what)s is %(stored)s in the app, and %(offered)s in the file. Open the match to choose."
    ),
}


def match_count(matches: int) -> str:
    return ngettext("%(num)d match", "%(num)d matches", matches)


def hand_count(hands: int) -> str:
    return ngettext("%(num)d hand", "%(num)d hands", hands)


def summary(plan: Plan, *, done: bool = False) -> str:
    if not plan.changes_anything:
        return _("Nothing to add.")
    if not plan.packed and not plan.new_hands:
        return _("Mended: %(matches)s.", matches=match_count(len(plan.additions)))
    matches, hands = match_count(plan.fates[Fate.NEW]), hand_count(plan.new_hands)
    if done:
        return _("Imported %(matches)s, %(hands)s.", matches=matches, hands=hands)
    return _("New: %(matches)s, %(hands)s.", matches=matches, hands=hands)


def remarks(plan: Plan) -> list[str]:
    lines = [_(_ASSUMPTIONS[each], matches=match_count(n)) for each, n in plan.assumptions.items()]
    lines += [
        _(words, matches=match_count(plan.fates[fate]))
        for fate, words in _FATES.items()
        if plan.fates[fate] and (fate is not Fate.UPDATED or plan.packed or plan.new_hands)
    ]
    if plan.disputes:
        lines.append(_("In dispute with the app: %(matches)s.", matches=match_count(plan.disputes)))
    for piece in plan.pieces:
        facts = {"match": match_name(piece), "hands": hand_count(len(piece.hands))}
        lines.append(
            _(
                "Deleted, since it is a piece of a match in the file: %(match)s (%(hands)s).",
                **facts,
            )
        )
    if plan.notes_left_out:
        lines.append(_("Remarks that are not shown: %(number)s.", number=plan.notes_left_out))
    return lines


def fate(item: Item) -> str:
    if item.fate is Fate.STAYS_DELETED:
        return _("Deleted in the app, and stays so")
    if item.new_hands:
        return _("Adds %(hands)s", hands=hand_count(item.new_hands))
    return {Fate.NEW: _("New"), Fate.UPDATED: _("Mended")}.get(item.fate) or _("Already stored")


def differences(item: Item) -> list[str]:
    return [_difference(each, item.stored) for each in item.differences if item.stored]


def _difference(difference: Difference, match: Match) -> str:
    field = difference.field
    stored, offered = (_value(field, each, match) for each in difference[1:3])
    what = field_title(field)
    if not difference.stored and difference.winner is Winner.APP:
        return _("%(what)s stays taken back. The file has %(offered)s.", what=what, offered=offered)
    if not difference.offered:
        return _("%(what)s is taken back. It was %(stored)s.", what=what, stored=stored)
    if stored == offered:
        return _("%(what)s gains details from the file.", what=what)
    return _(_DIFFERENCES[difference.winner], what=what, stored=stored, offered=offered)


def _value(field: str, value: str, match: Match) -> str:
    if field not in fields.HAND_NUMBERS:
        return field_value(field, value, match)
    if not value:
        return _("taken back")
    entry, rules = hand_from_text(value, match.seating)
    tally = tally_of(entry, rules=rules)
    scores = "/".join(map(signed, tally.verdict.scores))
    words = f"{'/'.join(map(str, tally.points))} ({scores})" if tally.verdict.condition else scores
    if entry.dealer is None:
        return words
    return _("%(hand)s, dealt by %(name)s", hand=words, name=isolated(match.players[entry.dealer]))
