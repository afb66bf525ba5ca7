"""What the commands share: the database option, refusals in words, and progress."""

import shlex
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import click
from sqlite_utils import Database

from ..formats.text_files import MAX_FILE_BYTES, FileRefusedError, Note
from ..jazz.errors import JazzError
from ..store.connection import StorageError, as_refusal
from ..store.opening import default_path, open_database
from ..wording import sheet_notes
from ..wording.errors import explain, explain_refusal

_PROGRESS_STEPS = 200

database_option = click.option(
    "--db",
    "path",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    envvar="SCOREKEEPER_DB",
    default=default_path,
    help="The database file. Default: SCOREKEEPER_DB, or the user's data folder.",
)


def period_options(command: Callable[..., None]) -> Callable[..., None]:
    first = click.option(
        "--from", "first", metavar="D", help="The first day. Default: the first match."
    )
    last = click.option("--to", "last", metavar="D", help="The last day. Default: the last match.")
    return first(last(command))


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except FileRefusedError as error:
        lines = [explain(error), *explain_refusal(error), *map(with_options, error.questions)]
        raise click.ClickException("\n".join(lines)) from None
    except JazzError as error:
        raise click.ClickException(explain(error, spell=str)) from None
    except UnicodeError:
        raise click.ClickException("An argument is not valid text. Use UTF-8.") from None
    except BrokenPipeError:
        raise  # As with `| head`. click ends quietly on it.
    except OSError as error:
        raise click.ClickException(f"{error.filename or 'The file'}: {error.strerror}.") from None


@contextmanager
def database(path: Path) -> Iterator[Database]:
    with refusals():
        try:
            with closing(open_database(path)) as db:
                yield db
        except (StorageError, sqlite3.Error) as error:
            raise click.ClickException(f"{path}: {explain(as_refusal(error))}") from None


def require_database(path: Path) -> None:
    if not path.exists():
        raise click.ClickException(f"There is no database at {path}. Name one with --db.")
    if not path.stat().st_size:
        raise click.ClickException(f"{path}: {explain(StorageError('database_empty'))}")


def read_file(file: BinaryIO) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    return file.read(MAX_FILE_BYTES + 1)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Takes the share that is done, and shows it only on a terminal."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_PROGRESS_STEPS, label=label, file=sys.stderr, hidden=hidden
    ) as bar:

        def show(share: float) -> None:
            if (steps := int(share * _PROGRESS_STEPS) - bar.pos) > 0:
                bar.update(steps)

        yield show
        show(1)


def with_options(note: Note) -> str:
    lines = [sheet_notes.sentence(note)]
    if choice := note.choice:
        if choice.taken:
            lines[0] += f" Read as: {sheet_notes.answer(note, choice.taken)}."
        else:
            lines += (
                f"  {what}: {stored} in the app, {offered} in the file"
                for what, stored, offered in sheet_notes.side_by_side(note)
            )
        if not choice.answers:
            lines.append(f"  --read {choice.key}=YYYY-MM-DD")
        lines += (
            f"  --read {shlex.quote(f'{choice.key}={each}')}  {sheet_notes.answer(note, each)}"
            for each in choice.answers
            if each != choice.taken
        )
    return "\n".join(lines)
