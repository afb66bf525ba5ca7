"""Matches as an .xlsx workbook."""

from collections.abc import Iterable, Sequence

from ..club.standings import Standing
from ..jazz.match import Match
from . import xlsx
from .club_sheets import Accounts, Evenings, Heading
from .csv_export import TEXT_MARK, Cells, Needs, as_text, hand_rows, result_rows
from .standings import columns_for, row_of

HANDS, RESULTS, STANDINGS, EVENINGS, MONEY = "hands", "results", "standings", "evenings", "money"
DERIVED = (RESULTS, STANDINGS, EVENINGS, MONEY)
"""The sheets that say nothing which `hands` does not, as far as matches go."""

_WIDTHS = {"match": 19, "date": 12, "player": 14, "dealer": 14}
_USUAL_WIDTH = 10


def export(
    matches: Iterable[Match],
    needs: Needs,
    standings: Sequence[Standing],
    evenings: Evenings | None = None,
    accounts: Accounts | None = None,
) -> bytes:
    hand_columns, result_columns = needs.hand_columns, needs.result_columns
    sheets = {HANDS: _titled(hand_columns), RESULTS: _titled(result_columns)}
    for match in matches:
        names = list(map(_readable_again, match.players))
        for row in hand_rows(match, names):
            sheets[HANDS].append(map(row.get, hand_columns))
        for row in result_rows(match, names):
            sheets[RESULTS].append(map(row.get, result_columns))
        if evenings:
            evenings.add(match)
    sheets[STANDINGS] = _titled(columns := columns_for(standings))
    for each in standings:
        sheets[STANDINGS].append(row_of(each, columns, each.name, each.per_hand))
    if not evenings:
        return xlsx.write(sheets)
    sheets[EVENINGS] = _filled(evenings.rows(), frozen=(1, 1))
    if accounts:
        sheets[MONEY] = _filled(accounts.rows([each.name for each in standings]), frozen=(0, 0))
    order = EVENINGS, STANDINGS, MONEY, RESULTS, HANDS
    return xlsx.write({title: sheets[title] for title in order if title in sheets})


def _titled(columns: Sequence[str]) -> xlsx.Sheet:
    widths = [_WIDTHS.get(column.partition("_")[0], _USUAL_WIDTH) for column in columns]
    sheet = xlsx.Sheet(widths, frozen=(1, 0))
    sheet.append(columns)
    return sheet


def _filled(rows: Iterable[Cells], frozen: tuple[int, int]) -> xlsx.Sheet:
    rows = list(rows)
    sheet = xlsx.Sheet([_WIDTHS["player"]] * max(map(len, rows)), frozen)
    for row in rows:
        sheet.append(row, bold=isinstance(row, Heading))
    return sheet


def _readable_again(name: str) -> str:
    """Import takes the mark off a name such as `'=1`, which a workbook made from CSV has."""
    return TEXT_MARK + name if as_text(name[1:]) == name else name
