"""`export` and `import`."""

import datetime
import sys
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from ..app import exporting
from ..app.importing import import_file
from ..formats import csv_export
from ..formats.handover import is_handover
from ..store import files, matches
from ..wording import imports
from . import handover
from .shared import database, database_option, progress_bar, read_file, require_database


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("--results", is_flag=True, help="One row a match, in place of one a hand.")
@click.option("--delimiter", default=",", metavar="C", help="; for Norwegian Excel, or tab.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@database_option
def export(match_id: str | None, results: bool, delimiter: str, output: str, path: Path) -> None:
    """Write one match, or all of them, as CSV."""
    if Path(output).exists():
        require_database(path)  # A mistyped --db must not empty an earlier export.
    with database(path) as db:
        match = matches.load(db, match_id) if match_id else None
        delimiter = csv_export.parse_delimiter(delimiter)
        with closing(exporting.as_csv(db, match, results=results, delimiter=delimiter)) as pieces:
            if output == "-":
                sys.stdout.buffer.writelines(pieces)
            else:
                files.refuse_database(Path(output), path)
                files.write_whole(Path(output), pieces)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@database_option
def import_(file: BinaryIO, path: Path) -> None:
    """Add the matches in a CSV or a hand-over file: all of them, or none."""
    with database(path) as db:
        data = read_file(file)
        if is_handover(data):
            handover.receive(db, data)
            return
        with progress_bar("Importing") as progress:
            plan = import_file(db, data, datetime.date.today(), progress=progress)
    click.echo("\n".join([imports.summary(plan, done=True), *imports.remarks(plan)]))
