"""Piles in any layout, from made-up sightings."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from harness.drawn import played, stacked
from harness.scoring_pictures import score, view_of
from scorekeeper.formats.notation import parse_cards
from scorekeeper.formats.sightings import parse_pictures
from scorekeeper.jazz.cards import PACK, Suit
from scorekeeper.jazz.entries import Totals, tally_of
from scorekeeper.jazz.errors import RuleError
from scorekeeper.jazz.rules import JAZZ
from scorekeeper.piles import namings
from scorekeeper.piles.counting import counted
from scorekeeper.piles.order import piles_in_order
from tests.cases import HERE
from tests.support.sightings import of_a_drawn_table, picture, row, seen
from training.spreads import SPREADS

CASES = HERE / "sightings"


def scored(seed, **options):
    table = played(seed)
    piles = stacked(table)
    pictures = parse_pictures(of_a_drawn_table(piles, seed, **options))
    entry, layout, asked = score(pictures, piles, table.final_trump)
    assert tally_of(entry).points == table.points, seed
    for pile, truth in zip(getattr(entry, "piles", ()), table.piles, strict=False):
        assert set(pile) <= set(truth), seed
    return layout, [each for each in asked if each != "no trick"]


@pytest.mark.parametrize("spread", SPREADS)
def test_piles_that_lie_apart_are_scored_with_no_question_however_they_are_spread(spread):
    assert sum(not scored(seed, spreads=[spread] * 3)[1] for seed in range(20)) >= 18


def test_crowded_piles_and_hidden_cards_never_give_wrong_points_or_piles():
    counts = Counter()
    for seed in range(150):
        random = Random(seed)
        spreads, hidden = random.choices(list(SPREADS), k=3), random.sample(PACK, seed % 4)
        try:
            options = {"hidden": list(map(str, hidden)), "is_crowded": random.random() < 0.4}
            counts["heaps" in scored(seed, spreads=spreads, **options)[1]] += 1
        except RuleError:
            counts["advice"] += 1
    assert (counts[False] > 90, counts[True] > 10, counts["advice"] < 25) == (True,) * 3


def test_order_is_read_only_from_piles_that_lie_in_one_line():
    in_order = piles_in_order(scored(3, spreads=["sloppy"] * 3)[0])
    assert in_order == tuple(map(parse_cards, stacked(played(3))))
    for spread in ("rows", "tricks", "loose"):
        assert piles_in_order(scored(3, spreads=[spread] * 3)[0]) is None


@pytest.mark.parametrize("name", ["wide-step", "two-wide-steps"])
def test_a_wide_step_in_a_pack_with_four_indices_does_not_part_a_pile(name):
    case = json.loads((CASES / f"{name}.json").read_text())
    pictures, trump = parse_pictures(case["fields"]["pictures"]), Suit(case["fields"]["trump"])
    entry, _, asked = score(pictures, case["true_piles"], trump)
    assert (list(tally_of(entry).points), asked) == (case["true_points"], [])


@pytest.mark.parametrize("name", ["slow-unsure", "slow-clutter"])
def test_the_search_is_bounded(name, monkeypatch):
    made, make = [], namings.Naming
    monkeypatch.setattr(namings, "Naming", lambda *parts: made.append(1) or make(*parts))
    with suppress(RuleError):
        view_of(parse_pictures((CASES / f"{name}.txt").read_text().strip()))
    assert 0 < len(made) < 5000


def test_a_grouping_that_is_the_likeliest_but_unlikely_in_itself_is_a_question():
    """Twelve tricks, as far from each other as the three piles are."""
    cards = list(map(str, PACK))
    tricks = [
        row(cards[3 * at : 3 * at + 3], 60 + at % 4 * 420 + 20 * (at % 4 > 1), 100 + at // 4 * 420)
        for at in range(12)
    ]
    view = view_of(parse_pictures(picture(*(line for each in tricks for line in each))))
    assert (view.as_piles, len(view.heaps)) == (None, 12)


def test_any_sightings_give_heaps_or_a_refusal():
    cards, outcomes = list(map(str, PACK)), Counter()
    for seed in range(150):
        random = Random(seed)
        noise = [
            f"{random.randint(0, 1920)} {random.randint(0, 1440)} {random.randint(-30, 30)}"
            f" {random.randint(1, 30)} {random.choice(cards)}.{random.randint(1, 999)}"
            for _ in range(random.choice([1, 3, 10, 60]))
        ]
        shown = random.sample(cards, random.choice([0, 2, 12, 30, 36]))
        try:
            view = view_of(parse_pictures(seen([shown[::2], shown[1::2]], extra=noise)))
            outcomes[bool(view.heaps)] += 1
        except RuleError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {True, "refused"}


def test_a_loose_pile_that_seems_to_part_between_whole_tricks_is_asked_about():
    """Piles of 21 and 15 cards. In the second, the card that joins 9 to 6 is nearly covered."""
    assert view_of(parse_pictures((CASES / "narrow-gap.txt").read_text().strip())).as_piles is None


def test_a_heap_of_one_misread_card_gives_the_right_points_once_its_owner_is_told():
    """The last heap is the eight of clubs, which is read as the eight of spades."""
    view = view_of(parse_pictures((CASES / "misread-heap.txt").read_text().strip()))
    entry = counted(partial(view.possible, [2, 0, 0, *[1] * 7]), {}, Suit.SPADES, JAZZ, None)
    assert entry == Totals((69, 41, 42), (4, 3, 5), Suit.SPADES)


@pytest.mark.parametrize(
    "line", (CASES / "hard-tables.txt").read_text().splitlines(), ids=lambda e: e[:5]
)
def test_crowded_piles_and_clubs_read_as_spades_give_no_wrong_score(line):
    """Each line is the seed of a hand, and what the reader saw of its piles."""
    seed, _, text = line.partition(" ")
    table = played(int(seed))
    try:
        entry, _, asked = score(parse_pictures(text), stacked(table), table.final_trump)
    except RuleError as error:
        assert error.code in ("many_in_doubt", "piles_too_close", "pile_not_whole_tricks")  # noqa: PT017
    else:
        assert (tally_of(entry).points, asked[:1]) == (table.points, ["heaps"])
