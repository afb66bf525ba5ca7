"""The rating of each play in a reviewed hand, as JSON, so that it is worked out only once."""

from sqlite_utils import Database

# Two phones may review one hand at once, and the slower must not undo the other's work.
_SAVE = """INSERT INTO reviews (record, position, rating) VALUES (:record, :position, :rating)
    ON CONFLICT (record, position) DO UPDATE SET rating = :rating WHERE :is_final"""


def load(db: Database, record: str) -> list[str]:
    rows = db.table("reviews").rows_where("record = ?", [record], order_by="position")
    return [row["rating"] for row in rows]


def save(db: Database, record: str, position: int, rating: str, *, is_final: bool) -> None:
    row = {"record": record, "position": position, "rating": rating, "is_final": is_final}
    db.execute(_SAVE, row)
