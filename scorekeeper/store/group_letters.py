"""The letters that a phone has heard from its group, and the pieces of those not yet whole."""

from sqlite_utils import Database

from ..formats.letters import MOST_PIECES, Piece

_LETTERS_KEPT = 20_000
_PIECES_KEPT = 5 * MOST_PIECES


def completed_by(db: Database, piece: Piece, *, is_signed: bool) -> bytes | None:
    """The whole letter, the first time that all of it has come. Whoever cannot sign cannot take
    the id of a member's letter."""
    letter_id = piece.letter_id + ("" if is_signed else "?")
    if db.conn.execute("SELECT 1 FROM letters WHERE id = ?", [letter_id]).fetchone():
        return None
    bodies = [piece.body]
    if piece.of > 1:
        _keep(db, "pieces", _PIECES_KEPT, letter_id, piece.place, piece.body)
        query = "SELECT body FROM pieces WHERE letter = ? ORDER BY place"
        if len(bodies := [body for (body,) in db.conn.execute(query, [letter_id])]) < piece.of:
            return None
        db.conn.execute("DELETE FROM pieces WHERE letter = ?", [letter_id])
    _keep(db, "letters", _LETTERS_KEPT, letter_id)
    return b"".join(bodies)


def _keep(db: Database, table: str, most: int, *values: object) -> None:
    db.conn.execute(f"INSERT OR IGNORE INTO {table} VALUES (NULL{', ?' * len(values)})", values)
    db.conn.execute(f"DELETE FROM {table} WHERE seq <= (SELECT max(seq) FROM {table}) - ?", [most])
