"""The manual's examples run, and what it names exists."""

import doctest
import json
import re
import shlex

import pytest
from babel.messages.pofile import read_po

import scorekeeper
from harness.server import ROOT
from scorekeeper.commands import scorekeeper as command_group
from scorekeeper.sheets.findings import ANSWERS
from scorekeeper.wording.rules import rulings

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    found = re.findall(f"```{language}\n(.+?)```", text_of(page), re.S)
    assert found, (page, language)
    return found


def commands(page):
    """Each as its words, and what it is said to print."""
    pairs = re.findall(r"^\$ (.+)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M)
    return [(shlex.split(command), printed) for command, printed in pairs]


def test_the_python_examples_run():
    examples = "\n".join(blocks("docs/programming.md", "pycon"))
    parsed = doctest.DocTestParser().get_doctest(examples, {}, "programming", None, 0)
    assert doctest.DocTestRunner().run(parsed) == (0, examples.count(">>>"))


@pytest.mark.parametrize("page", ["README.md", "docs/programming.md"])
def test_the_commands_print_what_is_shown(run, page):
    for (_, *arguments), printed in commands(page):
        assert run(*arguments).stdout == printed


def test_the_requests_get_the_answers_that_are_shown(user):
    match_id = ""
    for (_, method, path, *body), shown in commands("docs/api.md"):
        address = f"/api/{path.replace('$ID', match_id)}"
        status, answer = user.ask(method, address, json.loads(body[0]) if body else None)
        match_id = answer.get("id", match_id)
        if shown:
            assert answer == json.loads(re.sub(r"jz\w+", match_id, shown))
        else:
            assert status in (200, 201), answer


def test_the_sample_sheets_are_read_and_the_score_sheet_is_written_so(run):
    sheet, across, down = blocks("docs/sheets.md", "csv")
    assert run("import", "-", input=sheet).exit_code == 0
    assert run("export", "--sheet").stdout_bytes.decode("utf-8-sig").split() == sheet.split()
    assert "2 hands" in run("import", "-", input=across).stdout
    assert "Already stored" in run("import", "-", input=down).stdout


def test_every_bold_name_is_on_a_screen():
    def without_figures(words):
        return re.sub(r"%\(number\)s|\d+", "#", words)

    with (ROOT / "scorekeeper" / "translations" / "nb.po").open("rb") as file:
        shown = {without_figures(e.id) for e in read_po(file) if isinstance(e.id, str)} | {
            "⋯",
            "☰",
        }
    named = {
        (page.name, name)
        for page in PAGES
        for path in re.findall(r"\*\*(.+?)\*\*", text_of(page), re.S)
        for name in " ".join(path.split()).split(" → ")
    }
    assert len(named) > 50
    assert {each for each in named if without_figures(each[1]) not in shown} == set()


def test_every_link_and_picture_leads_somewhere():
    for page in PAGES:
        links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', text_of(page))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                titles = re.findall(r"^#+ (.+)", text_of(target), re.M)
                anchors = [re.sub(r"[^\w -]", "", e).lower().replace(" ", "-") for e in titles]
                assert anchor in anchors, (page.name, name, anchor)


def test_every_command_option_public_name_and_question_is_documented():
    manual = text_of("docs/programming.md")
    for name, command in command_group.commands.items():
        options = (each.opts for each in command.params if each.opts[0].startswith("-"))
        assert f"`{name}" in manual
        assert all(any(each in manual for each in spellings) for spellings in options)
    assert [name for name in scorekeeper.__all__ if f"`{name}" not in manual] == []
    assert [topic for topic in ANSWERS if f"| `{topic}` |" not in text_of("docs/formats.md")] == []


def test_the_manual_has_the_rulings_that_the_rules_page_has():
    section = text_of("docs/rules.md").split("## ")[3]
    assert re.findall(r"^\| (.+?) \|", section, re.M) == ["ruling", *rulings()]
