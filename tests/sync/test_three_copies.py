"""Random edits on three copies, delivered shuffled, late and twice.

The test keeps its own record of who knew of which edit, and derives from that what must be shown.
A player is known by the first letter of their name, which no rename changes.
"""

import datetime
import shutil
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, count, permutations
from random import Random
from typing import NamedTuple

import pytest

from harness.server import ROOT
from scorekeeper.app import (
    accounts,
    changing,
    disputes,
    hands,
    matches,
    players,
    sending,
    standings,
)
from scorekeeper.app import facts as club_facts
from scorekeeper.club.accounts import Debt, Money, Stake
from scorekeeper.club.periods import EVERYTHING, Period
from scorekeeper.jazz import lineups
from scorekeeper.jazz.entries import Totals
from scorekeeper.jazz.errors import JazzError
from scorekeeper.jazz.match import SavedHand
from scorekeeper.jazz.rules import Rules
from scorekeeper.store import facts, integrity, versions
from scorekeeper.store import matches as stored
from scorekeeper.store.opening import open_database
from scorekeeper.sync.history import HandEvent, events
from tests.support.copies import receive_into, save_hand

RELEASED = ROOT / "tests" / "released" / "1.0" / "scorekeeper.db"
POINTS = [(60, 52, 40), (40, 60, 52), (102, 25, 25), (100, 30, 22), (20, 62, 70)]
STEPS = 70


class Edit(NamedTuple):
    field: object
    value: object
    knew: frozenset


class Phone:
    def __init__(self, path, edits=()):
        self.db, self.knows, self.edits = open_database(path), set(), edits
        self.db.execute("PRAGMA synchronous = OFF")

    def match(self, match_id):
        match = stored.load(self.db, match_id, even_deleted=True)
        entries = tuple(SavedHand(entry, 0) for entry, _ in match.hands)
        return replace(match, hands=entries, last_revision=0)

    def letter(self):
        knows = self.knows
        if stored.ids_deleted_for_sure(self.db):
            knows = {at for at in knows if self.edits[at].field == "deleted"}
        return sending.code_for(self.db, EVERYTHING), frozenset(knows)

    def receive(self, letter):
        receipt = receive_into(self.db, letter[0])
        self.knows |= letter[1]
        return receipt


def by_player(match, entry):
    points = frozenset(
        (match.players[seat][0], each) for seat, each in zip(entry.seats, entry.points, strict=True)
    )
    return points, None if entry.dealer is None else match.players[entry.dealer][0]


def shown(match):
    return {
        **{row.number: by_player(match, row.entry) for row in match.rows},
        **{name[0]: name for name in match.players},
        "seats": "".join(name[0] for name in match.players),
        "date": match.date,
        "rules": match.rules,
        "deleted": match.deleted,
    }


def agree(first, second):
    dealers = {first[1], second[1]} - {None}
    return first[0] == second[0] and len(dealers) < 2


class Club:
    def __init__(self, seed, folder, monkeypatch):
        self.random, self.edits, self.numbers = Random(seed), [], count()
        # Every phone's clock is wrong.
        monkeypatch.setattr(changing.time, "time", lambda: self.random.randrange(2**31))
        self.phones = [Phone(folder / f"{name}.db", self.edits) for name in "abc"]
        names = ["Anne", "Bo", "Cato", "Dag"][: 3 + seed % 2]
        self.id = matches.start(self.phones[0].db, names, 0, None).id
        self.post = [self.phones[0].letter()]
        for phone in self.phones:
            phone.receive(self.post[0])

    def edit(self, phone):
        before = stored.load(phone.db, self.id, even_deleted=True)
        with suppress(JazzError):
            self._act(phone.db, before)
        old, new = shown(before), shown(phone.match(self.id))
        changed = [field for field in {**old, **new} if old.get(field) != new.get(field)]
        # No action touches a disputed hand, but a swap may change which entry of it is shown.
        for field in (each for each in changed if each not in before.disputed_hands):
            self.edits.append(Edit(field, new.get(field), frozenset(phone.knows)))
            phone.knows.add(len(self.edits) - 1)

    def _act(self, db, match):
        pick = self.random.choice
        seat, other = self.random.sample(match.seats, 2)
        undisputed = [row for row in match.rows if row.number not in match.disputes]
        row = pick(undisputed) if undisputed else None

        def enter(number, replaces=None):
            entry = Totals(pick(POINTS), seats=match.playing(number))
            save_hand(db, self.id, number, entry, replaces)

        def edit(change):
            changing.change(db, self.id, change)

        def rename():
            names = list(match.players)
            names[seat] = f"{names[seat][0]}{next(self.numbers)}"
            edit(lambda match: lineups.rename(match, names))

        def change_dealer():
            if match.playing(row.number, seat) == row.seats and seat != row.dealer:
                save_hand(db, self.id, row.number, replace(row.entry, dealer=seat), row.revision)

        other_rules = replace(match.rules, hundred_loses=not match.rules.hundred_loses)
        actions = [
            *[lambda: enter(match.next_number)] * 5,
            rename,
            lambda: matches.change_date(db, self.id, datetime.date(2026, 1, pick([1, 2, 3])), None),
            lambda: edit(lambda match: lineups.swap_seats(match, seat, other)),
            lambda: matches.change_rules(db, self.id, other_rules, None),
            lambda: pick([matches.end_early, matches.reopen, matches.reopen])(db, self.id),
            lambda: pick([matches.delete, matches.undelete])(db, self.id),
        ]
        if row:
            saved = row.number, row.revision
            actions += [
                *[lambda: enter(*saved)] * 2,
                change_dealer,
            ]
            last = match.rows[-1]
            if not {last.number, last.number - 1} & match.disputes:
                actions += [lambda: hands.take_back(db, self.id, last.number, last.revision)]
        if match.deleted:
            actions += [lambda: matches.undelete(db, self.id)] * 10
        pick(actions)()

    def play(self):
        for _ in range(STEPS):
            phone, luck = self.random.choice(self.phones), self.random.random()
            if luck < 0.6:
                self.edit(phone)
            elif luck < 0.8:
                self.post.append(phone.letter())
            else:
                phone.receive(self.random.choice(self.post))
                self.check_what_is_shown(phone)

    def deliver_all(self):
        self.post += [phone.letter() for phone in self.phones]
        for phone in self.phones:
            for letter in self.random.sample(self.post, len(self.post)):
                phone.receive(letter)

    def bring_back(self):
        first = self.phones[0]
        matches.undelete(first.db, self.id)
        self.edits.append(Edit("deleted", False, frozenset(first.knows)))
        first.knows.add(len(self.edits) - 1)
        for _ in range(2):
            self.deliver_all()

    def latest(self, phone, field):
        """The values of the edits that no other edit of the field knew of."""
        known = [at for at in phone.knows if self.edits[at].field == field]
        seen = set().union(*(self.edits[at].knew for at in known))
        return [self.edits[at].value for at in known if at not in seen]

    def check_what_is_shown(self, phone):
        match = phone.match(self.id)
        now = shown(match)
        for field in {self.edits[at].field for at in phone.knows}:
            values = self.latest(phone, field)
            if not isinstance(field, int):
                assert now[field] in values
                if field in ("date", "rules", "seats"):
                    assert (field in match.disputes) == (len(set(values)) > 1)
            elif any(values):
                assert now[field][0] in [each[0] for each in values if each]
                differ = None in values or not all(agree(*two) for two in combinations(values, 2))
                assert (field in match.disputes) == differ
            else:
                assert field not in now or (field in match.disputes and field < len(match.hands))


@pytest.mark.parametrize("seed", range(12))
def test_three_copies_end_the_same_and_lose_nothing(seed, tmp_path, monkeypatch):
    club = Club(seed, tmp_path, monkeypatch)
    club.play()
    club.deliver_all()
    if any(phone.match(club.id).deleted for phone in club.phones):
        # A deleted match goes as its deletion alone. Its hands travel once it is brought back.
        for phone in club.phones:
            assert phone.match(club.id).deleted
        club.bring_back()
    first, *others = club.phones
    match = first.match(club.id)
    for phone in club.phones:
        assert phone.match(club.id) == match
        assert integrity.audit(phone.db).faults == []
        club.check_what_is_shown(phone)
        history = events(match, versions.load(phone.db, club.id))
        kept = {(e.number, by_player(match, e.entry)) for e in history if isinstance(e, HandEvent)}
        entered = {(e.field, e.value) for e in club.edits if isinstance(e.field, int) and e.value}
        assert kept == entered

    for _ in range(len(match.disputes) + 3):
        now = stored.load(first.db, club.id, even_deleted=True)
        for field, choices in list(disputes.choices(first.db, now).items())[:1]:
            disputes.settle(first.db, club.id, field, club.random.choice(choices).value)
    settled = first.match(club.id)
    assert not settled.disputes
    for phone in others:
        for letter in (first.letter(), *club.post):
            phone.receive(letter)
        assert phone.match(club.id) == settled


SPELLINGS = ["Erik", "Eirik", "Erick", "Eric"]


def change_the_book(db, random):
    pick, day = random.choice, datetime.date(2026, 1, random.randint(1, 3))
    name, other = random.sample(SPELLINGS, 2)
    money = Money(Decimal(pick(["0.10", "1", "2.50"])), pick(["kr", "€"]))
    field, twice = pick([*facts.load(db).by_field, "none"]), accounts.book(db).noted_twice

    def play():
        match = matches.start(db, ["Anne", "Bo", name], 0, None, Rules(hands=1), date=day)
        save_hand(db, match.id, 1, Totals(pick(POINTS)), None)

    actions = [
        play,
        play,
        lambda: players.merge(db, name, other),
        lambda: players.rename(db, name, pick([other, name.upper()])),
        lambda: players.unmerge(db, name),
        lambda: players.set_member(db, name, is_member=pick([True, False])),
        lambda: accounts.set_stake(db, Stake(day, money), may_reprice=True),
        lambda: accounts.pay(db, Debt("Anne", name, money), None, may_exceed=True),
        lambda: accounts.pay(
            db, Debt("Anne", "Bo", Money(Decimal(1), "kr")), None, may_exceed=True
        ),
        lambda: standings.save_season(db, "Winter", Period(day), "Winter"),
    ]
    if not field.startswith("name"):
        heads = [each.id for each in facts.load(db).heads(field)]
        actions += [
            lambda: club_facts.remove(db, field),
            lambda: club_facts.undo(db, field, *heads[:1] or [""]),
        ]
    if twice:
        actions += [lambda: pick([accounts.count_once, accounts.count_both])(db, twice[0][1].id)]
    with suppress(JazzError):
        pick(actions)()


def the_club(db):
    played = sorted(stored.oldest_first(db), key=lambda match: match.id)
    assert [each.disputes for each in played if each.disputes] == []
    spellings = facts.spellings(db)
    assert all(spellings.player(each.players[2]) == each.players[2] for each in played)
    book = accounts.book(db)
    paid = [(each.id, each.repeat) for each in book.paid]
    return (
        [each.players for each in played],
        book.stakes,
        paid,
        book.balances,
        book.to_pay,
        facts.seasons(db),
        facts.guests(db),
    )


@pytest.mark.parametrize("seed", range(12))
def test_three_copies_end_with_the_same_club(seed, tmp_path):
    random, phones, post = Random(seed), [Phone(tmp_path / f"{name}.db") for name in "abc"], []
    for _ in range(2 * STEPS):
        phone, luck = random.choice(phones), random.random()
        if luck < 0.75:
            change_the_book(phone.db, random)
        elif luck < 0.85 or not post:
            post.append(phone.letter())
        else:
            phone.receive(random.choice(post))
    post += [phone.letter() for phone in phones]
    for phone in phones:
        for letter in random.sample(post * 2, 2 * len(post)):
            phone.receive(letter)
    clubs = [the_club(phone.db) for phone in phones]
    assert clubs[0] == clubs[1] == clubs[2]
    # What each copy renamed on its way there changes nothing, and the exchange comes to rest.
    for sender, receiver in [*permutations(phones, 2)] * 2:
        receiver.receive(sender.letter())
    assert not any(a.receive(b.letter()).has_news for a, b in permutations(phones, 2))
    for phone in phones:
        assert (the_club(phone.db), integrity.audit(phone.db).faults) == (clubs[0], [])


def test_two_copies_of_a_released_database_upgraded_apart_have_nothing_to_tell(tmp_path):
    ours, theirs = (Phone(shutil.copy(RELEASED, tmp_path / name)) for name in "ab")
    before = stored.page(ours.db, 100).matches
    receipt = ours.receive(theirs.letter())
    assert (receipt.writes, len(receipt.imported) >= len(before) > 1) == ({}, True)
    assert stored.page(ours.db, 100).matches == before
