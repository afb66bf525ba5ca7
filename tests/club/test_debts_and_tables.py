import datetime
import time
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.club import tables
from scorekeeper.club.debts import transfers_for_totals
from scorekeeper.club.periods import evening_of


def totals(most):
    others = st.lists(st.integers(-9, 9), min_size=2, max_size=most - 1)
    return others.map(
        lambda each: dict(zip(map(str, range(99)), [*each, -sum(each)], strict=False))
    )


@cache
def fewest(owing):
    """By trying every payment that clears the first player."""
    first, *rest = [each for each in owing if each] or [0]
    passed_on = ((*rest[:at], other + first, *rest[at + 1 :]) for at, other in enumerate(rest))
    return 1 + min(map(fewest, passed_on)) if first else 0


@given(totals(30), st.integers(1, 50))
def test_payments_leave_everyone_square(table, stake):
    left = Counter({name: total * stake for name, total in table.items()})
    for payer, receiver, amount in transfers_for_totals(table, stake):
        assert table[payer] < 0 < table[receiver]
        assert amount > 0
        left.update({payer: amount, receiver: -amount})
    assert set(left.values()) == {0}


@given(totals(8))
def test_no_way_of_paying_is_shorter(table):
    assert len(transfers_for_totals(table, 10)) == fewest(tuple(table.values()))


@pytest.mark.parametrize("present", range(3, 31))
def test_everyone_gets_one_seat_at_a_table_of_three_to_five(present):
    names = [f"P{number}" for number in range(present)]
    seated = tables.seat(names, [], [], Random(present))
    assert sorted(name for table in seated for name in table) == sorted(names)
    assert {len(table) for table in seated} <= {3, 4, 5}


def test_nine_people_play_three_rounds_and_no_two_meet_twice():
    names, played = list("ABCDEFGHI"), []
    for seed in range(3):
        played += tables.seat(names, played, [], Random(seed))
    met = Counter(frozenset(pair) for table in played for pair in combinations(table, 2))
    assert set(met.values()) == {1}


@pytest.mark.parametrize(
    ("now", "last_hand", "day"),
    [
        ("26 00:40", "25 23:50", 25),
        ("26 03:00", "26 01:30", 25),
        ("26 05:00", "25 23:50", 26),
        ("26 19:00", "26 18:00", 26),
    ],
)
def test_an_evening_goes_on_past_midnight_for_a_few_hours(now, last_hand, day):
    now, last_hand = (datetime.datetime.fromisoformat(f"2026-12-{at}") for at in (now, last_hand))
    assert evening_of(now, last_hand.timestamp()) == datetime.date(2026, 12, day)


@pytest.mark.parametrize(
    ("now", "hours_since", "day"),
    [
        ("2026-03-29 04:30", 3.9, 28),
        ("2026-03-29 04:30", 4.1, 29),
        ("2026-10-25 04:30", 3.9, 24),
        ("2026-10-25 04:30", 4.1, 25),
    ],
)
@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs a time zone of its own")
def test_four_hours_are_four_hours_on_the_night_that_the_clocks_change(now, hours_since, day):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        now = datetime.datetime.fromisoformat(now)
        evening = evening_of(now, now.timestamp() - hours_since * 3600)
    time.tzset()
    assert evening.day == day


@pytest.mark.parametrize("present", [7, 10, 11, 14])
@pytest.mark.parametrize("seed", range(5))
def test_turns_at_the_larger_tables_are_shared_out(present, seed):
    names, played, random = [f"P{number}" for number in range(present)], [], Random(seed)
    for _ in range(4):
        played += tables.seat(names, played, [], random)
        turns = [sum(name in table for table in played if len(table) > 3) for name in names]
        assert max(turns) - min(turns) <= 1
