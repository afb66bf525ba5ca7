"""Standings as the rows of a sheet."""

from collections.abc import Iterator, Sequence

from ..club.standings import Standing
from .csv_export import as_text, encoded

_COLUMNS = ["place", "player", "total", "hands", "per_hand", "matches", "wins", "rating"]
_UNSETTLED = ["open_matches", "disputed_matches"]


def columns_for(table: Sequence[Standing]) -> list[str]:
    return _COLUMNS if all(each.is_final for each in table) else _COLUMNS + _UNSETTLED


def row_of(standing: Standing, columns: Sequence[str], name: str, per_hand: object) -> list[object]:
    shown = {"player": name, "per_hand": per_hand, "rating": standing.rating.value}
    return list(map((standing._asdict() | shown).get, columns))


def standings_to_csv(table: Sequence[Standing], delimiter: str) -> Iterator[bytes]:
    """A spreadsheet that wants semicolons wants a decimal comma too."""
    columns, point = columns_for(table), "," if delimiter == ";" else "."
    rows = (
        row_of(each, columns, as_text(each.name), f"{each.per_hand:.2f}".replace(".", point))
        for each in table
    )
    return encoded(columns, rows, delimiter)
