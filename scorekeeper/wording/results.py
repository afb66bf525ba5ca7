"""A result worth telling: of a match, an evening or a season."""

from collections.abc import Iterable, Sequence

from ..app.standings import PlaceChange
from ..club.standings import ORDERS, Standing, turning_hand
from ..jazz.match import Match, Status
from . import verdicts
from .language import gettext as _
from .language import ngettext
from .words import alphabetical, bidi_isolate, listed, seat_names, signed


def turning_point(match: Match) -> str:
    if not (row := turning_hand(match)) or len(match.hands) == 1:
        return ""
    if row.number == 1:
        return _("Ahead from the first hand to the last.")
    names = seat_names(row.of_those_playing(match.players))
    verdict = verdicts.headline(row.verdict, names, match.rules)
    return _("It turned on hand %(number)s: %(verdict)s.", number=row.number, verdict=verdict)


def effect(period: str, change: PlaceChange) -> str:
    standing, gained = change
    if not standing.place:
        return f"{period}: {signed(standing.total)}"
    where = _(
        "%(period)s: %(total)s, no. %(place)s",
        period=period,
        total=signed(standing.total),
        place=standing.place,
    )
    if not gained:
        return where
    moved = (
        _("up %(places)s", places=gained) if gained > 0 else _("down %(places)s", places=-gained)
    )
    return f"{where} ({moved})"


def in_order(table: Iterable[Standing], order: str = "total") -> list[Standing]:
    return sorted(
        table, key=lambda each: (not each.is_member, ORDERS[order](each), alphabetical(each.name))
    )


def match_not_final(match: Match) -> str:
    """Empty for a match that is over and undisputed."""
    if match.disputes:
        return _("Not final: this match is in dispute.")
    return _("Not final: this match is still open.") if match.status is Status.OPEN else ""


def standings_not_final(table: Sequence[Standing]) -> str:
    is_open = any(each.open_matches for each in table)
    if not any(each.disputed_matches for each in table):
        return _("Not final: this counts a match that is still open.") if is_open else ""
    if is_open:
        return _("Not final: this counts an open match, and a dispute that is not settled.")
    return _("Not final: this counts a match that is in dispute.")


def leaders(table: list[Standing]) -> str:
    names = [bidi_isolate(each.name) for each in table if each.place == 1]
    if not names:
        return _("No member has played.")
    return ngettext("%(names)s is on top", "%(names)s are on top", len(names), names=listed(names))
