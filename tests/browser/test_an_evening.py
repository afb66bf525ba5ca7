import re
from collections import Counter
from itertools import groupby
from random import Random

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("host")

SEVEN = ["<b>Anne</b>", "W" * 30, "Cato", "Dag", "Eli", "Frode", "Gro"]
STAKE = 5

NOTE_WHAT_IS_DRAWN = """() => {
  const draw = CanvasRenderingContext2D.prototype.fillText;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(text);
    window.drawn.push({ text, y, left: x - left, right: x + right, width: this.canvas.width });
    draw.call(this, text, x, y, room);
  };
}"""


def signed(total):
    return f"{total:+}".replace("-", "−") if total else "0"


def hand(match, number, loser):
    """The entry in which the `loser`th of those playing is in the middle, and its scores."""
    players = match["players"]
    playing = [players[(number + place) % len(players)] for place in range(3)]
    points = dict(zip(playing[loser:] + playing[:loser], (52, 60, 40), strict=True))
    scores = {name: -2 if each == 52 else 1 for name, each in points.items()}
    return {"points": [points.get(name) for name in players]}, scores


def test_seven_people_play_two_rounds_and_totals_payments_and_picture_agree(server, phone):
    random, scores, rounds = Random(1), {}, []
    for start in ("Seat the tables", "Next round"):
        phone.tap(start)
        if not rounds:
            phone.page.fill("[name=newcomers]", "\n".join(SEVEN))
            phone.tap_on(".fold summary")
            phone.page.fill("[name=hands]", "4")
        phone.tap("Seat them")
        rounds.append([m for m in server.api("GET", "")[1]["matches"] if m["status"] == "open"])
        assert sorted(name for match in rounds[-1] for name in match["players"]) == sorted(SEVEN)
        for match in rounds[-1]:
            for number in range(1, 5):
                entry, scores[match["id"], number] = hand(match, number, random.randrange(3))
                assert server.put(match["id"], number, entry)[0] == 200
        expect(phone.page.locator(".tile.current")).to_have_count(0)
    tables = [{frozenset(match["players"]) for match in each} for each in rounds]
    assert not tables[0] & tables[1]

    phone.tap("More")
    phone.tap("Stake")
    phone.page.fill("[name=stake]", str(STAKE))
    phone.page.fill("[name=unit]", "kr")
    phone.tap("Save the stake")
    late = rounds[0][0]
    other_way = (hand(late, 2, loser) for loser in range(3))
    entry, scores[late["id"], 2] = next(e for e in other_way if e[1] != scores[late["id"], 2])
    assert server.correct(late["id"], 2, entry)[0] == 200

    totals = Counter()
    for each in scores.values():
        totals.update(each)
    order = sorted(SEVEN, key=lambda name: (-totals[name], name.casefold()))
    expect(phone.page.locator(".ranking .who")).to_have_text(order)
    expect(phone.page.locator(".ranking .score")).to_have_text([signed(totals[n]) for n in order])
    paid = Counter()
    phone.tap("Still to pay")
    payments = [" ".join(each.split()) for each in phone.page.locator(".debt p").all_inner_texts()]
    for line in payments:
        payer, receiver, amount = re.fullmatch(r"(.+) pays (.+) (\d+) kr", line).groups()
        paid.update({payer: -int(amount), receiver: int(amount)})
    assert [paid[name] for name in SEVEN] == [STAKE * totals[name] for name in SEVEN]
    assert phone.overflow()[0] == 0

    phone.back()
    phone.page.evaluate(NOTE_WHAT_IS_DRAWN)
    phone.tap("Share")
    phone.tap("A picture")
    with phone.page.expect_download() as download:
        phone.tap("Save the picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    drawn = phone.page.evaluate("window.drawn")
    assert all(0 <= each["left"] < each["right"] <= each["width"] for each in drawn)
    lines = [list(line) for _, line in groupby(drawn, lambda each: each["y"])]
    rows = [line for line in lines if len(line) == 3]
    for name, (place, who, total) in zip(order, rows, strict=True):
        assert (who["text"], total["text"]) == (name, signed(totals[name]))
        assert place["right"] < who["left"] < who["right"] < total["left"]
    assert " ".join(payments) in " ".join(each["text"] for each in drawn)
