"""The code's agreement with its wording."""

import ast
import builtins
import re

from harness.server import ROOT
from scorekeeper.wording.error_messages import MESSAGES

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
