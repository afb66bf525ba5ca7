"""Standings as the rows of a sheet."""

from collections.abc import Iterable, Iterator

from ..club.standings import Standing
from .csv_export import as_text, encoded

COLUMNS = ["place", "player", "total", "hands", "per_hand", "matches", "wins", "rating"]


def row_of(standing: Standing, name: str, per_hand: object) -> list[object]:
    after = standing.matches, standing.wins, standing.rating.value
    return [standing.place, name, standing.total, standing.hands, per_hand, *after]


def standings_to_csv(table: Iterable[Standing], delimiter: str) -> Iterator[bytes]:
    """A spreadsheet that wants semicolons wants a decimal comma too."""
    point = "," if delimiter == ";" else "."
    rows = (
        row_of(each, as_text(each.name), f"{each.average:.2f}".replace(".", point))
        for each in table
    )
    return encoded(COLUMNS, rows, delimiter)
