"""The club's facts in words, for a preview of what will come or go."""

from collections.abc import Sequence

from ..app.arrivals.club_facts import FactChange
from ..club.accounts import Paid, Stake
from ..club.periods import Period, Season
from ..formats.facts import Fact
from . import money
from .language import gettext as _
from .words import isolated, long_date

_MOST_LINES = 30


def dates(period: Period) -> str:
    return f"{long_date(period.first)} – {long_date(period.last)}"


def fact(stated: Fact) -> str:
    match stated:
        case Stake(_first, a_point):
            return _("Stake: %(what)s", what=f"{money.a_point(a_point)}, {money.since(stated)}")
        case Paid(_id, date, debt, _turn):
            return _("Payment: %(what)s", what=f"{money.paid(debt)}, {long_date(date)}")
        case Season(name, period):
            return _("Season: %(what)s", what=f"{isolated(name)}, {dates(period)}")
    return _("Name: %(name)s is %(other)s", name=isolated(stated.name), other=isolated(stated.into))


def removed(stated: Fact) -> str:
    return _("Removed. %(fact)s", fact=fact(stated))


def changes(found: Sequence[FactChange]) -> list[str]:
    """Payments come last, since they are the most, and those beyond the limit are only counted."""
    first = sorted(found, key=lambda each: isinstance(each.fact, Paid))[:_MOST_LINES]
    lines = [(removed if each.is_gone else fact)(each.fact) for each in first]
    if more := len(found) - len(first):
        lines.append(_("…and %(number)s more.", number=more))
    return lines
