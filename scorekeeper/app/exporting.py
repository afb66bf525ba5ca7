"""Exporting one match or many, as they stood at one moment."""

from collections.abc import Generator, Iterable

from sqlite_utils import Database

from ..club.accounts import Debt
from ..club.periods import EVERYTHING, Period, Scope
from ..club.standings import Standing
from ..jazz.errors import NotFoundError
from ..jazz.match import Match
from ..sheets import csv_export, workbook_export
from ..sheets.csv_export import ExtraColumns
from ..sheets.score_sheet import ScoreSheet
from ..sheets.workbook_export import EveningsSheet, MoneySheet
from ..store import matches
from ..store.connection import read_transaction
from . import accounts, standings


def as_csv(
    db: Database, chosen: Match | Scope | None, *, results: bool, delimiter: str
) -> Generator[bytes]:
    with read_transaction(db):
        yield from csv_export.export(*_matches(db, chosen), results=results, delimiter=delimiter)


def as_score_sheet(
    db: Database, chosen: Match | Scope | None, *, language: str, delimiter: str
) -> Generator[bytes]:
    with read_transaction(db):
        rows = ScoreSheet(language, csv_export.as_text).rows_of_all(_matches(db, chosen)[0])
        yield from csv_export.encoded(rows, delimiter)


def as_workbook(
    db: Database,
    chosen: Match | Scope | None,
    *,
    count_digital: bool = False,
    language: str | None = None,
) -> Generator[bytes]:
    """A scope gets the club's own sheets too. With one match, the standings are its evening's."""
    with read_transaction(db):
        evenings, money = None, None
        if isinstance(chosen, Scope):
            table, money = standings_in(db, chosen, count_digital), _money(db, chosen)
            evenings = EveningsSheet([each.name for each in table], count_digital)
        else:
            table = standings.standings(db, Period.evening(chosen.date) if chosen else Period())
        yield workbook_export.export(*_matches(db, chosen), table, evenings, money, language)


def match_within(match: Match, scope: Scope | None) -> Match:
    if scope and match.date not in scope.period:
        raise NotFoundError("match_outside_period", date=match.date)
    return match


def standings_in(db: Database, scope: Scope, count_digital: bool) -> list[Standing]:
    table = standings.standings(db, scope.period, digital=count_digital)
    return [each for each in table if scope.player in ("", each.name)]


def _money(db: Database, scope: Scope) -> MoneySheet | None:
    def concerns(debt: Debt) -> bool:
        return scope.player in ("", debt.payer, debt.receiver)

    book, won = accounts.book(db), accounts.winnings(db, scope.period)
    paid = [each for each in book.paid if each.date in scope.period and concerns(each.debt)]
    if not (won or paid):
        return None
    to_pay = None if scope.period.is_evening else list(filter(concerns, book.to_pay))
    return MoneySheet(book.stakes, won, paid, to_pay)


def _matches(db: Database, chosen: Match | Scope | None) -> tuple[Iterable[Match], ExtraColumns]:
    if isinstance(chosen, Match):
        return [chosen], ExtraColumns.of(chosen)
    scope = chosen or EVERYTHING
    return matches.oldest_first(db, scope), matches.extra_columns(db, scope)
