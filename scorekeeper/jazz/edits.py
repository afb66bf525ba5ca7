"""Changes to a match. Each takes a match and returns the changed one, or refuses.

Those that change who plays are in `lineups`.
"""

from dataclasses import replace

from .agreement import combined
from .entries import Captured, Entry, Plays, dealer_in, tally_of, without_read_play
from .errors import ConflictError, RuleError
from .match import Match, MatchKind, SavedHand, Status
from .rules import MAX_HANDS, Rules
from .seats import SEATS, Seat
from .tally import UNKNOWN_TRICKS


def enter_hand(match: Match, number: int, entry: Entry, replaces: int | None = None) -> Match:
    """Add the next hand, or correct a saved one whose current revision is `replaces`."""
    if not match.has_hand(number):
        require_next(match, number)
        if replaces is not None:
            raise ConflictError("hand_taken_back", number=number)
        return _with_hand(match, number, _normalised(match, number, entry))
    saved, entry = match.row(number), _normalised(match, number, entry)
    if replaces == saved.revision:
        # Correcting the count does not change who dealt.
        kept = entry if entry.dealer is not None else replace(entry, dealer=saved.entry.dealer)
    elif agreed := combined(saved.entry, entry, saved.dealer, match.rules):
        if number in match.disputes and agreed != saved.entry:
            raise ConflictError("hand_disputed", number=number)
        kept = agreed
    else:
        raise ConflictError("hand_differs", number=number)
    settles = replaces == saved.revision and number in match.disputes
    return match if kept == saved.entry and not settles else _with_hand(match, number, kept)


def enter_even_if_ended(match: Match, number: int, entry: Entry, replaces: int | None) -> Match:
    entered = enter_hand(reopen(match), number, entry, replaces)
    return end_early(entered) if match.ended else entered


def take_back(match: Match, number: int, revision: int) -> Match:
    saved = match.row(number)
    if number != len(match.hands):
        raise ConflictError("not_last_hand", number=number, last=len(match.hands))
    if revision != saved.revision:
        raise ConflictError("hand_changed", number=number)
    return replace(match, hands=match.hands[:-1], last_revision=match.last_revision + 1)


def drop_read_play(match: Match, number: int, revision: int) -> Match:
    """Keep the piles, and forget the play that was read from their order."""
    saved = match.row(number)
    if not saved.is_from_piles:
        return match
    if revision != saved.revision:
        raise ConflictError("hand_changed", number=number)
    if number in match.disputes:
        raise ConflictError("hand_disputed", number=number)
    return _with_hand(match, number, without_read_play(saved.entry))


def change_rules(match: Match, rules: Rules) -> Match:
    if rules.hands < len(match.hands):
        raise RuleError("more_hands_played", played=len(match.hands))
    for row in match.rows:
        try:
            tally_of(row.entry, row.dealer, rules)
        except RuleError:
            raise RuleError("hand_contradicts_rules", number=row.number) from None
    return replace(match, rules=rules, ended=match.ended and len(match.hands) < rules.hands)


def rules_with_one_more_round(match: Match) -> Rules | None:
    """Everyone deals once more. None unless the win is shared and the match may be longer."""
    hands = len(match.hands) + len(match.present)
    if match.status is Status.FINISHED and len(match.winners) > 1 and hands <= MAX_HANDS:
        return replace(match.rules, hands=hands)
    return None


def end_early(match: Match) -> Match:
    return replace(match, ended=match.status is not Status.FINISHED)


def reopen(match: Match) -> Match:
    return replace(match, ended=False)


def delete(match: Match) -> Match:
    return replace(match, deleted=True)


def undelete(match: Match) -> Match:
    return replace(match, deleted=False)


def require_next(match: Match, number: int) -> None:
    if match.status is Status.FINISHED:
        raise ConflictError("match_finished", hands=match.rules.hands)
    if match.status is Status.ENDED:
        raise ConflictError("match_ended")
    if number != match.next_number:
        raise ConflictError("hand_out_of_order", number=number, expected=match.next_number)


def require_seat(match: Match, seat: Seat) -> Seat:
    if seat not in match.seats:
        raise RuleError("no_such_seat", number=seat + 1)
    return seat


def require_table(match: Match) -> Match:
    """Hands are typed in only at a real table; those played on the screen come from the engine."""
    if match.kind is not MatchKind.TABLE:
        raise ConflictError("digital_match")
    return match


def _normalised(match: Match, number: int, entry: Entry) -> Entry:
    """The entry as it is kept: checked, a record tied to its dealer, nothing stated twice."""
    dealer = require_seat(match, dealer_in(entry, match.dealer_of(number)))
    tally_of(entry, dealer, match.rules)
    # With more than three, the dealer decides who played, and so must never shift.
    if isinstance(entry, Plays) or match.size > len(SEATS):
        entry = replace(entry, dealer=dealer)
    if isinstance(entry, Captured) and entry.is_whole_pack:
        return replace(entry, tricks=UNKNOWN_TRICKS)
    return entry


def _with_hand(match: Match, number: int, entry: Entry) -> Match:
    revision = match.last_revision + 1
    hands = (*match.hands[: number - 1], SavedHand(entry, revision), *match.hands[number:])
    stated = hands[0].entry.dealer
    first_dealer = match.first_dealer if stated is None else stated
    return replace(
        match,
        hands=hands,
        first_dealer=first_dealer,
        last_revision=revision,
        disputes=match.disputes - {number},
    )
