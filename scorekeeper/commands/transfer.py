"""`export`, `send` and `import`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from ..app import exporting, importing, sending
from ..app.importing.plan import Plan
from ..club.periods import EVERYTHING, Scope
from ..formats.api_json import parse_period
from ..sheets import csv_export
from ..sheets.findings import parse_answers
from ..store import files, matches
from ..wording import importing as words
from ..wording.words import match_name
from .shared import (
    database,
    database_option,
    period_options,
    progress_bar,
    read_file,
    require_database,
    with_options,
)


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("--sheet", is_flag=True, help="A score sheet for people, with the names as titles.")
@click.option("--results", is_flag=True, help="One row a match, in place of one a hand.")
@click.option("--delimiter", default=",", metavar="C", help="; for Norwegian Excel, or tab.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@period_options
@database_option
def export(
    match_id: str | None,
    sheet: bool,
    results: bool,
    delimiter: str,
    output: str,
    first: str | None,
    last: str | None,
    path: Path,
) -> None:
    """Write one match, a period or all, as CSV. A FILE that ends in .xlsx gets a workbook."""
    if sheet and results:
        raise click.BadParameter("give it or --results, not both.", param_hint="--sheet")
    if Path(output).exists():
        require_database(path)  # A mistyped --db must not empty an earlier export.
    with database(path) as db:
        scope = Scope(parse_period(first, last)) if first or last else None
        chosen = exporting.match_within(matches.load(db, match_id), scope) if match_id else scope
        delimiter = csv_export.parse_delimiter(delimiter)
        if output.lower().endswith(".xlsx"):
            pieces = exporting.as_workbook(db, chosen, language="en" if sheet else None)
        elif sheet:
            pieces = exporting.as_score_sheet(db, chosen, language="en", delimiter=delimiter)
        else:
            pieces = exporting.as_csv(db, chosen, results=results, delimiter=delimiter)
        with closing(pieces):
            if output == "-":
                sys.stdout.buffer.writelines(pieces)
            else:
                files.refuse_database(Path(output), path)
                files.write_atomically(Path(output), pieces)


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
            files.write_atomically(Path(output), [f"{code}\n".encode()])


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
    with database(path) as db, progress_bar("Importing") as progress:
        plan = importing.plan_file(db, read_file(file), parse_answers(answers), progress)
        importing.apply(db, plan)
    click.echo("\n".join(_report(plan)))


def _report(plan: Plan) -> Iterator[str]:
    yield from words.done(plan) if plan.is_of_sheet else [words.summary(plan)]
    yield from words.remarks(plan)
    yield from map(with_options, plan.notes)
    for shown in plan.previews:
        yield from map(with_options, shown.item.notes)
        lines = words.changes(shown, plan)
        if shown.twin:
            lines.append(f"It looks like the same match as {shown.twin.id}: join them in the app.")
        yield from (f"{match_name(shown.before or shown.after)}: {line}" for line in lines)
