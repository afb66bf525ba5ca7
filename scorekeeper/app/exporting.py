"""Exporting one match or all of them, as they stood at one moment."""

from collections.abc import Generator, Iterable

from sqlite_utils import Database

from ..club.periods import Period
from ..jazz.match import Match
from ..sheets import csv_export, workbook_export
from ..sheets.csv_export import Needs
from ..store import matches
from ..store.connection import reading
from . import standings


def as_csv(db: Database, only: Match | None, *, results: bool, delimiter: str) -> Generator[bytes]:
    with reading(db):
        yield from csv_export.export(*_chosen(db, only), results=results, delimiter=delimiter)


def as_workbook(db: Database, only: Match | None) -> Generator[bytes]:
    """With one match, the standings are those of its evening."""
    with reading(db):
        table = standings.standings(db, Period.evening(only.date) if only else Period())
        yield workbook_export.export(*_chosen(db, only), table)


def _chosen(db: Database, only: Match | None) -> tuple[Iterable[Match], Needs]:
    return (
        ([only], Needs.of(only)) if only else (matches.oldest_first(db), matches.export_needs(db))
    )
