"""Entering a hand, and changing one's mind about it."""

from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from ..jazz import edits, lineups
from ..jazz.agreement import combined
from ..jazz.entries import Captured, Entry, Plays, Scores, Totals
from ..jazz.errors import ConflictError
from ..jazz.match import Match, MatchKind
from ..jazz.names import name_key
from ..jazz.seats import Seating
from ..store import matches, versions
from ..sync.fields import DEALER, hand_field
from ..sync.hand_text import hand_from_text
from ..sync.reading import read_hand
from ..sync.versions import Source
from .changing import change

MATCHES_SEARCHED_FOR_TABLE = 10


class Submission(NamedTuple):
    """A hand as a form or a program has sent it."""

    number: int
    entry: Entry
    seating: Seating
    """The seats that `entry` is by. They may have changed since."""
    replaces: int | None = None
    """The revision of the saved hand that it corrects."""
    seen_revision: int | None = None
    """From the entry form: the match's last revision when the form was drawn."""
    even_if_ended: bool = False
    """The player has picked this entry on seeing the match as it stands."""


def save(
    db: Database,
    match_id: str,
    submission: Submission,
    key: str | None = None,
    expected_version: str | None = None,
) -> Match:
    """Enter or correct a hand from any form or the API. A repeat of `key` changes nothing."""

    def edit(match: Match) -> Match:
        entry = lineups.for_current_seats(
            edits.require_table(match), submission.entry, submission.seating
        )
        replaces = submission.replaces
        if submission.seen_revision is not None:
            _refuse_if_taken_back_since(db, match, submission.number, submission.seen_revision)
            if lineups.has_a_leaver(match, submission.number, entry):
                raise ConflictError("player_has_left", number=submission.number)
            replaces = None if _only_says_less(match, submission.number, entry) else replaces
        enter = edits.enter_even_if_ended if submission.even_if_ended else edits.enter_hand
        return enter(match, submission.number, entry, replaces)

    return change(db, match_id, edit, key, expected_version=expected_version)


def _refuse_if_taken_back_since(db: Database, match: Match, number: int, seen: int) -> None:
    """A save that has waited on a phone must not bring back a hand that was taken back."""
    may_be_late = not match.has_hand(number) and match.last_revision != seen
    if may_be_late and versions.last_taken_back(db, match.id, number) > seen:
        raise ConflictError("hand_taken_back", number=number)


def take_back(
    db: Database,
    match_id: str,
    number: int,
    revision: int,
    key: str | None = None,
    expected_version: str | None = None,
) -> Match:
    def edit(match: Match) -> Match:
        return edits.take_back(edits.require_table(match), number, revision)

    return change(db, match_id, edit, key, expected_version=expected_version)


def drop_read_play(db: Database, match_id: str, number: int, revision: int) -> Match:
    def edit(match: Match) -> Match:
        return edits.drop_read_play(edits.require_table(match), number, revision)

    return change(db, match_id, edit)


def undo(db: Database, match_id: str, number: int, revision: int, key: str | None) -> Match:
    """Give a hand what it had before `revision`, if nothing has happened to it since."""

    def edit(match: Match) -> Match:
        log = versions.load(db, match_id, revision - 1)
        earlier, was_disputed = read_hand(edits.require_table(match), log, number)
        current = match.row(number).revision if match.has_hand(number) else None
        if earlier is None:
            return match if current is None else edits.take_back(match, number, revision)
        if was_disputed:  # To put one entry back would settle it unseen.
            raise ConflictError("hand_disputed", number=number)
        due, first_dealer = match.due_to_deal(number), int(log.heads(DEALER)[-1].value)
        if number == 1 and first_dealer in match.seating:
            due = match.seating.index(first_dealer)
        if earlier.dealer is None and current and match.dealer_of(number) != due:
            earlier = replace(earlier, dealer=due)
        return edits.enter_even_if_ended(
            match, number, earlier, current if current == revision else None
        )

    return change(db, match_id, edit, key)


def as_of(db: Database, match: Match, number: int, revision: int) -> Entry | None:
    """The hand's entry at an earlier revision, by the present seats."""
    return read_hand(match, versions.load(db, match.id, revision), number)[0]


def last_entered(db: Database, match: Match) -> Entry | None:
    """The last hand that these players entered, before any correction. Penalties do not count."""
    if not match.hands:
        table = set(map(name_key, match.present_players))
        recent = matches.page(db, MATCHES_SEARCHED_FOR_TABLE).matches
        played = (each for each in recent if each.hands and each.kind is MatchKind.TABLE)
        match = next(
            (each for each in played if set(map(name_key, each.present_players)) == table), match
        )
    log = versions.load(db, match.id)
    for number in range(len(match.hands), 0, -1):
        for version in reversed(log.of_field(hand_field(number))):
            if version.value and not any(log.by_id[each].value for each in version.parents):
                entry, _ = hand_from_text(version.value, match.seating)
                is_penalty = entry.revoked and isinstance(entry, Scores)
                if version.source is not Source.DERIVED and not is_penalty:
                    return entry
    return None


def _only_says_less(match: Match, number: int, offered: Entry) -> bool:
    """Whether this only repeats the saved hand with less detail, and so must not replace it."""
    if not match.has_hand(number) or number in match.disputes:
        return False
    saved = match.row(number)
    if isinstance(offered, Plays) or (isinstance(offered, Captured) and not saved.is_from_piles):
        return False
    if isinstance(offered, Totals) and offered.trump != saved.tally.trump:
        return False
    return bool(combined(saved.entry, offered, saved.dealer, match.rules))
