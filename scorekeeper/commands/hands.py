"""`score` and `replay`: one hand, with no database."""

import json
from typing import BinaryIO

import click

from ..formats.api_json import tally_to_json
from ..formats.notation import parse_optional_number, parse_rules, parse_trump, parse_whole_number
from ..formats.record_file import read_record
from ..jazz.cards import TRICKS_IN_HAND
from ..jazz.seats import SEATS, left_of, trio
from ..jazz.table import Table
from ..jazz.tally import Tally, with_the_rest
from ..wording import verdicts
from ..wording.words import seat_names, suit_name
from .shared import read_file, refusals

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rules_option = click.option(
    "--rules", default="", metavar="R", help="swiss, or such as last_trick=5,hundred_loses=true."
)


# Unknown options are let through so that a negative total is refused as one.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("p1")
@click.argument("p2")
@click.argument("p3", required=False)
@click.option("--tricks", nargs=3, default=["-"] * 3, metavar="T1 T2 T3", help="- is unknown.")
@click.option("--trump", metavar="T", help="S, H, D, C or none.")
@rules_option
@json_option
def score(
    p1: str,
    p2: str,
    p3: str | None,
    tricks: tuple[str, ...],
    trump: str | None,
    rules: str,
    as_json: bool,
) -> None:
    """Score one hand from its totals. Without P3, seat 3 gets the rest."""
    with refusals():
        points = trio(None if text is None else parse_whole_number(text) for text in (p1, p2, p3))
        suit, house = parse_trump(trump), parse_rules(rules)
        counts = trio(map(parse_optional_number, tricks))
        tally = Tally(with_the_rest(points, suit, house), counts, suit, rules=house)
    click.echo(json.dumps(tally_to_json(tally)) if as_json else _verdict_lines(tally))


@click.command()
@click.argument("file", type=click.File("rb"))
@rules_option
@json_option
def replay(file: BinaryIO, rules: str, as_json: bool) -> None:
    """Play the 36 cards in FILE through the engine. Seat 1 leads."""
    with refusals():
        table = read_record(read_file(file), parse_rules(rules))
    if as_json:
        winners = [trick.winner + 1 for trick in table.tricks]
        click.echo(json.dumps(tally_to_json(table.tally()) | {"trick_winners": winners}))
        return
    names = seat_names(None)
    click.echo("Trick  " + "".join(f"{name:8}" for name in names) + "Taken by   (* led)")
    for number in range(1, TRICKS_IN_HAND + 1):
        click.echo(_trick_line(table, number))
    click.echo("\n" + _verdict_lines(table.tally()))


def _trick_line(table: Table, number: int) -> str:
    names, (leader, cards, winner) = seat_names(None), table.tricks[number - 1]
    played = (f"{cards[left_of(seat, -leader)]}{'*' * (seat == leader)}" for seat in SEATS)
    line = f"{number:5}  {''.join(f'{card:8}' for card in played)}{names[winner]}"
    if (void := table.trump_setter) and table.trump and void.trick == number:
        line += f"     {names[void.seat]} sets trump: {suit_name(table.trump)}"
    return line


def _verdict_lines(tally: Tally) -> str:
    verdict = tally.verdict
    lines = [
        "Points: " + ", ".join(map(str, tally.points)),
        f"{verdict.condition}: {verdicts.sentence(verdict, seat_names(None), tally.rules)}",
        verdicts.precedence(verdict, tally.rules),
    ]
    return "\n".join(filter(None, lines))
