"""Building the phone edition."""

from pathlib import Path

import click

from ..formats.groups import parse_relay
from .shared import refusals


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--runtime",
    "copy",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with Pyodide's files, to use instead of fetching them with npm.",
)
@click.option(
    "--relay",
    metavar="URL",
    help="An ntfy server for groups. Without one the site has none, and calls no other host.",
)
def site(folder: Path, copy: Path | None, relay: str | None) -> None:
    """Write the phone edition to FOLDER, for any static https host."""
    # Here, so that the other commands start without Flask.
    from ..hosts.browser import compiling, npm
    from ..hosts.browser.site import FolderInUseError, build, require_free, write

    with refusals():
        relay = "" if relay is None else parse_relay(relay)
        try:
            require_free(folder)
            carried = npm.from_folder(copy) if copy else npm.from_npm()
            built = build(carried, relay)
        except FolderInUseError:
            problem = f"{folder} holds other files. Name a new or empty folder, or an earlier site."
        except npm.NoNpmError:
            problem = (
                "Pyodide is fetched with npm, which was not found. Install Node.js, which has it,"
                f" from nodejs.org or as the package npm. Or give a copy of {npm.PYODIDE}"
                " with --runtime FOLDER."
            )
        except npm.NotFetchedError as error:
            problem = f"npm could not fetch {error.package}. Check the connection.\n{error.said}"
        except npm.WrongFileError as error:
            problem = (
                f"{error.folder or 'What npm fetched'} is not {error.package}:"
                f" {error.file} is missing or has another hash."
            )
        except compiling.NotCompiledError as error:
            problem = f"Node.js could not compile the app. It must be version 18 or later.\n{error}"
        else:
            write(built, folder)
            click.echo(f"Wrote the phone edition to {folder}. Put it on any https host.")
            if not compiling.can_compile():
                click.echo("Node.js was not found to compile it, so its first start will be slow.")
            if not carried.qr_reader:
                click.echo(
                    "It will not offer to scan QR codes. For that, put a copy of"
                    f" {npm.QR_READER} in a folder named qr beside {copy}."
                )
            return
    raise click.ClickException(problem)
