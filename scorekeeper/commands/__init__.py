"""The commands of `scorekeeper`. Private."""

import click

from .data import backup, code
from .hands import replay, score
from .serve import serve
from .sheets import export, import_
from .site import site
from .verify import verify


@click.group(commands=[serve, code, score, replay, export, import_, verify, backup, site])
@click.version_option(package_name="jazz-scorekeeper")
def scorekeeper() -> None:
    """Keep the score in Jazz, the three-player trick-taking game."""
