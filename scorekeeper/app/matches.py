"""Starting a match, and changing it as a whole."""

import datetime
import itertools
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlite_utils import Database

from ..formats.ids import new_id
from ..jazz import edits
from ..jazz.errors import NotFoundError
from ..jazz.match import Match, MatchKind, Status
from ..jazz.names import clean_players
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import Seat
from ..store import facts, group, matches, versions
from ..store.connection import write_transaction
from ..sync.fields import RULES
from ..sync.hand_text import rules_from_text
from .changing import change, change_undoably, create
from .evenings import tonight


def start(
    db: Database,
    names: Sequence[str],
    dealer: Seat,
    key: str | None,
    rules: Rules = JAZZ,
    kind: MatchKind = MatchKind.TABLE,
    date: datetime.date | None = None,
    *,
    friendly: bool = False,
) -> Match:
    players, date = clean_players(names), date or tonight(db)
    match = Match(new_id(), date, players, dealer, kind, rules=rules, friendly=friendly)
    edits.require_seat(match, dealer)
    return create(db, match, key)


def rematch(db: Database, match_id: str) -> Match:
    with write_transaction(db):
        match = matches.load(db, match_id)
        players, rules = match.present_players, rules_at_start(db, match)
        dealer = match.present.index(match.left_of(match.first_dealer))
        # One key for the whole table: phones that tap Rematch get the same match, until it is
        # deleted, or over and from an earlier evening.
        for count in itertools.count():
            with suppress(NotFoundError):
                key = f"rematch {match_id} {count}"
                again = start(db, players, dealer, key, rules, friendly=match.friendly)
                if again.status is Status.OPEN or again.date == tonight(db):
                    break
    return again


def rules_at_start(db: Database, match: Match) -> Rules:
    """The rules in force, but without the rounds that were added to break a tie."""
    lengths = [
        rules_from_text(each.value).hands for each in versions.load(db, match.id).of_field(RULES)
    ]
    hands = match.rules.hands
    while (shorter := hands - len(match.present)) in (*lengths, JAZZ.hands) and _was_tied(
        match, shorter
    ):
        hands = shorter
    return replace(match.rules, hands=hands)


def _was_tied(match: Match, number: int) -> bool:
    return match.has_hand(number) and len(replace(match, hands=match.hands[:number]).leaders) > 1


def change_date(db: Database, match_id: str, date: datetime.date, key: str | None) -> list[str]:
    return change_undoably(db, match_id, lambda match: replace(match, date=date), key)


def set_friendly(db: Database, match_id: str, *, friendly: bool) -> list[str]:
    return change_undoably(db, match_id, lambda match: replace(match, friendly=friendly), None)


def may_be_friendly(db: Database) -> bool:
    """Whether a match counts for anything beyond its own players."""
    has_stake = any(each.per_point.amount for each in facts.stakes(db))
    return has_stake or bool(facts.seasons(db) or group.keys(db))


def change_rules(db: Database, match_id: str, rules: Rules, key: str | None) -> Match:
    def edit(match: Match) -> Match:
        return edits.change_rules(edits.require_table(match), rules)

    return change(db, match_id, edit, key)


def add_round(db: Database, match_id: str, hands: int) -> Match:
    """Break a tie. `hands` is the length that was offered, so that a second tap adds nothing."""

    def edit(match: Match) -> Match:
        longer = edits.rules_with_one_more_round(match)
        return edits.change_rules(match, longer) if longer and longer.hands == hands else match

    return change(db, match_id, edit)


def end_early(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.end_early)


def reopen(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.reopen)


def delete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.delete, even_deleted=True)


def undelete(db: Database, match_id: str) -> Match:
    return change(db, match_id, edits.undelete, even_deleted=True)
