"""Random play in a group whose messages are dropped, repeated, reordered and expired."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.app import changing, disputes, hands, importing, lineups, matches
from scorekeeper.jazz.entries import Totals
from scorekeeper.jazz.errors import JazzError
from scorekeeper.jazz.lineups import swap_seats
from scorekeeper.store import facts, integrity, versions
from scorekeeper.store import matches as stored
from scorekeeper.sync.versions import Source
from tests.support.copies import save_hand
from tests.sync.test_three_copies import POINTS, change_the_book

STEPS = 150


def play(db, random):
    found = stored.page(db, 4).matches
    if not found or random.random() < 0.1:
        matches.start(db, ["Anne", "Bo", "Cato"], 0, None)
        return
    match = random.choice(found)
    entry = Totals(random.choice(POINTS), seats=match.playing(match.next_number))
    table = random.sample(["Anne", "Bo", "Cato", "Dag", "Eli", "Finn"], random.choice([3, 3, 4]))
    actions = [
        *[lambda: save_hand(db, match.id, match.next_number, entry, None)] * 6,
        lambda: changing.change(db, match.id, lambda match: swap_seats(match, 0, 1)),
        lambda: lineups.set_playing(db, match.id, table, None, None),
        lambda: random.choice([matches.delete, matches.end_early])(db, match.id),
    ]
    if match.hands:
        last = match.rows[-1]
        actions += [
            lambda: hands.take_back(db, match.id, last.number, last.revision),
            lambda: save_hand(db, match.id, last.number, entry, last.revision),
        ]
    if twin := importing.same_table(db, match):
        actions += [lambda: importing.join(db, match.id, twin.id)]
    if offered := disputes.choices(db, match):
        field, choices = offered.popitem()
        actions += [lambda: disputes.settle(db, match.id, field, choices[-1].value)]
    with suppress(JazzError):
        random.choice(actions)()


def entered(db):
    ids = [each for (each,) in db.execute("SELECT id FROM matches")]
    found = {(e, v.id) for e in ids for v in versions.load(db, e) if v.source is not Source.MERGE}
    return found | {("club", each.id) for each in facts.load(db)}


def shown(db):
    found = (stored.load(db, each, even_deleted=True) for each in sorted(stored.ids_in(db)))
    return [
        (replace(each, hands=(), last_revision=0), [hand.entry for hand in each.hands])
        for each in found
    ]


def garbled(messages, random):
    got = [each for each in messages for _ in range(random.choice([0, 1, 1, 1, 2]))]
    return random.sample(got, len(got)) if random.random() < 0.3 else got


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 12))]
)
def test_members_and_a_watcher_end_equal_and_nothing_is_lost(seed, post, kari, ola, watcher):
    random, members = Random(seed), [kari, ola, post.phone().join(kari.links["invite"])]
    post.mishap = lambda messages: garbled(messages, random)
    for _ in range(STEPS):
        luck = random.random()
        if luck < 0.35:
            play(random.choice(members).db, random)
        elif luck < 0.45:
            change_the_book(random.choice(members).db, random)
        elif luck < 0.94:
            post.now += random.choice([0.1, 5])
            random.choice(post.phones).turn()
        else:
            post.pass_time(hours=random.choice([1, 7, 13]))
    everything = set().union(*(entered(each.db) for each in members))

    post.mishap = lambda messages: messages
    post.pass_time(hours=13)
    post.settle()
    assert len(everything) > 50
    for phone in post.phones:
        assert entered(phone.db) == entered(kari.db) >= everything
        assert shown(phone.db) == shown(kari.db)
        assert (phone.is_live, integrity.audit(phone.db).faults) == (True, [])
    assert post.settle() == 0
