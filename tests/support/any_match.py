"""Any match: every kind of entry, rule, table size and legal name."""

import datetime
from contextlib import suppress
from dataclasses import replace

from hypothesis import strategies as st

from harness.drawn import played
from scorekeeper.formats.ids import id_from_content
from scorekeeper.jazz import edits, lineups
from scorekeeper.jazz.entries import FLAGS, Captured, Plays, Scores, Totals, with_flags
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.match import Match, MatchKind
from scorekeeper.jazz.names import clean_name, name_key
from scorekeeper.jazz.rules import Rules
from scorekeeper.jazz.scoring import BARE_VERDICTS
from scorekeeper.jazz.seats import SEATS, TABLE_SIZES, first_to_lead, right_of, trio
from scorekeeper.sheets.titles import DITTO_MARKS

# What a sheet gives a meaning to.
TELLING_NAMES = [
    *sorted(DITTO_MARKS),
    *["-", "x", "N/A", "0", "1", "2", "3", "Sum", "date", "player_1", "true", "=1+1", "'", "'=x"],
    *["a,b", "a;b", "a|b", "sep=;", "1.0", "1/2/24", "_x0041_", "\uffff", "Example 1", "Example 2"],
    "Example 3",
]


def _if_legal(typed):
    with suppress(RuleError):
        return clean_name(typed)
    return None


names = st.sampled_from(TELLING_NAMES) | st.text(max_size=8).map(_if_legal).filter(bool)
rules = st.builds(
    Rules,
    st.sampled_from([1, 3, 12, 60]),
    st.booleans(),
    st.sampled_from([0, 5]),
    st.sampled_from([0, 8]),
)


@st.composite
def entries(draw, match):
    dealer = draw(st.sampled_from([match.dealer_of(match.next_number)] * 4 + list(match.present)))
    seats = match.playing(match.next_number, dealer)
    table = played(draw(st.integers(0, 500)), right_of(first_to_lead(seats, dealer)), match.rules)
    trump, last = table.final_trump, table.leader if match.rules.last_trick else None
    is_told = draw(st.booleans())
    tricks = trio(
        table.tricks_taken[at] if is_told or not table.points[at] else None for at in SEATS
    )
    counting = trio(tuple(c for c in pile if c.points(trump, match.rules)) for pile in table.piles)
    kinds = [
        Plays(table.plays),
        Captured(table.piles, trump, last_trick=last),
        Captured(counting, trump, tricks, last_trick=last),
        Totals(table.points, tricks, trump),
        Totals(table.points, tricks, trump if trump == "none" else None),
        Scores(draw(st.sampled_from(sorted(BARE_VERDICTS)))),
    ]
    entry = with_flags(draw(st.sampled_from(kinds)), draw(st.sets(st.sampled_from(list(FLAGS)))))
    return replace(entry, seats=seats, dealer=dealer)


@st.composite
def matches(draw):
    size = draw(st.sampled_from(TABLE_SIZES))
    players = tuple(draw(st.lists(names, min_size=size, max_size=size, unique_by=name_key)))
    date = draw(st.dates(datetime.date(1900, 3, 1), datetime.date(2200, 1, 1)))
    kind = draw(st.sampled_from(MatchKind)) if size == len(SEATS) else MatchKind.TABLE
    dealer = draw(st.integers(0, size - 1))
    match = Match(id_from_content(*players), date, players, dealer, kind, rules=draw(rules))
    for number in range(1, draw(st.integers(0, min(match.rules.hands, 5))) + 1):
        if kind is MatchKind.TABLE and not draw(st.integers(0, 3)):
            people = draw(st.permutations([*match.players, draw(names)]))
            with suppress(RuleError):
                match = lineups.set_playing(match, people[: draw(st.sampled_from(TABLE_SIZES))])
        match = edits.enter_hand(match, number, draw(entries(match)))
    match = replace(match, friendly=draw(st.booleans()))
    return edits.end_early(match) if draw(st.booleans()) else match
