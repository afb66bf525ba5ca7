"""`send`, and receiving what it writes."""

from pathlib import Path

import click
from sqlite_utils import Database

from ..app import receiving, sending
from ..club.periods import Period
from ..store.files import refuse_database, write_whole
from ..wording import news
from ..wording.words import match_name
from .shared import database, database_option, require_database


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@click.option("-o", "--output", default="-", metavar="FILE", help="Default: standard output.")
@database_option
def send(match_id: str | None, output: str, path: Path) -> None:
    """Write one match, or all, for another copy of the app to import."""
    require_database(path)
    with database(path) as db:
        code = sending.code_for(db, match_id or Period())
        if output == "-":
            click.echo(code)
        else:
            refuse_database(Path(output), path)
            write_whole(Path(output), [f"{code}\n".encode()])


def receive(db: Database, data: bytes) -> None:
    """Prints what came, and what a player should look at."""
    receipt = receiving.receive(db, data)
    click.echo(news.summary(receipt))
    for each in receipt.news:
        remarks = news.remarks(each) if each.before else news.disputes(each.after)
        if each.twin:
            remarks.append(f"It looks like the same match as {each.twin.id}: join them in the app.")
        if remarks:
            click.echo(f"{match_name(each.after)}: {' '.join(remarks)}")
