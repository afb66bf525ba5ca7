"""Playing on the screen. A hand of a digital match reaches the ledger with its last card."""

from collections.abc import Callable

from sqlite_utils import Database

from ..jazz import edits
from ..jazz.entries import Plays
from ..jazz.game import Branch, Game, Levels
from ..jazz.hand import Hand
from ..jazz.match import Kind, Match
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat, Trio, trio
from ..store import games
from ..store.connection import writing
from . import matches
from .changing import change


def start_hand(
    db: Database,
    game_id: str,
    players: Trio[str],
    levels: Levels,
    dealer: Seat,
    rules: Rules = JAZZ,
) -> str:
    games.create(db, Game(game_id, players, levels, Hand.dealt(dealer, None, rules)))
    return game_id


def start_match(
    db: Database,
    players: Trio[str],
    levels: Levels,
    dealer: Seat,
    key: str | None,
    rules: Rules = JAZZ,
) -> str:
    with writing(db):
        return deal_next(db, matches.start(db, players, dealer, key, rules, Kind.DIGITAL), levels)


def deal_next(db: Database, match: Match, levels: Levels) -> str:
    number = match.next_number
    edits.require_next(match, number)
    hand = Hand.dealt(match.dealer_of(number), None, match.rules)
    games.create(db, Game(match.id, trio(match.players), levels, hand, number))
    return match.id


def play_on(db: Database, game_id: str, players: Trio[str], hand: Hand, branch: Branch) -> str:
    games.create(db, Game(game_id, players, (None, None, None), hand, branch=branch))
    return game_id


def move(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    with writing(db):
        game = edit(games.load(db, game_id))
        if number := game.number:
            change(db, game_id, lambda match: _with_hand(match, number, game.hand))
        games.save(db, game)
    return game


def _with_hand(match: Match, number: int, hand: Hand) -> Match:
    edits.require_next(match, number)
    if not hand.table.is_over:
        return match
    return edits.enter_hand(match, number, Plays(hand.table.plays, dealer=hand.dealer))
