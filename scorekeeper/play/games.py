"""Starting, loading and moving games. A hand of a match reaches the ledger with its last card."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlite_utils import Database

from ..app import matches
from ..app.changing import change, now
from ..formats.ids import new_id
from ..formats.notation import format_cards, format_rules, parse_cards, parse_rules
from ..jazz import edits
from ..jazz.cards import PACK
from ..jazz.entries import Plays
from ..jazz.errors import NotFoundError
from ..jazz.hand import Hand
from ..jazz.match import Match, MatchKind, Status
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat, Trio, left_of, trio
from ..jazz.table import Table
from ..store import games
from ..store import matches as stored_matches
from ..store.connection import write_transaction
from .game import UNCLAIMED, Branch, Game, Levels, SeatChange, SeatMove

_SINGLE_HANDS_SEARCHED = 50
_DAY_SECONDS = 24 * 60 * 60


def find(db: Database, game_id: str) -> Game | None:
    if not (state := games.find(db, game_id)):
        return None
    game = _from_state(game_id, state)
    return (
        replace(game, players=trio(stored_matches.load(db, game_id).players))
        if game.number
        else game
    )


def load(db: Database, game_id: str) -> Game:
    if game := find(db, game_id):
        return game
    raise NotFoundError("no_such_game")


def single_hands_in_play(db: Database) -> list[Game]:
    """The latest first. One that has been left for a day, and followed by another, was given up."""
    return [
        _from_state(game_id, state)
        for at, (game_id, state) in enumerate(games.single_hands(db, _SINGLE_HANDS_SEARCHED))
        if len(state["plays"].split()) < len(PACK)
        and (at == 0 or state.get("saved_at", 0) > now() - _DAY_SECONDS)
    ]


def create(db: Database, game: Game) -> None:
    with write_transaction(db):
        games.create(db, game.id, _to_state(game))


def save(db: Database, game: Game) -> None:
    games.save(db, game.id, _to_state(game))


def _to_state(game: Game) -> games.State:
    branch = game.branch
    return {
        "players": game.players,
        "levels": game.levels,
        "number": game.number,
        "deal": [format_cards(cards) for cards in game.hand.deal],
        "leader": game.hand.table.first_leader,
        "rules": format_rules(game.hand.table.rules),
        "plays": format_cards(game.hand.table.plays),
        "branch": branch and branch._asdict() | {"real_plays": format_cards(branch.real_plays)},
        "phones": game.phones,
        "seat_changes": game.seat_changes,
        "successor": game.successor,
        "saved_at": now(),
    }


def _from_state(game_id: str, state: games.State) -> Game:
    table = Table.after(
        parse_cards(state["plays"]), state["leader"], parse_rules(state.get("rules", ""))
    )
    branch = state["branch"]
    return Game(
        id=game_id,
        players=trio(state["players"]),
        levels=trio(state["levels"]),
        hand=Hand(trio(map(parse_cards, state["deal"])), table),
        number=state["number"],
        branch=branch and Branch(**branch | {"real_plays": parse_cards(branch["real_plays"])}),
        phones=trio(state.get("phones", UNCLAIMED)),
        seat_changes=tuple(
            SeatChange(seat, SeatMove(handover), *rest)
            for seat, handover, *rest in state.get("seat_changes", ())
        ),
        successor=state.get("successor"),
    )


def start_hand(
    db: Database,
    game_id: str,
    players: Trio[str],
    levels: Levels,
    dealer: Seat,
    rules: Rules = JAZZ,
) -> str:
    create(db, Game(game_id, players, levels, Hand.dealt(dealer, None, rules)))
    return game_id


def start_match(
    db: Database,
    players: Trio[str],
    levels: Levels,
    dealer: Seat,
    key: str | None,
    rules: Rules = JAZZ,
) -> str:
    with write_transaction(db):
        return deal_next(
            db, matches.start(db, players, dealer, key, rules, MatchKind.DIGITAL), levels
        )


def deal_next(db: Database, match: Match, levels: Levels) -> str:
    number = match.next_number
    edits.require_next(match, number)
    hand = Hand.dealt(match.dealer_of(number), None, match.rules)
    create(db, Game(match.id, trio(match.players), levels, hand, number))
    return match.id


def play_again(db: Database, game_id: str) -> str:
    """The same seats, phones and rules, and the first deal one seat to the left.

    Every phone that asks gets the same game, until that one is over too.
    """
    with write_transaction(db):
        game = load(db, game_id)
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
        seated = replace(load(db, new), phones=game.phones, seat_changes=game.late_changes)
        save(db, seated)
        save(db, replace(game, successor=new))
    return new


def _successor(db: Database, game: Game) -> Game | None:
    with suppress(NotFoundError):  # Its match has been deleted.
        return find(db, game.successor) if game.successor else None
    return None


def _is_over(db: Database, game: Game) -> bool:
    if game.number:
        return stored_matches.load(db, game.id).status is not Status.OPEN
    return game.hand.table.is_over


def play_on(db: Database, game_id: str, players: Trio[str], hand: Hand, branch: Branch) -> str:
    create(db, Game(game_id, players, (None, None, None), hand, branch=branch))
    return game_id


def move(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    with write_transaction(db):
        before = load(db, game_id)
        game = edit(before)
        if number := game.number:
            change(db, game_id, lambda match: _with_hand(match, number, game.hand))
        if game != before:
            save(db, game)
    return game


def reseat(db: Database, game_id: str, edit: Callable[[Game], Game]) -> Game:
    """Change who plays a seat. The match, if there is one, is not touched."""
    with write_transaction(db):
        before = load(db, game_id)
        if (game := edit(before)) != before:
            save(db, game)
    return game


def _with_hand(match: Match, number: int, hand: Hand) -> Match:
    edits.require_next(match, number)
    if not hand.table.is_over:
        return match
    return edits.enter_hand(match, number, Plays(hand.table.plays, dealer=hand.dealer))
