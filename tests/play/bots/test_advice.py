import pickle

import pytest

from scorekeeper.formats.notation import parse_card, parse_cards
from scorekeeper.jazz.rules import Rules
from scorekeeper.jazz.table import Table
from scorekeeper.play.bots import advise
from scorekeeper.play.bots.advice import DEALS_SPOKEN_OF, Aim, Effect, effect_of
from scorekeeper.play.bots.engine import Fate
from scorekeeper.wording import play

from .endgames import ENDGAMES
from .positions import played_hand, under, view_of, with_hidden_cards_swapped

NAMES = ("Kari", "Ola", "Åse")


@pytest.fixture
def said(app):
    def said(advice, language="en"):
        with app.test_request_context("/rules", headers={"Accept-Language": language}):
            app.preprocess_request()
            return play.advice(advice, NAMES).replace("\ufe0e", "")

    return said


@pytest.mark.parametrize("endgame", ENDGAMES.values(), ids=ENDGAMES)
def test_the_reason_in_a_sure_ending_is_the_way_that_it_is_lost(endgame):
    advice = advise(endgame.hand.view)
    assert advice.card == endgame.right
    assert advice.contrast == (endgame.fate, endgame.right, 0, endgame.wrong, DEALS_SPOKEN_OF)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize(
    ("endgame", "order", "harm"),
    [
        ("leave the middle", "♣7, and aim to put Ola over 100.", "♠6 leaves you in the middle"),
        ("stay under 100", "♦7, and aim for the most points.", "♦J puts you over 100"),
    ],
)
def test_a_hint_says_what_to_do_and_why(said, endgame, order, harm):
    hint = said(advise(ENDGAMES[endgame].hand.view))
    assert hint == f"Play {order} {harm} in ten of ten deals, {order[:2]} in none."


def test_a_hint_in_norwegian_is_all_norwegian(said):
    hint = said(advise(ENDGAMES["leave the middle"].hand.view), "nb")
    assert hint.endswith("♠6 setter deg i midten i ti av ti tilfeller, ♣7 i ingen.")


def test_a_hint_names_the_limit_of_the_tables_rules(said):
    hand = under(Rules(hundred_loses=True), ENDGAMES["over 100, keep another from a trick"].hand)
    assert "♦6 puts you at 100 or more in ten of ten deals" in said(advise(hand.view))


def test_a_hint_says_when_there_is_no_choice(said):
    advice = advise(view_of("6S 6H 7H 8H 9H 10H JH QH KH AH 6D 7D", "AS"))
    assert said(advice) == "You have no choice: ♠6 is the only card you can play."


@pytest.mark.parametrize("spades", ["6S 7S", "JS QS"], ids=["equal cards", "nearly equal cards"])
def test_a_hint_says_when_it_hardly_matters(said, spades):
    advice = advise(view_of(f"{spades} 7H 8H 10H QH 6D 7D KD 8C JC AC", "AS"))
    assert said(advice).startswith("It hardly matters")


def test_a_hint_does_not_depend_on_hidden_cards():
    hand = played_hand(3).rewound(21)
    assert advise(hand.view) == advise(with_hidden_cards_swapped(hand).view)


@pytest.mark.parametrize(
    ("plays", "card", "effect"),
    [
        ("", "AS", Effect.OPEN),
        ("QS", "AS", Effect.OPEN),
        ("QS", "6S", Effect.DUCKS),
        ("QS 7S", "AS", Effect.TAKES),
        ("QS 7S", "6H", Effect.SETS_TRUMP),
        ("QS 7H", "6H", Effect.DUCKS),
    ],
)
def test_only_what_is_certain_is_said_of_the_open_trick(plays, card, effect):
    assert effect_of(Table.after(parse_cards(plays)), parse_card(card)) == effect


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_fate_has_words_of_its_own(said, language):
    advice = advise(ENDGAMES["stay under 100"].hand.view)
    plain_wins = [Fate.LOWEST, Fate.HIGHEST, Fate.OTHER_OVER_LIMIT, Fate.OTHER_WITHOUT_TRICK]
    aims = [Aim(fate, 1) for fate in [*plain_wins, Fate.OTHERS_TIED, Fate.ALL_TRICKS]]
    variants = [advice._replace(aim=aim) for aim in [*aims, None]] + [
        advice._replace(contrast=advice.contrast._replace(fate=fate, after_worse=often))
        for fate in [*Fate, None]
        for often in range(1, DEALS_SPOKEN_OF)
        if fate not in plain_wins
    ]
    assert len({said(each, language) for each in variants}) == len(variants)
