"""Whatever the app exports comes back as the same match."""

import datetime
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from sqlite_utils import Database

from scorekeeper.app import changing, exporting, importing, sending
from scorekeeper.formats.api_json import match_to_json
from scorekeeper.formats.entries import entry_at_table
from scorekeeper.jazz import edits
from scorekeeper.jazz.entries import FLAGS, Totals
from scorekeeper.jazz.match import Match
from scorekeeper.store import matches as stored
from scorekeeper.store.migrations import migrations
from tests.cases import ORDINARY
from tests.support.any_match import matches

TODAY = datetime.date(2026, 12, 25)


def with_names(*players):
    match = Match("jz0123456789abcd", TODAY, players, 0)
    for number in (1, 2, 3):
        match = edits.enter_hand(match, number, Totals((60, 52, 40), revoked=number == 2))
    return match


def as_json(match):
    body = match_to_json(match)
    return body | {"hands": [hand | {"revision": 0} for hand in body["hands"]]}


def empty_database():
    db = Database(memory=True)
    migrations.apply(db)
    db.conn.isolation_level = None
    return closing(db)


# A name such as “Â¡” is asked about, since it looks garbled.
AS_WRITTEN = {"letters": "keep"}


def by_csv(old, new, match, delimiter=","):
    data = b"".join(exporting.as_csv(old, None, results=False, delimiter=delimiter))
    return importing.plan_sheet(new, data, TODAY, AS_WRITTEN)


WAYS = {
    "CSV": by_csv,
    "CSV with semicolons": lambda *given: by_csv(*given, ";"),
    "workbook": lambda old, new, match: importing.plan_sheet(
        new, b"".join(exporting.as_workbook(old, match)), TODAY, AS_WRITTEN
    ),
    "hand-over": lambda old, new, match: importing.plan_handover(
        new, sending.code_for(old, match.id)
    ),
}


@pytest.mark.parametrize("way", WAYS)
@settings(max_examples=80)
@given(matches())
@example(with_names("do.", '"', "»"))
@example(with_names("Example 1", "Example 2", "Example 3"))
def test_any_match_comes_back_from_a_file(way, match):
    with empty_database() as old, empty_database() as new:
        changing.create(old, match)
        importing.apply(new, WAYS[way](old, new, match))
        assert list(map(as_json, stored.oldest_first(new))) == [as_json(match)]
        assert WAYS[way](old, old, match).writes == {}


@given(matches())
def test_any_match_comes_back_from_its_json(match):
    body = as_json(match)
    again = replace(match, hands=(), ended=False)
    for hand in body["hands"]:
        number = hand["number"]
        there = {match.seating[seat] for seat in match.at_table(number)}
        again = replace(again, left=frozenset(match.seating) - there)
        again = edits.enter_hand(again, number, entry_at_table(hand["entry"], again, number))
    assert as_json(replace(again, left=match.left))["hands"] == body["hands"]


@pytest.mark.parametrize(
    "entry",
    [
        {"points": [60, 52, 40], "revoked": True},
        {"scores": [1, 1, -2], "revoked": True},
        {"captured": ORDINARY["captured"], "trump": ORDINARY["trump"], "revoked": True},
        {"plays": ORDINARY["plays"], "from_piles": True},
    ],
)
def test_a_flag_has_a_key_and_a_column_only_when_it_is_true(user, run, entry):
    [flag] = FLAGS.keys() & entry
    plain = user.new_match(entry | {flag: False})
    assert (flag in user.hands(plain)[0]["entry"], flag in run("export").stdout) == (False, False)
    assert user.hands(user.new_match(entry))[0]["entry"][flag] is True
    ends = [line.rpartition(",")[2] for line in run("export").stdout.splitlines()]
    assert ends == [flag, "", "true"]
    [other] = FLAGS.keys() - {flag}
    assert user.put(plain, 2, entry | {other: True})[0] == 400
