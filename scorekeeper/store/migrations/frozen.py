"""What the released migrations share. Like them, it never changes."""

import hashlib

from sqlite_utils import Database

# The salts that say where a version came from.
DERIVED, MIGRATED, TYPED, MERGED = 0, 1, 2, 9999


def run_script(db: Database, script: str) -> None:
    """One statement at a time: `executescript` would commit the open transaction."""
    for statement in script.split(";"):
        db.execute(statement)


def version(field: str, value: str, parent: str, salt: int, at: int) -> dict[str, str | int]:
    content = "\n".join((field, value, parent, str(salt)))
    digest = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
    return {"id": digest, "field": field, "value": value, "parents": parent, "salt": salt, "at": at}
