"""Where the app leans on a library's private parts, one of these fails if the library changes them.

waitress's task is held by `server/test_real_server.py`, where a poll keeps its connection, and
Pyodide's snapshot by `browser/test_phone_alone.py`, where a second start must come from it.
"""

import os
import re
import shutil
import subprocess

import pytest
from flask_babel import gettext, ngettext

from scorekeeper.hosts.browser import runtime
from tests.support.server import ROOT

IN_PYODIDE = """
const { loadPyodide } = await import("./pyodide.mjs");
console.log((await loadPyodide()).runPython(process.argv[2]));
"""
IMPORT_FROM_A_ZIP = """
import sys, zipfile
with zipfile.ZipFile("/tmp/a.zip", "w") as archive:
    archive.writestr("zipped.py", "")
sys.path.append("/tmp/a.zip")
import zipped
repr(zipimport._compile_source.cache_info()[:2])
"""


def test_flask_babel_takes_its_words_from_our_domain(app):
    local = {"REMOTE_ADDR": "127.0.0.1"}
    with app.test_request_context(headers={"Accept-Language": "nb"}, environ_base=local):
        app.preprocess_request()
        assert (gettext("Rules"), ngettext("%(num)d match", "%(num)d matches", 2)) == (
            "Regler",
            "2 partier",
        )


@pytest.mark.skipif(not shutil.which("npm") and "CI" not in os.environ, reason="needs Node.js")
def test_pyodides_zipimport_still_compiles_twice_and_the_second_time_is_spared(tmp_path):
    for name, content in runtime.PYODIDE.fetch().items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "run.mjs").write_text(IN_PYODIDE)
    ours = (ROOT / "static/phone/interpreter.js").read_text("utf-8")
    override = "\n".join(re.findall(r"^(?:import .*zipimport|zipimport\..*)$", ours, re.M))
    printed = subprocess.check_output(
        ["node", "run.mjs", override + IMPORT_FROM_A_ZIP], cwd=tmp_path, text=True, timeout=300
    )
    assert printed.strip() == "(1, 1)"
