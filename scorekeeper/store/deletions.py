"""Deletions of matches that this copy has never had. An older copy of one may still arrive."""

import json
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from ..sync.deletions import Deletion
from .versions import columns_of, log_from


def find(db: Database, match_id: str) -> Deletion | None:
    return next(map(_from_row, db.table("deletions").rows_where("id = ?", [match_id])), None)


def every(db: Database) -> list[Deletion]:
    return list(map(_from_row, db.table("deletions").rows))


def save(db: Database, deletions: Iterable[Deletion]) -> None:
    """Also drops those whose match has come."""
    db.table("deletions").insert_all(map(_to_row, deletions), replace=True)
    db.table("deletions").delete_where("id IN (SELECT id FROM matches)")


def _to_row(deletion: Deletion) -> dict[str, Any]:
    versions = json.dumps(list(map(columns_of, deletion.versions)))
    return {"id": deletion.match_id, "versions": versions, "seen": " ".join(deletion.seen)}


def _from_row(row: dict[str, Any]) -> Deletion:
    versions = tuple(log_from(json.loads(row["versions"])))
    return Deletion(row["id"], versions, frozenset(row["seen"].split()))
