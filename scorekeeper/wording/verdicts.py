"""A hand's verdict and a match's result, as a player would say them."""

from ..jazz.cards import NO_TRUMP, Suit, Trump
from ..jazz.match import Match, Row, Status
from ..jazz.rules import JAZZ, LIMIT, Rules
from ..jazz.scoring import Condition, Verdict
from ..jazz.seats import SEATS, Trio
from ..jazz.table import Table
from ..jazz.tally import Outcome, Tally
from .language import gettext as _
from .language import gettext_noop, ngettext
from .words import listed, seat_names, signed, suit_name, suit_sign

_HEADLINES = {
    Condition.ALL_TRICKS: gettext_noop("%(name)s took all the tricks"),
    Condition.NO_TRICK: gettext_noop("%(name)s took no trick"),
    Condition.OVER_100: gettext_noop("%(name)s is %(over_limit)s"),
    Condition.EQUAL_POINTS: gettext_noop("%(others)s have equal points"),
    Condition.MIDDLE: gettext_noop("%(name)s is in the middle"),
}
_TITLES = {
    Condition.ALL_TRICKS: gettext_noop("all the tricks"),
    Condition.NO_TRICK: gettext_noop("no trick"),
    Condition.EQUAL_POINTS: gettext_noop("equal points"),
    Condition.MIDDLE: gettext_noop("in the middle"),
}


def over_limit(rules: Rules) -> str:
    if rules.hundred_loses:
        return _("at %(limit)s or more", limit=LIMIT)
    return _("over %(limit)s", limit=LIMIT)


def condition_title(condition: Condition, rules: Rules = JAZZ) -> str:
    return over_limit(rules) if condition is Condition.OVER_100 else _(_TITLES[condition])


def headline(verdict: Verdict, names: Trio[str], rules: Rules = JAZZ) -> str:
    if verdict.condition is None:
        return _bare_headline(verdict, names)
    if verdict.seat is None:
        return _("All three have equal points")
    others = listed([names[seat] for seat in SEATS if seat != verdict.seat])
    return _(
        _HEADLINES[verdict.condition],
        name=names[verdict.seat],
        others=others,
        over_limit=over_limit(rules),
    )


def _bare_headline(verdict: Verdict, names: Trio[str]) -> str:
    if verdict.seat is None:
        return _("Nobody won or lost")
    if verdict.scores[verdict.seat] > 0:
        return _("%(name)s won alone", name=names[verdict.seat])
    return _("%(name)s lost", name=names[verdict.seat])


def scores_line(verdict: Verdict, names: Trio[str]) -> str:
    return ", ".join(f"{names[seat]} {signed(verdict.scores[seat])}" for seat in SEATS)


def sentence(verdict: Verdict, names: Trio[str], rules: Rules = JAZZ) -> str:
    return f"{headline(verdict, names, rules)}: {scores_line(verdict, names)}"


def margin(tally: Outcome, names: Trio[str], rules: Rules) -> str:
    """By how much the hand was decided. Empty when its points are not known."""
    verdict = tally.verdict
    if not isinstance(tally, Tally) or (apart := verdict.seat) is None:
        return ""
    points = tally.points
    lower, upper = sorted((seat for seat in SEATS if seat != apart), key=points.__getitem__)
    facts = {"name": names[apart], "points": points[apart]}
    facts |= {"lower": names[lower], "upper": names[upper]}
    match verdict.condition:
        case Condition.MIDDLE:
            facts |= {"more": points[apart] - points[lower], "fewer": points[upper] - points[apart]}
            return _(
                "%(name)s had %(more)s more than %(lower)s, and %(fewer)s fewer than %(upper)s.",
                **facts,
            )
        case Condition.OVER_100:
            facts["over"] = points[apart] - rules.most_points
            return _("%(name)s had %(points)s, which is %(over)s too many.", **facts)
        case Condition.EQUAL_POINTS:
            facts["each"] = points[lower]
            return _("%(lower)s and %(upper)s had %(each)s each, and %(name)s %(points)s.", **facts)
        case Condition.NO_TRICK:
            return _("With no trick, %(name)s loses whatever the others have.", **facts)
    return _("With every trick, %(name)s wins alone.", **facts)


def precedence(verdict: Verdict, rules: Rules = JAZZ) -> str:
    """Why this condition was applied where a later one holds too; otherwise empty."""
    if not (verdict.condition and verdict.outranked):
        return ""
    first, *others = (
        f"{condition} ({condition_title(condition, rules)})"
        for condition in (verdict.condition, *verdict.outranked)
    )
    return _(
        "Only the first condition that holds counts, and %(first)s comes before %(later)s.",
        first=first,
        later=listed(others),
    )


def exceptions(match: Match, row: Row) -> list[str]:
    """What a ledger row should say beside its figures. Most hands need nothing."""
    words = []
    if row.verdict.condition not in (None, Condition.MIDDLE):
        words.append(
            headline(row.verdict, seat_names(row.of_those_playing(match.players)), match.rules)
        )
    if row.entry.revoked:
        words.append(_("revoke"))
    if row.number in match.disputes:
        words.append(_("in dispute"))
    return words


def trump_line(trump: Trump | None) -> str:
    if isinstance(trump, Suit):
        return _("%(sign)s %(suit)s are trump", sign=suit_sign(trump), suit=suit_name(trump))
    return _("no trump") if trump == NO_TRUMP else _("trump not noted")


def trump_sentence(trump: Trump | None) -> str:
    if isinstance(trump, Suit):
        return _("%(suit)s were trump.", suit=suit_name(trump).capitalize())
    return _("There was no trump.") if trump == NO_TRUMP else ""


def trump_so_far(table: Table) -> str:
    if table.trump or table.is_over:
        return trump_line(table.final_trump)
    return _("no trump yet")


def trump_callout(table: Table, names: Trio[str]) -> str:
    """Who set trump, and how; empty until someone has."""
    if not (void := table.trump_setter):
        return ""
    return _(
        "%(name)s has no %(suit)s: %(trump)s",
        name=names[void.seat],
        suit=suit_name(void.suit),
        trump=trump_line(table.trump),
    )


def result(match: Match) -> str:
    """Who won a match that is over."""
    if not match.winners:
        return _("Ended before the first hand")
    names = seat_names(match.players)
    winners = listed([names[seat] for seat in match.winners])
    if len(match.winners) == 1:
        won = _("%(name)s wins", name=winners)
    else:
        won = _("%(names)s share the win", names=winners)
    if match.status is Status.FINISHED:
        return won
    return ngettext(
        "%(won)s after %(num)d hand", "%(won)s after %(num)d hands", len(match.hands), won=won
    )
