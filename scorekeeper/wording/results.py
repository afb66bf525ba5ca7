"""A result worth telling: of a match, an evening or a season."""

from flask_babel import gettext as _
from flask_babel import ngettext

from ..app.evenings import Stake
from ..app.standings import Effect
from ..club.debts import Payment
from ..club.records import turning_hand
from ..club.standings import Standing
from ..jazz.match import Match
from . import verdicts
from .words import isolated, listed, seat_names, signed


def turning_point(match: Match) -> str:
    if not (row := turning_hand(match)) or len(match.hands) == 1:
        return ""
    if row.number == 1:
        return _("Ahead from the first hand to the last.")
    names = seat_names(row.of_those_playing(match.players))
    verdict = verdicts.headline(row.verdict, names, match.rules)
    return _("It turned on hand %(number)s: %(verdict)s.", number=row.number, verdict=verdict)


def effect(period: str, change: Effect) -> str:
    standing, gained = change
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


def leaders(table: list[Standing]) -> str:
    names = [isolated(each.name) for each in table if each.place == 1]
    return ngettext("%(names)s is on top", "%(names)s are on top", len(names), names=listed(names))


def payment(owed: Payment, stake: Stake) -> str:
    amount = f"{owed.amount} {isolated(stake.unit)}".strip()
    return _(
        "%(payer)s pays %(receiver)s %(amount)s",
        payer=isolated(owed.payer),
        receiver=isolated(owed.receiver),
        amount=amount,
    )
