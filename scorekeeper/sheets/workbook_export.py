"""Matches, and a period's evenings and money, as an .xlsx workbook."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from ..club.accounts import Debt, Money, Paid, Stake, stake_on
from ..club.standings import Standing
from ..jazz.match import Match, MatchKind, Status
from ..jazz.names import name_key
from . import xlsx
from .csv_export import (
    TEXT_MARK,
    Cells,
    ExtraColumns,
    as_text,
    hand_rows,
    result_rows,
    standings_columns,
    standings_row,
)
from .score_sheet import BoldRow, ScoreSheet
from .titles import column_title, translated

Rows = Iterator[Sequence[object]]
Title = Callable[[str], str]
"""Gives a column's title as the workbook shows it."""


class EveningsSheet:
    """A row an evening, and a column a player. It is told of the matches as they go by."""

    def __init__(self, names: Sequence[str], with_digital: bool) -> None:
        self._names, self._with_digital = names, with_digital
        self._totals: dict[datetime.date, Counter[str]] = defaultdict(Counter)
        self._unsettled: set[datetime.date] = set()

    def add(self, match: Match) -> None:
        counts = match.kind is MatchKind.TABLE or self._with_digital
        if match.hands and counts and not match.friendly:
            for name, total in zip(match.players, match.totals, strict=True):
                self._totals[match.date][name_key(name)] += total
            if match.disputes or match.status is Status.OPEN:
                self._unsettled.add(match.date)

    def rows(self, title: Title) -> Rows:
        keys = list(map(name_key, self._names))
        yield BoldRow((title("date"), *self._names))
        for date, totals in self._totals.items():
            yield [date, *map(totals.get, keys), *[title("not final")] * (date in self._unsettled)]
        yield BoldRow(
            (title("total"), *(sum(each[key] for each in self._totals.values()) for key in keys))
        )


class MoneySheet(NamedTuple):
    stakes: Sequence[Stake]
    winnings: Mapping[datetime.date, Mapping[str, Money]]
    paid: Sequence[Paid]
    to_pay: Sequence[Debt] | None
    """None for one evening, since these debts are of all evenings."""

    def rows(self, names: Sequence[str], title: Title) -> Rows:
        yield BoldRow((*map(title, ("date", "stake", "unit")), *names))
        totals: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        for date, won in self.winnings.items():
            amounts = {name: won[name].amount for name in names if name in won}
            if amounts and (stake := stake_on(self.stakes, date)):
                yield [date, *stake, *map(amounts.get, names)]
                for name, amount in amounts.items():
                    totals[stake.unit][name] += amount
        for unit, sums in totals.items():
            yield BoldRow((title("total"), None, unit, *map(sums.get, names)))
        yield []
        yield BoldRow(map(title, ("paid", "amount", "unit", "from", "to")))
        for _, date, (payer, receiver, money), _ in self.paid:
            yield [date, *money, payer, receiver]
        if self.to_pay is None:
            return
        yield []
        yield BoldRow(map(title, ("still to pay", "amount", "unit", "from", "to")))
        for payer, receiver, money in self.to_pay:
            yield [None, *money, payer, receiver]


HANDS, RESULTS, STANDINGS, EVENINGS, MONEY = "hands", "results", "standings", "evenings", "money"
SCORE_SHEET = "score sheet"
DERIVED = (SCORE_SHEET, RESULTS, STANDINGS, EVENINGS, MONEY)
"""The sheets that say nothing which `hands` does not, as far as matches go."""

_WIDTHS = {"match": 19, "date": 12, "player": 14, "dealer": 14}
_USUAL_WIDTH = 10


def export(
    matches: Iterable[Match],
    extra: ExtraColumns,
    standings: Sequence[Standing],
    evenings: EveningsSheet | None = None,
    accounts: MoneySheet | None = None,
    language: str | None = None,
) -> bytes:
    """With a language it is for people: it opens on the score sheet, and has titles in words.
    The sheet `hands` is the full record, and the same for everyone."""
    title = partial(column_title, language=language)
    hand_columns, result_columns = extra.hand_columns, extra.result_columns
    sheets = {HANDS: _titled(hand_columns, str), RESULTS: _titled(result_columns, title)}
    scores, score_rows = language and ScoreSheet(language, _readable_again), list[Cells]()
    for match in matches:
        names = list(map(_readable_again, match.players))
        for row in hand_rows(match, names):
            sheets[HANDS].append(map(row.get, hand_columns))
        for row in result_rows(match, names):
            sheets[RESULTS].append(map(row.get, result_columns))
        if scores:
            score_rows += scores.rows(match)
        if evenings:
            evenings.add(match)
    columns = standings_columns(standings)
    sheets[STANDINGS] = _titled(columns, lambda e: title(e).replace("_", " ") if language else e)
    for each in standings:
        cells = standings_row(each, columns, each.name, each.per_hand)
        if language and each.rating.is_provisional:
            cells[columns.index("rating")] = None
        sheets[STANDINGS].append(cells)
    if score_rows:
        has_one_header = sum(isinstance(row, BoldRow) for row in score_rows) == 1
        sheets[SCORE_SHEET] = _filled(score_rows, frozen=(int(has_one_header), 0))
    if evenings:
        sheets[EVENINGS] = _filled(evenings.rows(title), frozen=(1, 1))
    if accounts:
        sheets[MONEY] = _filled(accounts.rows([e.name for e in standings], title), frozen=(0, 0))
    order = (
        (SCORE_SHEET, EVENINGS, STANDINGS, MONEY, RESULTS, HANDS)
        if evenings or language
        else sheets
    )
    return xlsx.write(
        {_sheet_name(name, language): sheets[name] for name in order if name in sheets}
    )


def _sheet_name(name: str, language: str | None) -> str:
    return translated(name, language) if language and name != HANDS else name


def _titled(columns: Sequence[str], title: Title) -> xlsx.Sheet:
    widths = [_WIDTHS.get(column.partition("_")[0], _USUAL_WIDTH) for column in columns]
    sheet = xlsx.Sheet(widths, frozen=(1, 0))
    sheet.append(map(title, columns))
    return sheet


def _filled(rows: Iterable[Cells], frozen: tuple[int, int]) -> xlsx.Sheet:
    rows = list(rows)
    sheet = xlsx.Sheet([_WIDTHS["player"]] * max(map(len, rows)), frozen)
    for row in rows:
        sheet.append(row, bold=isinstance(row, BoldRow))
    return sheet


def _readable_again(name: str) -> str:
    """Import takes the mark off a name such as `'=1`, which a workbook made from CSV has."""
    return TEXT_MARK + name if as_text(name[1:]) == name else name
