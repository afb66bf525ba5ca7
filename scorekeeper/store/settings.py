"""Settings kept with the data, among them the table code and the secret key."""

import secrets

from sqlite_utils import Database

from .connection import write_transaction

# No 0 and O, 1 and I and L, 2 and Z, 5 and S, 8 and B, 6 and G, U and V.
CODE_LETTERS = "3479ACDEFHJKMNPQRTWXY"
CODE_LENGTH = 8


def ensure_secrets(db: Database) -> None:
    fresh = {"secret_key": secrets.token_hex(32), "table_code": _random_code()}
    for name, value in fresh.items():
        if read(db, name) is None:
            db.table("settings").insert({"name": name, "value": value}, ignore=True)


def secrets_of(db: Database) -> dict[str, str]:
    return {"secret_key": secret_key(db), "table_code": table_code(db)}


def remove_secrets(db: Database) -> None:
    for name in secrets_of(db):
        db.table("settings").delete(name)


def read(db: Database, name: str) -> str | None:
    return next((row["value"] for row in db.table("settings").rows_where("name = ?", [name])), None)


def write(db: Database, name: str, value: str) -> None:
    with write_transaction(db):
        db.table("settings").upsert({"name": name, "value": value}, pk="name")


def secret_key(db: Database) -> str:
    return str(read(db, "secret_key"))


def table_code(db: Database) -> str:
    return str(read(db, "table_code"))


def replace_table_code(db: Database) -> None:
    write(db, "table_code", _random_code())


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
