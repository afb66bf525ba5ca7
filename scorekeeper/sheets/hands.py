"""From the rows of one match to the match, each hand checked as a typed one is."""

import datetime
from collections import Counter
from dataclasses import replace

from ..formats.notation import excerpt, format_cards, parse_cards
from ..jazz import edits
from ..jazz.cards import NO_TRUMP, Trump, in_pack_order, pack_points
from ..jazz.entries import Captured, Entry, Plays, Scores, Totals, tally_of, with_flags
from ..jazz.errors import JazzError, RuleError
from ..jazz.match import Match, Row
from ..jazz.rules import JAZZ, MOST_HANDS, SWISS, Rules
from ..jazz.seats import SEATS, Seat, Trio, picked, trio
from ..jazz.tally import UNKNOWN_TRICKS, Tricks, with_the_rest
from . import seating
from .figures import LARGEST_SUM, NO_TRUMP_SUM, are_points, stated
from .findings import Findings
from .rows import Cards, Figures, HandRow
from .titles import COLUMNS_OF

Hand = tuple[HandRow, Figures]
"""A row, and the points or the scores that it was read as."""


def played(hands: list[Hand], findings: Findings) -> list[Hand]:
    """Without the rows at the end in which formulas only wait for figures."""
    has_counts = any(row.points or row.scores for row, _ in hands)
    count = len(hands)
    while count and _may_be_unplayed(*hands[count - 1], has_counts):
        count -= 1
    if count == len(hands):
        return hands
    is_lone = count == len(hands) - 1 and not any(are_points(figures) for _, figures in hands)
    guess = None if is_lone and count else "unplayed"
    answer = findings.choose(hands[count][0].place, "zero-rows", "only_zeros", guess=guess)
    return hands[:count] if answer == "unplayed" else hands


def _may_be_unplayed(row: HandRow, figures: Figures, has_counts: bool) -> bool:
    if row.is_exported or row.cards or not figures:
        return False
    has_only_totals = has_counts and not (row.points or row.scores)
    return has_only_totals or (not any(figures) and len(stated(figures)) >= len(SEATS))


def match_of(hands: list[Hand], today: datetime.date, is_whole: bool, findings: Findings) -> Match:
    """It has no id yet. Unless `is_whole`, rows may be lost, and gaps and totals prove nothing."""
    first = hands[0][0]
    [(players, _)] = Counter(row.heading.players for row, _ in hands).most_common(1)
    hands = [(row, figures) for row, figures in hands if figures or row.cards] or hands[:1]
    dealers = seating.stated_dealers([row for row, _ in hands], findings)
    dealer = seating.first_dealer([figures for _, figures in hands], dealers, len(players))
    match = Match("", first.date or today, players, dealer, first.heading.kind)
    match = replace(match, rules=_rules(hands, findings))
    for (row, figures), said in zip(hands, dealers, strict=True):
        if not (figures or row.cards):
            continue
        number, names = match.next_number, players
        try:
            if is_whole:
                _check_number(row.number or number, number, match.rules)
            else:
                match, number = replace(match, hands=()), 1
            seats, dealer = seating.at_table(match, figures, said)
            names = picked(players, seats)
            entry = with_flags(_entry(row, figures, seats, match, findings), row.flags)
            entry = replace(entry, seats=seats)
            if dealer != match.dealer_of(number):
                entry = replace(entry, dealer=dealer)
            match = edits.enter_hand(match, number, entry)
            _check_claims(row, match.row(number), is_whole)
        except JazzError as error:
            findings.refuse(row.place, error, names)
            is_whole = False
    return replace(match)  # A copy, which drops the cached ledger and so saves memory.


def _check_number(number: int, due: int, rules: Rules) -> None:
    if max(number, due) > rules.hands:
        raise RuleError("hand_number_out_of_range", number=max(number, due))
    if number > due:
        raise RuleError("hand_missing", number=due)
    if number < due:
        raise RuleError("hand_repeated", number=number)


def _rules(hands: list[Hand], findings: Findings) -> Rules:
    first = hands[0][0]
    rules = first.heading.rules
    sums = [sum(stated(figures)) for _, figures in hands if len(stated(figures)) >= len(SEATS)]
    has_bonus = sums.count(LARGEST_SUM) > 1 and pack_points(None, JAZZ) not in sums
    if has_bonus and rules.counting == JAZZ:
        answer = findings.choose(
            first.place, "counting", "larger_pack", once=True, total=LARGEST_SUM
        )
        counting = SWISS if answer == "swiss" else Rules(last_trick=SWISS.last_trick)
        rules = replace(counting, hands=rules.hands)
    if len(hands) > rules.hands and not first.is_exported:
        rules = replace(rules, hands=min(len(hands), MOST_HANDS))
    return rules


def _entry(
    row: HandRow, figures: Figures, seats: Trio[Seat], match: Match, findings: Findings
) -> Entry:
    tricks = picked(row.tricks, seats) if row.tricks else UNKNOWN_TRICKS
    if row.cards:
        return _from_cards(row, row.cards, seats, tricks)
    counts = picked(figures, seats)
    if len(stated(counts)) == len(SEATS) - 1 and min(stated(counts)) < 0:
        counts = trio(-sum(stated(counts)) if each is None else each for each in counts)
    if None not in counts and (
        sum(stated(counts)) == 0 or min(stated(counts)) < 0 or _is_score(row, counts)
    ):
        return Scores(trio(stated(counts)))
    trump = row.trump or _unstated_trump(row, counts, match.rules, findings)
    entry = Totals(with_the_rest(counts, trump, match.rules), tricks, trump)
    unknown = [place for place in SEATS if entry.points[place] == 0 and tricks[place] is None]
    if not unknown:
        return entry
    readings = {
        answer: replace(entry, tricks=trio(count if at in unknown else tricks[at] for at in SEATS))
        for count, answer in enumerate(("no-trick", "one-trick"))
    }
    guess = None
    for answer, reading in readings.items() if row.points and row.scores else ():
        if tally_of(reading, rules=match.rules).verdict.scores == picked(row.scores, seats):
            guess = answer
    name = match.players[seats[unknown[0]]]
    return readings[findings.choose(row.place, "zero-points", "no_points", guess=guess, name=name)]


def _is_score(row: HandRow, counts: Figures) -> bool:
    """Figures too small to be points are taken for scores, so that a typo is refused as one."""
    return not row.points and sum(stated(counts)) < NO_TRUMP_SUM // 2


def _unstated_trump(
    row: HandRow, counts: Figures, rules: Rules, findings: Findings
) -> Trump | None:
    total = sum(stated(counts))
    if None in counts or total == pack_points(None, rules) or total != pack_points(NO_TRUMP, rules):
        return None
    findings.note(row.place, "read_as_no_trump", total=total)
    return NO_TRUMP


def _from_cards(row: HandRow, cards: Cards, seats: Trio[Seat], tricks: Tricks) -> Entry:
    if cards.plays:
        return Plays(parse_cards(cards.plays))
    if row.trump is None:
        raise RuleError("trump_needed")
    taker = seating.seat_of(cards.last_trick, row.heading) if cards.last_trick else None
    if taker is not None and taker not in seats:
        raise RuleError("sat_out", name=row.heading.players[taker], field="last_trick")
    piles = trio(map(parse_cards, picked(cards.piles, seats)))
    return Captured(
        piles, row.trump, tricks, last_trick=None if taker is None else seats.index(taker)
    )


def _check_claims(row: HandRow, hand: Row, is_whole: bool) -> None:
    """Refuse a row whose other figures are not the ones that its entry gives."""
    tally = hand.tally
    claims: list[tuple[str, tuple[object, ...], tuple[object, ...]]] = []
    if row.cards:
        claims.append(("points", row.points, hand.points))
        claims.append(("tricks", row.tricks, hand.round_the_table(tally.tricks)))
        if row.cards.plays and tally.piles and any(row.cards.piles):
            piles = tuple(
                format_cards(in_pack_order(parse_cards(each))) for each in row.cards.piles
            )
            claims.append(
                ("cards", piles, hand.round_the_table(trio(map(format_cards, tally.piles))))
            )
    if row.points or row.cards:
        claims.append(("score", row.scores, hand.scores))
    counts_points = sum(stated(row.totals)) >= NO_TRUMP_SUM
    if is_whole and (row.points or row.scores or row.cards) and not counts_points:
        claims.append(("total", row.totals, hand.totals))
    for measure, claimed, actual in claims:
        if claimed != actual:
            for each in zip(COLUMNS_OF[measure], claimed, actual, strict=False):
                _check_claim(*each)
    _check_claim("trump", row.trump, tally.trump)
    _check_claim("condition", row.condition or None, hand.verdict.condition)


def _check_claim(column: str, claimed: object, actual: object) -> None:
    if claimed is not None and actual is not None and claimed != actual:
        raise RuleError("figure_differs", column=column, claimed=excerpt(claimed), actual=actual)
