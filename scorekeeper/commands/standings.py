"""`standings`."""

import json
from pathlib import Path

import click

from ..app.standings import standings as standings_of
from ..club.debts import transfers_for_totals
from ..formats.api_json import parse_period, parse_stake, standings_to_json
from ..wording.results import standings_not_final
from .hands import json_option
from .shared import database, database_option, period_options


@click.command()
@period_options
@click.option(
    "--stake", metavar="N", help="Adds who would pay whom at N for each +1. Ignores the accounts."
)
@json_option
@database_option
def standings(
    first: str | None, last: str | None, stake: str | None, as_json: bool, path: Path
) -> None:
    """Print the standings of the table matches."""
    with database(path) as db:
        amount = parse_stake(stake)
        table = standings_of(db, parse_period(first, last))
    if as_json:
        click.echo(json.dumps(standings_to_json(table, amount)))
        return
    width = max((len(each.name) for each in table), default=0) + 2
    click.echo(f"Place  {'Player':{width}}  Total  Hands  Per hand  Matches  Wins  Rating")
    for each in table:
        click.echo(
            f"{each.place or '':5}  {each.name:{max(width, 6)}}  {each.total:+5}  {each.hands:5}"
            f"  {each.per_hand:+8.2f}  {each.matches:7}  {each.wins:4}"
            + ("" if each.rating.is_provisional else f"  {each.rating.value:6}")
        )
    for payer, receiver, owed in transfers_for_totals(
        {each.name: each.total for each in table}, amount
    ):
        click.echo(f"{payer} pays {receiver} {owed}")
    if warning := standings_not_final(table):
        click.echo(warning, err=True)
