"""Where the app leans on a library's private parts, one of these fails if the library changes them.

waitress's task is held by `server/test_real_server.py`, where a poll keeps its connection, and
Pyodide's snapshot by `browser/test_phone_alone.py`, where a second start must come from it.
"""

from flask_babel import gettext, ngettext


def test_flask_babel_takes_its_words_from_our_domain(app):
    local = {"REMOTE_ADDR": "127.0.0.1"}
    with app.test_request_context("/rules", headers={"Accept-Language": "nb"}, environ_base=local):
        app.preprocess_request()
        assert (gettext("Rules"), ngettext("%(num)d match", "%(num)d matches", 2)) == (
            "Regler",
            "2 partier",
        )
