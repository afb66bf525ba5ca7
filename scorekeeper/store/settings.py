"""The table code and the secret key: random, and kept with the data."""

import secrets

from sqlite_utils import Database

# No 0 and O, 1 and I and L, 2 and Z, 5 and S, 8 and B, 6 and G, U and V.
CODE_LETTERS = "3479ACDEFHJKMNPQRTWXY"
CODE_LENGTH = 8


def fill_in(db: Database) -> None:
    for name, value in (("secret_key", secrets.token_hex(32)), ("table_code", _random_code())):
        db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", [name, value])


def secret_key(db: Database) -> str:
    return _setting(db, "secret_key")


def table_code(db: Database) -> str:
    return _setting(db, "table_code")


def replace_table_code(db: Database) -> None:
    db.execute("UPDATE settings SET value = ? WHERE name = 'table_code'", [_random_code()])


def _setting(db: Database, name: str) -> str:
    return str(db.conn.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()[0])


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
