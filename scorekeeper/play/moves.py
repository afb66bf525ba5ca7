"""Playing on the screen. A hand of a digital match reaches the ledger with its last card."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlite_utils import Database

from ..app import matches
from ..app.changing import change
from ..formats.ids import new_id
from ..jazz import edits
from ..jazz.entries import Plays
from ..jazz.errors import NotFoundError
from ..jazz.hand import Hand
from ..jazz.match import Kind, Match, Status
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat, Trio, left_of, trio
from ..store import matches as stored_matches
from ..store.connection import writing
from . import games
from .game import Branch, Game, Levels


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


def play_again(db: Database, game_id: str) -> str:
    """The same seats, phones and rules, and the first deal one seat to the left.

    Every phone that asks gets the same game, until that one is over too.
    """
    with writing(db):
        game = games.load(db, game_id)
        while later := _successor(db, game):
            if not _is_over(db, later):
                return later.id
            game = later
        players, levels, rules = game.players, game.levels, game.hand.table.rules
        if game.number:
            dealer = left_of(stored_matches.load(db, game.id).first_dealer)
            new = start_match(db, players, levels, dealer, None, rules)
        else:
            new = start_hand(db, new_id(), players, levels, left_of(game.hand.dealer), rules)
        seated = replace(games.load(db, new), phones=game.phones, seat_changes=game.late_changes)
        games.save(db, seated)
        games.save(db, replace(game, successor=new))
    return new


def _successor(db: Database, game: Game) -> Game | None:
    with suppress(NotFoundError):  # Its match has been deleted.
        return games.find(db, game.successor) if game.successor else None
    return None


def _is_over(db: Database, game: Game) -> bool:
    if game.number:
        return stored_matches.load(db, game.id).status is not Status.OPEN
    return game.hand.table.is_over


def play_on(db: Database, game_id: str, players: Trio[str], hand: Hand, branch: Branch) -> str:
    games.create(db, Game(game_id, players, (None, None, None), hand, branch=branch))
    return game_id


def move(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    with writing(db):
        before = games.load(db, game_id)
        game = edit(before)
        if number := game.number:
            change(db, game_id, lambda match: _with_hand(match, number, game.hand))
        if game != before:
            games.save(db, game)
    return game


def reseat(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    """Change who plays a seat. The match, if there is one, is not touched."""
    with writing(db):
        before = games.load(db, game_id)
        if (game := edit(before)) != before:
            games.save(db, game)
    return game


def _with_hand(match: Match, number: int, hand: Hand) -> Match:
    edits.require_next(match, number)
    if not hand.table.is_over:
        return match
    return edits.enter_hand(match, number, Plays(hand.table.plays, dealer=hand.dealer))
