"""`export` and `send`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from ..app import exporting, sending
from ..club.periods import EVERYTHING, Scope
from ..formats.standings import parse_period
from ..sheets import csv_export
from ..store import files, matches
from .shared import database, database_option, period_options, require_database


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("--results", is_flag=True, help="One row a match, in place of one a hand.")
@click.option("--delimiter", default=",", metavar="C", help="; for Norwegian Excel, or tab.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@period_options
@database_option
def export(
    match_id: str | None,
    results: bool,
    delimiter: str,
    output: str,
    first: str | None,
    last: str | None,
    path: Path,
) -> None:
    """Write one match, a period or all, as CSV. A FILE that ends in .xlsx gets a workbook."""
    if Path(output).exists():
        require_database(path)  # A mistyped --db must not empty an earlier export.
    with database(path) as db:
        scope = Scope(parse_period(first, last)) if first or last else None
        chosen = exporting.match_within(matches.load(db, match_id), scope) if match_id else scope
        delimiter = csv_export.parse_delimiter(delimiter)
        pieces = exporting.as_csv(db, chosen, results=results, delimiter=delimiter)
        if output.lower().endswith(".xlsx"):
            pieces = exporting.as_workbook(db, chosen)
        with closing(pieces):
            if output == "-":
                sys.stdout.buffer.writelines(pieces)
            else:
                files.refuse_database(Path(output), path)
                files.write_whole(Path(output), pieces)


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@database_option
def send(match_id: str | None, output: str, path: Path) -> None:
    """Write one match, or all with the club's facts, for another copy of the app to import."""
    require_database(path)
    with database(path) as db:
        code = sending.code_for(db, match_id or EVERYTHING)
        if output == "-":
            click.echo(code)
        else:
            files.refuse_database(Path(output), path)
            files.write_whole(Path(output), [f"{code}\n".encode()])
