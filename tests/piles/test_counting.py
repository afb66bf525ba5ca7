from collections import Counter
from random import Random

import pytest

from harness.drawn import played, stacked
from harness.scoring_pictures import score
from scorekeeper.formats.notation import parse_cards
from scorekeeper.formats.sightings import parse_pictures
from scorekeeper.jazz.cards import PACK, Suit
from scorekeeper.jazz.entries import Captured, Totals, tally_of
from scorekeeper.jazz.errors import MalformedError, RuleError
from scorekeeper.piles.footprints import footprints
from scorekeeper.piles.sightings import in_use
from scorekeeper.piles.view import TableView
from tests.support.sightings import CARD_WIDTH, STEP, picture, row, seen

PILES = [
    ["AS", "10S", "KS", "QS", "JS", "9S", "8S", "7S", "6S", "AH", "10H", "KH", "QH", "JH", "9H"],
    ["8H", "7H", "6H", "AD", "10D", "KD", "QD", "JD", "9D", "8D", "7D", "6D"],
    ["AC", "10C", "KC", "QC", "JC", "9C", "8C", "7C", "6C"],
]
# By hand, with clubs trump: two plain suits, one, and the trumps.
POINTS = (60, 30, 62)


def view_of(*texts):
    return TableView(in_use(parse_pictures("*".join(texts))))


def count(*texts, piles=PILES, trump=Suit.CLUBS):
    """The entry, and what was asked. Each question is answered truly."""
    entry, _, asked = score(parse_pictures("*".join(texts)), piles, trump)
    return entry, asked


def whole(piles=PILES):
    return Captured(tuple(map(parse_cards, piles)), Suit.CLUBS)


def in_two(pile, at, gap, x=200, y=150):
    return [*row(pile[:at], x, y)[:-1], *row(pile[at:], x + (at - 1) * STEP + gap, y)]


@pytest.mark.parametrize(
    "text",
    [
        seen(PILES),
        seen(PILES[:2]),
        seen(PILES, hidden=["10H"]),
        seen(PILES, hidden=["AD", "6D"]),
        seen(PILES, odds={"10H": "10D.700 10H.280"}),
        seen(PILES, odds={"AD": "4D.950"}),
        seen(PILES, odds={"QS": "QS.400 9S.300"}),
        seen(PILES, extra=["1800 80 0 30 AC.850"]),
        seen(PILES, extra=["1800 80 0 90 AC.990", "1500 1300 30 0 7H.300"]),
        seen(PILES[1:], [(700, 600), (100, 1050)], in_two(PILES[0], 6, 150)),
        seen(PILES[1:], [(700, 600), (100, 1050)], in_two(PILES[0], 7, 190)),
        seen(
            PILES, extra=[f"{200 + at * STEP} 360 0 -30 {c}.990" for at, c in enumerate(PILES[0])]
        ),
        seen(PILES, [(20, 150), (20 + 14 * STEP + CARD_WIDTH + 100, 150), (100, 1050)]),
    ],
    ids=[
        "all seen",
        "the third is the rest",
        "one hidden",
        "two hidden in one pile",
        "taken for a card that is elsewhere",
        "taken for a card that Jazz has not",
        "hard to read",
        "a letter off the cards",
        "marks of another size, or faint",
        "a gap between two tricks",
        "a gap within a trick",
        "four indices to a card",
        "two piles in one line",
    ],
)
def test_the_pack_mends_what_it_can_with_no_question(text):
    entry, asked = count(text)
    assert (entry, asked, tally_of(entry).points) == (whole(), [], POINTS)


@pytest.mark.parametrize(
    ("faults", "question"),
    [
        ({"hidden": ["10H", "7D"]}, "10H"),
        ({"hidden": ["9C", "9D"]}, "9C"),
        ({"odds": {"JC": "JS.600 JC.390", "JS": "JS.550 JC.440"}}, "JC"),
    ],
)
def test_doubt_that_could_change_the_points_is_asked_about(faults, question):
    assert count(seen(PILES, **faults)) == (whole(), [question])


def test_no_answers_lead_to_a_fourth_question_about_cards():
    counts = Counter()
    for seed in range(60):
        hidden = Random(seed).sample([rank + suit for rank in "AKQJ" for suit in "SHDC"], 5)
        try:
            counts[len({*count(seen(PILES, hidden=hidden))[1]} - {"heaps"})] += 1
        except RuleError as error:
            counts[error.code] += 1
    assert {3, "many_in_doubt"} <= counts.keys() <= {0, 1, 2, 3, "many_in_doubt"}


def test_two_piles_that_nearly_touch_are_asked_about():
    places = [(20, 150), (20 + 14 * STEP + CARD_WIDTH + 40, 150), (100, 1050)]
    assert count(seen(PILES, places)) == (whole(), ["heaps"])


def test_a_hidden_card_is_not_placed_by_whole_tricks_where_piles_nearly_touch():
    places = [(20, 150), (20 + 14 * STEP + CARD_WIDTH + 40, 150), (100, 1050)]
    with pytest.raises(RuleError, match="pile_not_whole_tricks"):
        count(seen(PILES, places, hidden=["AD"]))


def test_a_faint_second_corner_does_not_put_a_sure_card_in_doubt():
    [seen_twice] = parse_pictures(seen(PILES[:1], extra=["365 360 0 -30 AS.260 AC.90 6S.50"]))
    [ace] = (each for each in footprints(seen_twice) if str(each.card) == "AS")
    assert (len(ace.corners), ace.sureness) == (2, 0.99)


def test_a_whole_trick_that_is_hidden_may_be_anyones():
    entry, asked = count(seen(PILES, hidden=["AS", "10S", "KS"]))
    assert (entry, bool(asked)) == (whole(), True)


def test_doubt_that_cannot_change_the_points_is_neither_asked_about_nor_stored():
    entry, asked = count(seen(PILES, hidden=["6S", "7D"]))
    assert (asked, entry.tricks, sum(map(len, entry.piles))) == ([], (5, 4, 3), 21)
    entry, asked = count(seen(PILES, hidden=["AS", "AD"]))
    assert (asked, entry) == ([], Totals(POINTS, (5, 4, 3), Suit.CLUBS))


def test_jumbo_indices_that_are_spread_wide_are_still_one_fan():
    rows = (row(pile, 20, 100 + 450 * at, step=125) for at, pile in enumerate(PILES))
    assert count(picture(*(line for each in rows for line in each))) == (whole(), [])


def test_piles_come_one_at_a_time_and_a_second_picture_of_one_replaces_the_first():
    first, second, third = (seen([pile]) for pile in PILES)
    short = seen(PILES[1:2], hidden=["AD"])
    assert view_of(first).as_piles.wants_another_picture
    assert count(first, short, second) == (whole(), [])
    assert count(first, short, third) == (whole(), [])


BLACKS_ALIKE = {
    rank + suit: f"{rank}S.500 {rank}C.480" for rank in ("10", "K", "Q", "8") for suit in "SC"
}
RANKS_ALIKE = {rank + suit: f"K{suit}.500 Q{suit}.480" for rank in "KQ" for suit in "SHDC"}
FAINT = [f"{100 * at} 900 0 30 {card}.200" for at, card in enumerate(PILES[0])]
MOVED = [PILES[0][1:], [PILES[0][0], *PILES[1]], PILES[2]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (seen(MOVED), "pile_not_whole_tricks"),
        (seen(MOVED, odds={"AS": "AS.850"}), "pile_not_whole_tricks"),
        (seen(PILES[:2], hidden=["AD"]), "pile_not_whole_tricks"),
        (seen(PILES, hidden=[pile[at] for pile in PILES for at in range(3)]), "too_few_seen"),
        (seen([PILES[0], PILES[0], PILES[2]]), "cards_twice"),
        (seen(PILES, odds=RANKS_ALIKE), "many_in_doubt"),
        (seen(PILES, hidden=["QS", "QH", "QD", "QC"]), "many_in_doubt"),
        (seen(PILES, odds={f"Q{suit}": f"J{suit}.980" for suit in "SHDC"}), "many_in_doubt"),
        (seen(PILES[2:], extra=FAINT).replace("220 80", "220 50"), "picture_blurred"),
        (seen(PILES, odds=RANKS_ALIKE).replace("220 80", "220 30"), "picture_blurred"),
        (seen(MOVED).replace("220 80", "220 30"), "pile_not_whole_tricks"),
    ],
)  # fmt: skip
def test_what_questions_cannot_mend_is_refused_with_its_cause(text, code):
    with pytest.raises(RuleError, match=code):
        count(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (picture(), "no_cards_seen"),
        (picture(light=20), "picture_dark"),
        (picture(sharpness=20), "picture_blurred"),
        (seen([["2S", "3H", "5D", *PILES[0]]]), "wrong_pack"),
    ],
)
def test_a_picture_of_no_jazz_cards_names_the_cause_and_leaves_the_others_in_use(text, code):
    good, bad = parse_pictures(f"{seen(PILES)}*{text}")
    assert (bad.refusal.code, in_use([good, bad])) == (code, [good])


@pytest.mark.parametrize(
    "text",
    ["x", "0 0 0 0", picture("1 1 0 0 AS.990"), picture("1 1 0 9 AS.0"), "*".join([picture()] * 5)],
)
def test_what_the_browser_never_writes_is_refused(text):
    with pytest.raises(MalformedError):
        parse_pictures(text)


def test_no_mix_of_hidden_and_misread_cards_gives_wrong_points():
    scored = 0
    for seed in range(150):
        random, table = Random(seed), played(seed)
        piles, cards = stacked(table), random.sample(list(map(str, PACK)), 7)
        odds = {
            card: f"{wrong}.{(share := random.randint(500, 900))} {card}.{990 - share}"
            for card, wrong in zip(cards[3 : random.randint(3, 5)], cards[5:], strict=False)
        }
        text = seen(piles, hidden=cards[: random.randint(0, 3)], odds=odds)
        try:
            entry, _ = count(text, piles=piles, trump=table.final_trump)
        except RuleError:
            continue
        scored += 1
        assert tally_of(entry).points == table.points, seed
        for pile, truth in zip(getattr(entry, "piles", ()), table.piles, strict=False):
            assert set(pile) <= set(truth), seed
    assert scored > 140


def test_spades_that_look_like_clubs_give_the_points_where_those_are_the_same():
    assert count(seen(PILES, [(20, 50), (900, 600), (20, 1150)], odds=BLACKS_ALIKE)) == (
        Totals(POINTS, (5, 4, 3), Suit.CLUBS),
        [],
    )
