"""What was done to a match or to the club's facts, in words."""

import datetime
from collections.abc import Mapping, Sequence

from ..app.importing.plan import FactChange
from ..club.accounts import Paid, Stake
from ..club.periods import Period, Season
from ..formats.facts import Fact, Guest
from ..jazz.entries import tally_of
from ..jazz.match import Match
from ..jazz.seats import Origin
from ..sync import fields
from ..sync.hand_text import hand_from_text, rules_from_text
from ..sync.history import Action, HandEvent, MatchEvent
from . import money
from . import rules as house_rules
from .language import gettext as _
from .language import gettext_noop
from .words import bidi_isolate, listed, long_date, signed

_ACTIONS = {
    Action.ENTERED: gettext_noop("Hand %(number)s entered"),
    Action.CORRECTED: gettext_noop("Hand %(number)s corrected"),
    Action.DEALER_CHANGED: gettext_noop("Hand %(number)s: dealer changed"),
    Action.SETTLED: gettext_noop("Hand %(number)s: dispute settled"),
    Action.TAKEN_BACK: gettext_noop("Hand %(number)s deleted"),
}
_TITLES = {
    fields.DATE: gettext_noop("Date"),
    fields.SEATING: gettext_noop("Players"),
    fields.DEALER: gettext_noop("First dealer"),
    fields.RULES: gettext_noop("Rules"),
    fields.DELETED: gettext_noop("Deleted"),
}


def event(happened: HandEvent | MatchEvent, match: Match, names: Mapping[Origin, str]) -> str:
    if isinstance(happened, HandEvent):
        return _(_ACTIONS[happened.action], number=happened.number)
    field, value = happened.field, happened.value
    if field in (fields.ENDED, fields.DELETED, fields.FRIENDLY):
        return state_change(field, value)
    if fields.is_name(field) and happened.earlier not in ("", value):
        return _(
            "%(name)s renamed to %(other)s",
            name=bidi_isolate(happened.earlier),
            other=bidi_isolate(value),
        )
    return f"{field_title(field)}: {field_value(field, value, match, names)}"


def state_change(field: str, value: str) -> str:
    if field == fields.ENDED:
        return _("Match ended early") if value else _("Match reopened")
    if field == fields.FRIENDLY:
        return _("This is now a friendly match") if value else _("This match counts again")
    return _("Match deleted") if value else _("Match brought back")


def field_title(field: str) -> str:
    if field in fields.HAND_NUMBERS:
        return _("Hand %(number)s", number=fields.HAND_NUMBERS[field])
    return _("Name") if fields.is_name(field) else _(_TITLES[field])


def field_value(field: str, value: str, match: Match, names: Mapping[Origin, str] = {}) -> str:
    """`names` are for those whom the match no longer has."""
    if field in fields.HAND_NUMBERS:
        return _hand(value, match) if value else _("deleted")
    if field == fields.DATE:
        return long_date(datetime.date.fromisoformat(value))
    if field in (fields.SEATING, fields.DEALER):
        seating, left = (
            fields.lineup_from_text(value) if field == fields.SEATING else ([int(value)], ())
        )
        called = {**names, **dict(zip(match.seating, match.players, strict=True))}
        there = (called.get(origin, _("someone else")) for origin in seating if origin not in left)
        return ", ".join(map(bidi_isolate, there))
    if field == fields.RULES:
        return house_rules.summary(rules_from_text(value))
    if field == fields.DELETED:
        return _("Keep it deleted") if value else _("Bring it back")
    return bidi_isolate(value)


def _hand(value: str, match: Match) -> str:
    entry, rules = hand_from_text(value, match.seating)
    tally = tally_of(entry, rules=rules)
    scores = "/".join(map(signed, tally.verdict.scores))
    words = f"{'/'.join(map(str, tally.points))} ({scores})" if tally.verdict.condition else scores
    if entry.dealer is None:
        return words
    return _(
        "%(hand)s, dealt by %(name)s", hand=words, name=bidi_isolate(match.players[entry.dealer])
    )


def disputes(match: Match) -> list[str]:
    if fields.DELETED in match.disputes:
        return [_("This match was deleted, but a hand was entered in it elsewhere.")]
    if not match.disputes or match.deleted:
        return []
    hands = map(fields.hand_field, match.disputed_hands)
    others = sorted(each for each in match.disputes if isinstance(each, str))
    titles = dict.fromkeys(map(field_title, (*hands, *others)))
    return [_("In dispute: %(what)s.", what=listed(list(titles)))]


_MAX_LINES = 30


def dates(period: Period) -> str:
    return f"{long_date(period.first)} – {long_date(period.last)}"


def fact(stated: Fact) -> str:
    match stated:
        case Stake(_first, per_point):
            return _("Stake: %(what)s", what=f"{money.stake(per_point)}, {money.since(stated)}")
        case Paid(_id, date, debt, _turn):
            return _("Payment: %(what)s", what=f"{money.paid(debt)}, {long_date(date)}")
        case Season(name, period):
            return _("Season: %(what)s", what=f"{bidi_isolate(name)}, {dates(period)}")
        case Guest(name):
            return _("%(name)s is not a member.", name=bidi_isolate(name))
    return _(
        "Name: %(name)s is %(other)s",
        name=bidi_isolate(stated.name),
        other=bidi_isolate(stated.into),
    )


def fact_removed(stated: Fact) -> str:
    if isinstance(stated, Guest):
        return _("%(name)s is a member.", name=bidi_isolate(stated.name))
    return _("Removed. %(fact)s", fact=fact(stated))


def fact_changes(found: Sequence[FactChange]) -> list[str]:
    """Payments come last, since they are the most, and those beyond the limit are only counted."""
    first = sorted(found, key=lambda each: isinstance(each.fact, Paid))[:_MAX_LINES]
    lines = [(fact_removed if each.is_gone else fact)(each.fact) for each in first]
    if more := len(found) - len(first):
        lines.append(_("…and %(number)s more.", number=more))
    return lines
