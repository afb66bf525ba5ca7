import csv
import errno
import io
from urllib.parse import urlencode

import pytest

from scorekeeper.store import files
from tests.support.importer import CASES
from tests.support.user import User


def preview(user, data, label="See what it holds"):
    data = (CASES / data).read_bytes() if isinstance(data, str) else data
    return user.press(user.open("/receive"), label, file=(io.BytesIO(data), "sheet"))


def answer(user, page, **chosen):
    [form] = page.forms.values()
    return user.open(f"{form['action']}?{urlencode(form['fields'] | chosen)}")


def test_a_question_is_answered_before_anything_can_be_imported(user, bring):
    question = preview(user, "thirteenth-row.csv")
    assert "line 7 repeats the row above it" in question.text
    assert [button["text"] for button in question.buttons] == ["See what it holds"]
    page = answer(user, question, **{"extra-rows@14": "drop-repeats"})
    assert ("Read as: Leave out the repeat" in page.text, bring.matches) == (True, [])
    user.press(page, "Import")
    assert bring.totals == [(2, 5, -7)]


def test_a_guess_stands_beside_its_match_and_can_be_changed(user, bring):
    page = preview(user, "match-past-midnight-no-hand-column.csv")
    tile = page.html.partition('class="tile understood"')[2]
    assert all(words in tile for words in ("Line 10: The date changes", "Tuva", "104"))
    user.press(user.follow(page, "Change to: A new match begins"), "Import")
    assert [len(match.hands) for match in bring.matches] == [8, 4]


def test_many_questions_of_a_kind_can_have_one_answer(user):
    question = preview(user, "K,O,Å\n".encode() + b"92,60,0\n60,92,0\n" * 30)
    assert 'name="zero-points" value="no-trick"' in question.html
    assert "5 matches, 60 hands" in answer(user, question, **{"zero-points": "no-trick"}).text


@pytest.mark.parametrize(
    ("language", "words", "titles"),
    [
        ("en", ("Download a template", "See what it holds"), ["date", "player_1", "trump"]),
        ("nb", ("mal", "Forhåndsvis"), ["dato", "spiller 1", "trumf"]),
    ],
)
def test_the_template_is_in_the_readers_language_and_its_example_is_left_out(
    app, bring, language, words, titles
):
    user = User(app, **{"Accept-Language": language})
    page = user.open("/receive")
    template = user.request("GET", page.find(page.links, words[0])["href"]).data.decode("utf-8-sig")
    delimiter = "," if language == "en" else ";"
    header, example = csv.reader(io.StringIO(template), delimiter=delimiter)
    assert [*header[:2], header[-1]] == titles
    row = ["9.3.2024", "Kari", "Ola", "Åse", *example[4:10], "Ola", example[-1]]
    assert "Line 2: The example is left out" in bring(template + delimiter.join(row))
    [match] = bring.matches
    assert (match.totals, match.first_dealer, match.rows[0].tally.trump) == ((1, 1, -2), 1, "H")


def test_a_sheets_text_stays_text(user):
    page = preview(user, b"<b>,<i>,a&b\n60,52,40\n<script>x</script>")
    assert ("<script>x" in page.html, "<b>" in page.html, "<script>x" in page.text) == (
        False,
        False,
        True,
    )


def test_a_match_like_a_stored_one_is_shown_beside_it_with_nothing_ticked(user, bring):
    bring("first-match.csv")
    question = preview(user, "same-first-hand.csv")
    assert "In the app In the file Hand 2 30/70/52 (+1/+1/−2) 90/10/52" in question.text
    assert "checked" not in question.html
    user.press(answer(user, question, **{"stored@2": "add"}), "Import")
    assert len(bring.matches) == 2


def test_the_date_is_asked_for_when_today_has_a_stake(user, bring):
    user.set_stake("2025-01-01", "10")
    question = preview(user, "first-match.csv")
    assert "When were they played?" in question.text
    user.press(answer(user, question, date="2024-03-09"), "Import")
    assert [str(match.date) for match in bring.matches] == ["2024-03-09"]


def test_a_file_in_the_way_of_the_uploads_is_named(user, path):
    path.with_name(f"{path.name}-uploads").write_text("")
    assert "A file is in the way of the folder" in preview(user, "first-match.csv").text


def test_an_uploads_folder_that_cannot_be_written_to_is_named(user, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(files, "write_atomically", refuse)
    assert "Make the folder writable" in preview(user, "first-match.csv").text
