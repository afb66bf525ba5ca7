"""From the rows of one match to the match: who dealt and played each hand, and its entry."""

import datetime
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..formats.notation import excerpt, format_cards, parse_cards, parse_whole_number
from ..jazz import edits
from ..jazz.cards import NO_TRUMP, Trump, in_pack_order, pack_points
from ..jazz.entries import Captured, Entry, Plays, Scores, Totals, tally_of, with_flags
from ..jazz.errors import JazzError, RuleError
from ..jazz.match import Match, Row
from ..jazz.names import differ_by_a_letter, name_key, spelling_key
from ..jazz.rules import JAZZ, MAX_HANDS, SWISS, Rules
from ..jazz.seats import SEATS, Seat, Trio, next_among, picked, playing, trio
from ..jazz.tally import UNKNOWN_TRICKS, Tricks, with_the_rest
from .csv_export import TEXT_MARK
from .figures import MAX_SUM, NO_TRUMP_SUM, are_points, filled_in
from .findings import Findings
from .rows import Cards, Figures, HandRow, Heading
from .titles import COLUMNS_OF

ReadHand = tuple[HandRow, Figures]
"""A row, and the points or the scores that it was read as."""


def played(hands: list[ReadHand], findings: Findings) -> list[ReadHand]:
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
    if row.is_exported or row.heading.status or row.cards or not figures:
        return False
    has_only_totals = has_counts and not (row.points or row.scores)
    return has_only_totals or (not any(figures) and len(filled_in(figures)) >= len(SEATS))


def match_of(
    hands: list[ReadHand], today: datetime.date, is_whole: bool, findings: Findings
) -> Match:
    """It has no id yet. Unless `is_whole`, rows may be lost, and gaps and totals prove nothing."""
    first = hands[0][0]
    [(players, _)] = Counter(row.heading.players for row, _ in hands).most_common(1)
    hands = [(row, figures) for row, figures in hands if figures or row.cards] or hands[:1]
    dealers = stated_dealers([row for row, _ in hands], findings)
    dealer = first_dealer([figures for _, figures in hands], dealers, len(players))
    match = Match("", first.date or today, players, dealer, first.heading.kind)
    match = replace(match, rules=_rules(hands, findings), friendly=first.heading.friendly)
    trios = [None, *(_who_played(figures) for _, figures in hands), None]
    for at, ((row, figures), said) in enumerate(zip(hands, dealers, strict=True)):
        if not (figures or row.cards):
            continue
        number, names = match.next_number, players
        try:
            if is_whole:
                _check_number(row.number or number, number, match.rules)
            else:
                match, number = replace(match, hands=()), 1
            seats, dealer = at_table(match, figures, said, trios[at : at + 3 : 2])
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
    return replace(match, left=first.heading.left if first.is_exported else _not_there(match))


def _not_there(match: Match) -> frozenset[Seat]:
    """If the last hand's dealer played in it, only those three were still at the table."""
    table = match.at_table(len(match.hands))
    return frozenset(match.seats).difference(table)


def _check_number(number: int, due: int, rules: Rules) -> None:
    if max(number, due) > rules.hands:
        raise RuleError("hand_number_out_of_range", number=max(number, due))
    if number > due:
        raise RuleError("hand_missing", number=due)
    if number < due:
        raise RuleError("hand_repeated", number=number)


def _rules(hands: list[ReadHand], findings: Findings) -> Rules:
    first = hands[0][0]
    rules = first.heading.rules
    sums = [
        sum(filled_in(figures)) for _, figures in hands if len(filled_in(figures)) >= len(SEATS)
    ]
    has_bonus = sums.count(MAX_SUM) > 1 and pack_points(None, JAZZ) not in sums
    if has_bonus and rules.counting == JAZZ:
        answer = findings.choose(first.place, "counting", "larger_pack", once=True, total=MAX_SUM)
        counting = SWISS if answer == "swiss" else Rules(last_trick=SWISS.last_trick)
        rules = replace(counting, hands=rules.hands)
    if len(hands) > rules.hands and not first.is_exported:
        rules = replace(rules, hands=min(len(hands), MAX_HANDS))
    return rules


def _entry(
    row: HandRow, figures: Figures, seats: Trio[Seat], match: Match, findings: Findings
) -> Entry:
    tricks = picked(row.tricks, seats) if row.tricks else UNKNOWN_TRICKS
    if row.cards:
        return _from_cards(row, row.cards, seats, tricks)
    counts = picked(figures, seats)
    if len(filled_in(counts)) == len(SEATS) - 1 and min(filled_in(counts)) < 0:
        counts = trio(-sum(filled_in(counts)) if each is None else each for each in counts)
    if None not in counts and (
        sum(filled_in(counts)) == 0 or min(filled_in(counts)) < 0 or _is_score(row, counts)
    ):
        return Scores(trio(filled_in(counts)))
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
    return not row.points and sum(filled_in(counts)) < NO_TRUMP_SUM // 2


def _unstated_trump(
    row: HandRow, counts: Figures, rules: Rules, findings: Findings
) -> Trump | None:
    total = sum(filled_in(counts))
    if None in counts or total == pack_points(None, rules) or total != pack_points(NO_TRUMP, rules):
        return None
    findings.note(row.place, "read_as_no_trump", total=total)
    return NO_TRUMP


def _from_cards(row: HandRow, cards: Cards, seats: Trio[Seat], tricks: Tricks) -> Entry:
    if cards.plays:
        return Plays(parse_cards(cards.plays))
    if row.trump is None:
        raise RuleError("trump_needed")
    taker = seat_of(cards.last_trick, row.heading) if cards.last_trick else None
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
    counts_points = sum(filled_in(row.totals)) >= NO_TRUMP_SUM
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


_ROWS_TO_LOOK_FILLED_DOWN = 3


def seat_of(cell: str, heading: Heading) -> Seat:
    """By name, by the seat's number, or by the start of just one name."""
    name, keys = cell.removeprefix(TEXT_MARK), heading.keys
    if spelling_key(name) in heading.spellings:
        return heading.spellings.index(spelling_key(name))
    if (key := name_key(name)) in keys:
        return keys.index(key)
    with suppress(JazzError):
        if 1 <= (number := parse_whole_number(cell)) <= len(keys):
            return number - 1
    seats = [seat for seat, each in enumerate(keys) if key and each.startswith(key)]
    if len(seats) != 1:
        raise RuleError("unknown_player", name=excerpt(cell))
    return seats[0]


def stated_dealers(rows: Sequence[HandRow], findings: Findings) -> list[Seat | None]:
    dealers = [_dealer(row, findings) for row in rows]
    first = dealers[0]
    if first is None or rows[0].is_exported or len(rows) < _ROWS_TO_LOOK_FILLED_DOWN:
        return dealers
    if all(dealer == first for dealer in dealers):
        players = rows[0].heading.players
        # With more than three the dealer sits out, so the figures would contradict it.
        guess = "as-written" if len(players) == len(SEATS) else "first-only"
        answer = findings.choose(
            rows[1].place, "dealer", "same_dealer", guess=guess, name=players[first]
        )
        if answer == "first-only":
            return [first, *[None] * (len(rows) - 1)]
    return dealers


def _dealer(row: HandRow, findings: Findings) -> Seat | None:
    players, key = row.heading.players, name_key(row.dealer)
    if key in ("", "-") and key not in row.heading.keys:
        return None
    try:
        return seat_of(row.dealer, row.heading)
    except RuleError as error:
        near = [at for at, each in enumerate(row.heading.keys) if differ_by_a_letter(each, key)]
        if len(near) != 1:
            findings.refuse(row.place, error, players)
            return None
    findings.note(row.place, "dealer_mistyped", text=excerpt(row.dealer), name=players[near[0]])
    return near[0]


def first_dealer(hands: Sequence[Figures], dealers: Sequence[Seat | None], size: int) -> Seat:
    """Unless it is stated, counted back from the first hand that shows who sat out."""
    if dealers[0] is not None or size == len(SEATS):
        return dealers[0] or 0
    for at, figures in enumerate(hands):
        for dealer in range(size):
            if playing(dealer, range(size)) == _who_played(figures):
                return (dealer - at) % size
    return 0


def at_table(
    match: Match, figures: Figures, stated: Seat | None, neighbours: Sequence[Trio[Seat] | None]
) -> tuple[Trio[Seat], Seat]:
    """Who played the next hand, and who dealt it. Blanks decide, since seats may be swapped.

    `neighbours` are those who played the hands before and after. If they are the same three, the
    others were not there.
    """
    due, table = match.dealer_of(match.next_number) if stated is None else stated, match.seats
    if match.size == len(SEATS):
        return SEATS, due
    seats = _who_played(figures) or playing(due, table)
    if stated is None and _who_played(figures) and seats in neighbours:
        due = next_among(seats, match.dealers[-1] if match.hands else -1)
    elif stated is None and playing(due, table) != seats:
        idle = [seat for seat in table if seat not in seats]
        due = max(idle, key=lambda seat: (playing(seat, table) == seats, seat == due))
    for seat, figure in enumerate(figures):
        if figure and seat not in seats:
            raise RuleError("sat_out", name=match.players[seat], field="points")
    return seats, due


def _who_played(figures: Figures) -> Trio[Seat] | None:
    filled = [seat for seat, figure in enumerate(figures) if figure is not None]
    seats = filled if len(filled) == len(SEATS) else [seat for seat in filled if figures[seat]]
    return trio(seats) if len(seats) == len(SEATS) else None
