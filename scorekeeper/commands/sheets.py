"""`export` and `import`."""

import datetime
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from ..app import exporting, importing
from ..app.importing.plan import Fate, Plan
from ..formats import csv_export
from ..formats.handover import is_handover
from ..formats.sheets.findings import parse_answers
from ..store import files, matches
from ..wording import imports
from ..wording.words import match_name
from . import handover
from .notes import with_options
from .shared import database, database_option, progress_bar, read_file, require_database


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("--results", is_flag=True, help="One row a match, in place of one a hand.")
@click.option("--delimiter", default=",", metavar="C", help="; for Norwegian Excel, or tab.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@database_option
def export(match_id: str | None, results: bool, delimiter: str, output: str, path: Path) -> None:
    """Write one match, or all of them, as CSV. A FILE that ends in .xlsx gets a workbook."""
    if Path(output).exists():
        require_database(path)  # A mistyped --db must not empty an earlier export.
    with database(path) as db:
        match = matches.load(db, match_id) if match_id else None
        delimiter = csv_export.parse_delimiter(delimiter)
        pieces = exporting.as_csv(db, match, results=results, delimiter=delimiter)
        if output.lower().endswith(".xlsx"):
            pieces = exporting.as_workbook(db, match)
        with closing(pieces):
            if output == "-":
                sys.stdout.buffer.writelines(pieces)
            else:
                files.refuse_database(Path(output), path)
                files.write_whole(Path(output), pieces)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--read",
    "answers",
    multiple=True,
    metavar="TOPIC=ANSWER",
    help="How to read what is doubtful in a sheet. The refusal or the guess names it.",
)
@database_option
def import_(file: BinaryIO, answers: tuple[str, ...], path: Path) -> None:
    """Add the matches in a CSV, Excel or hand-over file: all of them, or none."""
    with database(path) as db:
        data, today = read_file(file), datetime.date.today()
        if is_handover(data):
            handover.receive(db, data)
            return
        with progress_bar("Importing") as progress:
            plan = importing.prepare(db, data, today, parse_answers(answers), progress)
            importing.bring_in(db, plan)
    click.echo("\n".join(_report(plan)))


def _report(plan: Plan) -> Iterator[str]:
    yield imports.summary(plan, done=True)
    yield from imports.remarks(plan)
    yield from map(with_options, plan.notes)
    for item in plan.items:
        yield from map(with_options, item.notes)
        said = [f"{imports.fate(item)}."] * (item.fate is Fate.STAYS_DELETED)
        for words in said + imports.differences(item):
            yield f"{match_name(item.stored or item.match)}: {words}"
