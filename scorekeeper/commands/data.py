"""`code` and `backup`."""

from pathlib import Path

import click

from ..store import backups, settings
from ..store.files import refuse_database
from .shared import database, database_option, require_database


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
