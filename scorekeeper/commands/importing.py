"""`import`."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import click

from ..app import arrivals
from ..app.arrivals.plan import Plan
from ..sheets.findings import parse_answers
from ..wording import arrivals as words
from ..wording.words import match_name
from .notes import with_options
from .shared import database, database_option, progress_bar, read_file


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
        plan = arrivals.plan_file(db, read_file(file), parse_answers(answers), progress)
        arrivals.apply(db, plan)
    click.echo("\n".join(_report(plan)))


def _report(plan: Plan) -> Iterator[str]:
    yield from words.done(plan) if plan.is_of_sheet else [words.summary(plan)]
    yield from words.remarks(plan)
    yield from map(with_options, plan.notes)
    for shown in plan.shown:
        yield from map(with_options, shown.arrival.notes)
        lines = words.changes(shown, plan)
        if shown.twin:
            lines.append(f"It looks like the same match as {shown.twin.id}: join them in the app.")
        yield from (f"{match_name(shown.before or shown.after)}: {line}" for line in lines)
