"""The commands of `scorekeeper`. Private."""

import click

from .data import backup, code, verify
from .hands import replay, score
from .serve import serve
from .site import site
from .standings import standings
from .transfer import export, import_, send


@click.group(
    commands=[serve, site, code, score, replay, standings, export, import_, send, verify, backup]
)
@click.version_option(package_name="jazz-scorekeeper")
def scorekeeper() -> None:
    """Keep the score in Jazz, the three-player trick-taking game."""
