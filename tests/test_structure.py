"""The code's agreement with its wording and its docs."""

import ast
import builtins
import doctest
import re

import pytest

import scorekeeper
from harness.server import ROOT
from scorekeeper.commands import scorekeeper as command_group
from scorekeeper.wording.error_messages import MESSAGES
from scorekeeper.wording.rules import rulings

PACKAGE = ROOT / "scorekeeper"


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def test_every_refusal_has_words_and_no_words_are_left_over():
    raised, mentioned = set(), set()
    for path in PACKAGE.rglob("*.py"):
        for node in nodes(path) if path.name != "error_messages.py" else ():
            if isinstance(node, ast.Constant):
                mentioned.add(node.value)
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = ast.unparse(node.func)
                if called.endswith(("Error", ".refusal")) and not hasattr(builtins, called):
                    raised.add(node.args[0].value)
    assert raised - MESSAGES.keys() == {"wrong_sum"}
    for path in (ROOT / "static").rglob("*.js"):
        mentioned.update(re.findall(r'"(\w+)"', path.read_text("utf-8")))
    assert MESSAGES.keys() - mentioned == set()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_docs_run(page):
    examples = "\n".join(re.findall(r"```pycon\n(.+?)```", (ROOT / page).read_text("utf-8"), re.S))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    )
    assert (results.failed, results.attempted > 3) == (0, True)


def test_every_command_option_and_public_name_is_documented():
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    for name, command in command_group.commands.items():
        assert f"`{name}" in manual
        assert all(
            any(opt in manual for opt in each.opts)
            for each in command.params
            if each.opts[0][0] == "-"
        )
    python = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in scorekeeper.__all__ if f"`{name}" not in python] == []


def test_the_docs_have_the_rulings_that_the_rules_page_has():
    section = (ROOT / "docs" / "rules.md").read_text("utf-8").split("## ")[3]
    assert re.findall(r"^\| (.+?) \|", section, re.M) == ["ruling", *rulings()]


def test_every_link_between_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                titles = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.M)
                anchors = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in titles
                ]
                assert anchor in anchors, (page.name, name)
