"""What an export or an import must know of the stored matches, without loading them."""

from sqlite_utils import Database

from ..formats.csv_export import Needs
from ..jazz.seats import SEATS

_NEEDS = """SELECT max(length(seating)), max(rules != ''), max(
        CASE WHEN rules LIKE '%last_trick%' THEN EXISTS (
            SELECT 1 FROM hands WHERE match = seq AND entry LIKE '%"last_trick"%') END),
        max(EXISTS (SELECT 1 FROM hands WHERE match = seq AND entry LIKE '%"from_piles"%'))
    FROM matches WHERE deleted = 0"""


def needs(db: Database) -> Needs:
    size, *extras = db.execute(_NEEDS).fetchone()
    return Needs(size or len(SEATS), *map(bool, extras))
