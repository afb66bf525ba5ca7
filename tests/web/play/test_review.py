import json
import re
import shutil

import pytest

from harness.server import ROOT
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.jazz.rules import SWISS, Rules
from scorekeeper.play import games, reviewing
from scorekeeper.play.bots import Review
from scorekeeper.play.reviewing import review_further
from tests.play.bots.endgames import ENDGAMES
from tests.play.bots.positions import finished_with, under
from tests.support.user import User

RELEASED = ROOT / "tests" / "released" / "1.0"
ENDGAME = ENDGAMES["stay under 100"]
BLUNDER = finished_with(ENDGAME.hand, ENDGAME.wrong)
RECORD = {"plays": [str(card) for card in BLUNDER.table.plays], "dealer": "Åse"}

pytestmark = pytest.mark.usefixtures("short_reviews")


def here(search, review):
    return search(review)


@pytest.fixture
def steps(app, monkeypatch):
    steps = []

    def think(search, review):
        steps.append(review)
        return here(search, review)

    monkeypatch.setattr(app.extensions["host"], "think", think)
    return steps


@pytest.fixture
def db(app):
    return app.extensions["host"].db


def review_of(user):
    return user.open(f"/matches/{user.new_match(RECORD)}/hands/1/review")


def finished(user, page):
    while "Weighing each" in page.text:
        page = user.press(page, "Next")
    return page


def test_the_first_finding_shows_while_the_rest_is_computed(user, steps):
    page = user.press(review_of(user), "Next")
    assert "Weighing" in page.text
    assert re.search("Trick 11: Åse played ♦J ?, but ♦7 was better", page.text)


def test_a_finding_gives_its_reason_and_the_decimals_are_folded_away(user, steps):
    page = finished(user, review_of(user))
    assert re.search(r"♦ ?J puts \S+ over 100 in ten of ten deals, ♦ ?7 in none", page.text)
    in_view, folded = page.html.split('<details id="choices">')
    assert "estimates" in folded
    assert not re.search(r"\d\.\d", in_view.split('id="findings"')[1].split('id="course"')[0])


def test_a_finding_is_a_tap_from_the_replay_and_from_trying_the_better_card(db, user, steps):
    page = finished(user, review_of(user))
    first = reviewing.stored_review(db, BLUNDER).findings[0]
    assert user.follow(page, "See it").url.endswith(f"/replay/{first.position}")
    game = games.load(db, user.press(page, "Try it with").url.split("/")[4])
    *before, tried = game.hand.table.plays
    assert tuple(before) == BLUNDER.table.plays[: len(before)]
    assert tried == reviewing.stored_review(db, BLUNDER).ratings[len(before)].rival


def test_the_other_plays_are_rated_only_when_they_are_asked_for(db, user, steps):
    page = finished(user, review_of(user))
    assert len(reviewing.stored_review(db, BLUNDER).final_ratings) < 9
    while "Weighing the other" in page.text:
        page = user.press(page, "Next")
    assert reviewing.stored_review(db, BLUNDER).has_rated_all
    assert '<details id="choices" open>' in page.html


def test_a_review_is_computed_once(user, steps):
    first = finished(user, review_of(user))
    steps.clear()
    again = review_of(user)
    assert (again.text, steps) == (first.text, [])


def test_what_is_stored_is_what_was_computed(db):
    computed = Review(BLUNDER)
    while not computed.is_finished:
        computed = here(Review.taken_further, computed)
        assert repr(review_further(db, BLUNDER, here)) == repr(computed)


def test_two_phones_may_review_one_hand_at_once(db):
    ahead = []

    def overtaken(search, review):
        ahead.extend(review_further(db, BLUNDER, here) for _ in range(2))
        return here(search, review)

    assert review_further(db, BLUNDER, overtaken) == ahead[1] != ahead[0]


def test_ratings_are_shared_only_by_rules_that_count_alike(db):
    review_further(db, BLUNDER, here)
    assert reviewing.stored_review(db, under(Rules(hands=9), BLUNDER)).ratings
    assert not reviewing.stored_review(db, under(SWISS, BLUNDER)).ratings


def test_ratings_of_another_version_are_not_read(db, monkeypatch):
    review_further(db, BLUNDER, here)
    monkeypatch.setattr(reviewing, "VERSION", reviewing.VERSION + 1)
    assert reviewing.stored_review(db, BLUNDER).ratings == ()


def test_a_hand_that_the_first_release_reviewed_is_reviewed_anew(tmp_path, monkeypatch):
    app = create_app(shutil.copy(RELEASED / "scorekeeper.db", tmp_path / "old.db"))
    monkeypatch.setattr(app.extensions["host"], "think", here)
    pages = json.loads((RELEASED / "expected.json").read_text("utf-8"))["pages"]
    user = User(app)
    page = user.open(next(path for path in pages if path.endswith("review")))
    assert "Weighing" in page.text
    assert "Expected score" in finished(user, page).text
