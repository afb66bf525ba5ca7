"""`code`, `backup` and `verify`."""

from collections import Counter
from pathlib import Path
from random import Random

import click

from ..jazz.rules import SWISS
from ..jazz.scoring import Condition
from ..play.self_check import check_random_hand
from ..store import backups, settings
from ..store.files import refuse_database
from ..store.integrity import audit
from ..wording.errors import explain
from ..wording.verdicts import condition_title
from ..wording.words import hand_count, match_count
from .shared import database, database_option, progress_bar, refusals, require_database


@click.command()
@click.option("--new", is_flag=True, help="Replace the code, which signs every phone out.")
@database_option
def code(new: bool, path: Path) -> None:
    """Print the table code."""
    with database(path) as db:
        if new:
            settings.replace_table_code(db)
        click.echo(settings.table_code(db))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@database_option
def backup(file: Path, path: Path) -> None:
    """Copy the database to FILE. Safe while serving."""
    require_database(path)
    if file.exists() and file.stat().st_size:
        raise click.ClickException(f"{file} already exists. Choose a new name, or remove it first.")
    with database(path) as db:
        refuse_database(file, path)
        backups.copy_to(db, file)
    click.echo(f"Copied the database to {file}.")


HANDS_PER_SWISS_HAND = 4


@click.command()
@click.option("--hands", type=click.IntRange(min=0), default=2000, metavar="N", show_default=True)
@click.option("--seed", type=int, default=0, metavar="S", show_default=True)
@database_option
def verify(hands: int, seed: int, path: Path) -> None:
    """Check the database, then score N random hands in every way."""
    click.echo(_audited(path) if path.exists() else f"There is no database at {path} to check.")
    random, swiss_random = Random(seed), Random(seed)
    conditions: Counter[Condition] = Counter()
    with refusals(), progress_bar("Playing") as progress:
        for done in range(hands):
            conditions[check_random_hand(random)] += 1
            if done % HANDS_PER_SWISS_HAND == 0:
                check_random_hand(swiss_random, SWISS)
            progress(done / hands)
    click.echo(f"{hand_count(hands)} played at random scored the same as plays, piles and totals.")
    for condition in Condition:
        count = conditions[condition]
        click.echo(
            f"  {condition}  {count:7}  {count / (hands or 1):7.2%}  {condition_title(condition)}"
        )


def _audited(path: Path) -> str:
    require_database(path)
    with database(path) as db:
        found = audit(db)
    if found.faults:
        lines = (f"{match or path}: {explain(error, spell=str)}" for match, error in found.faults)
        raise click.ClickException("The database is not sound.\n" + "\n".join(lines))
    return f"The database is sound: {match_count(found.matches)}, {hand_count(found.hands)}."
