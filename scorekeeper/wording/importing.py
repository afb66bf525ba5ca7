"""What a sheet or a hand-over adds and changes."""

from itertools import starmap

from ..app.importing.plan import ImportStatus, MatchPreview, Plan
from ..jazz.match import Match
from ..sync import fields
from ..sync.history import Difference, Resolution
from . import changes as facts
from . import money
from .changes import disputes, field_title, field_value, state_change
from .language import gettext as _
from .language import gettext_noop, ngettext
from .words import hand_count, match_count

_COUNTED = {
    ImportStatus.NEW: gettext_noop("New: %(matches)s."),
    ImportStatus.CHANGED: gettext_noop("Changed: %(matches)s."),
    ImportStatus.DELETED: gettext_noop("Moved to Deleted matches: %(matches)s."),
    ImportStatus.JOINED: gettext_noop("Joined with another match: %(matches)s."),
    ImportStatus.KNOWN: gettext_noop("Already here: %(matches)s."),
    ImportStatus.STAYS_DELETED: gettext_noop(
        "Deleted in the app, and not brought back: %(matches)s."
    ),
    ImportStatus.COMES_DELETED: gettext_noop(
        "Deleted by the sender, and put in Deleted matches: %(matches)s."
    ),
}
_STATUSES = {
    ImportStatus.NEW: gettext_noop("New"),
    ImportStatus.CHANGED: gettext_noop("Changed"),
    ImportStatus.DELETED: gettext_noop("Moves to Deleted matches"),
    ImportStatus.JOINED: gettext_noop("The sender has joined this with another match"),
    ImportStatus.KNOWN: gettext_noop("Already here"),
    ImportStatus.STAYS_DELETED: gettext_noop("Deleted in the app, and stays so"),
    ImportStatus.COMES_DELETED: gettext_noop("Deleted by the sender"),
}
_ASSUMPTIONS = {
    "today": gettext_noop("No date is given for %(matches)s: today is used."),
    "first_seat_deals": gettext_noop("No first dealer is given for %(matches)s: seat 1 deals."),
    "ended_early": gettext_noop("Hands are lacking in %(matches)s: counted as ended early."),
    "left_open": gettext_noop("Hands are lacking in %(matches)s marked as finished: left open."),
}
_DIFFERENCES = {
    Resolution.CHANGES: gettext_noop("%(what)s changes from %(stored)s to %(offered)s."),
    Resolution.STAYS: gettext_noop(
        "%(what)s stays %(stored)s, as in the app. The file has %(offered)s."
    ),
    Resolution.DISPUTED: gettext_noop(
        "%(what)s is %(stored)s here, and %(offered)s on the other copy."
    ),
}
_DISPUTED_BY_SHEET = gettext_noop("%(what)s is %(stored)s in the app, and %(offered)s in the file.")


def _counted(status: ImportStatus, matches: int) -> str:
    return _(_COUNTED[status], matches=match_count(matches))


def summary(plan: Plan) -> str:
    statuses = plan.statuses
    lines = [_counted(each, statuses[each]) for each in ImportStatus if statuses[each]]
    return " ".join(lines + _besides_matches(plan)) or _("Nothing to add.")


def _besides_matches(plan: Plan) -> list[str]:
    count = len(plan.club.changes)
    said = ngettext(
        "%(num)d change to the club’s book.", "%(num)d changes to the club’s book.", count
    )
    gone = _(
        "Deleted by the sender, and never here: %(matches)s.",
        matches=match_count(len(plan.deletions)),
    )
    return [gone] * bool(plan.deletions) + [said] * bool(count)


def done(plan: Plan) -> list[str]:
    statuses, hands = plan.statuses, sum(each.new_hands for each in plan.imported)
    if (new := statuses.pop(ImportStatus.NEW, 0)) or hands:
        first = _(
            "Imported %(matches)s, %(hands)s.", matches=match_count(new), hands=hand_count(hands)
        )
    elif mended := statuses.pop(ImportStatus.CHANGED, 0):
        first = _("Corrected: %(matches)s.", matches=match_count(mended))
    else:
        first = "" if plan.has_news else _("Nothing to add.")
    known = statuses.pop(ImportStatus.KNOWN, 0)
    stored = known and _("Already stored: %(matches)s.", matches=match_count(known))
    lines = first, stored, *starmap(_counted, statuses.items()), *_besides_matches(plan)
    return [line for line in lines if line]


def contents(plan: Plan) -> str:
    """So that a player can see that all of the file was understood."""
    hands = hand_count(sum(each.hands for each in plan.imported))
    return _(
        "In all: %(matches)s, %(hands)s.", matches=match_count(len(plan.imported)), hands=hands
    )


def remarks(plan: Plan) -> list[str]:
    lines = [_(_ASSUMPTIONS[each], matches=match_count(n)) for each, n in plan.assumptions.items()]
    if plan.notes_left_out:
        lines.append(_("Remarks that are not shown: %(number)s.", number=plan.notes_left_out))
    for first, _second in plan.club.noted_twice:
        lines.append(money.noted_twice(first) + " " + _("Answer under Standings, in Accounts."))
    return lines + facts.fact_changes(plan.club.changes)


def status(shown: MatchPreview) -> str:
    return _(_STATUSES[shown.item.status])


def changes(shown: MatchPreview, plan: Plan) -> list[str]:
    """What happens to one match, beyond its status."""
    before, after, lines = shown.before, shown.after, []
    if shown.item.status is ImportStatus.DELETED:
        lines.append(_("The sender has deleted this match."))
    if before and shown.item.status is ImportStatus.CHANGED:
        if before.deleted:
            lines.append(f"{state_change(fields.DELETED, '')}.")
        if numbers := range(before.next_number, after.next_number):
            lines.append(_("New hands: %(what)s.", what=", ".join(map(str, numbers))))
    is_played_out = len(after.hands) >= after.rules.hands  # And so it was not reopened.
    told = [each for each in shown.differences if each.field != fields.ENDED or not is_played_out]
    lines += [_difference(each, after, plan) for each in told]
    if shown.item.is_disputed:
        lines += disputes(after)
    return lines


def _difference(difference: Difference, match: Match, plan: Plan) -> str:
    field, outcome = difference.field, difference.outcome
    if field in (fields.ENDED, fields.FRIENDLY):
        return f"{state_change(field, difference.offered)}."
    what = field_title(field)
    stored, offered = (
        field_value(field, each, match) for each in (difference.stored, difference.offered)
    )
    if not difference.stored:
        return _("%(what)s stays deleted. The file has %(offered)s.", what=what, offered=offered)
    if not difference.offered and outcome is Resolution.CHANGES:
        return _("%(what)s is deleted. It was %(stored)s.", what=what, stored=stored)
    if stored == offered:
        return _("%(what)s differs only in trump, tricks, cards or a revoke.", what=what)
    is_sheets = outcome is Resolution.DISPUTED and plan.is_of_sheet
    words = _DISPUTED_BY_SHEET if is_sheets else _DIFFERENCES[outcome]
    return _(words, what=what, stored=stored, offered=offered)
