"""Entering a hand: the form, its preview, and the save."""

import sqlite3
from typing import Any

from flask import Blueprint, g, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...app import hands
from ...formats.json_output import entry_to_text
from ...jazz import edits
from ...jazz.entries import Entry
from ...jazz.errors import ConflictError, JazzError, RuleError
from ...jazz.match import Match
from ...store.connection import storage_error
from ...wording.errors import explain
from ...wording.words import seat_names
from ..errors import refuse, status_of
from ..felt import caption
from ..forms.entry import TABS, EntryForm, PointsForm, RecordForm
from ..host import db, host
from ..preview import preview
from ..responses import is_from_script
from .revisions import comparison_url
from .shared import HAND, load_match

COUNT_ALL_COOKIE = "jazz_count_all"

_TAB = f"/<any({', '.join(TABS)}):tab>"

blueprint = Blueprint("entry", __name__, url_prefix=HAND)


@blueprint.get(_TAB)
def form(match_id: str, number: int, tab: str) -> str:
    match = edits.require_table(load_match(match_id))
    if not match.has_hand(number):
        # A phone fetches the forms of coming hands, to have them when nobody answers.
        is_ahead = "ahead" in request.args and number > match.next_number
        edits.require_next(match, match.next_number if is_ahead else number)
    replaces = request.args.get("replaces", type=int)
    # A correction starts from the hand as it now stands, even if the link was older.
    saved = match.row(number) if replaces is not None else None
    values = TABS[tab].opening_values(match, number, saved)
    values |= {
        "replaces": saved and saved.revision,
        "count_all": request.cookies.get(COUNT_ALL_COOKIE),
    }
    return _page(match, number, _filled(TABS[tab], values))


@blueprint.get("/check")
def check(match_id: str, number: int) -> str:
    match = edits.require_table(load_match(match_id))
    values = RecordForm.opening_values(match, match.row(number).number, None)
    return _page(match, number, _filled(RecordForm, values), checking=True)


@blueprint.post("/check")
def compare(match_id: str, number: int) -> Response:
    match, sent = load_match(match_id), RecordForm.sent()
    offered = edits.for_current_seats(match, sent.checked_entry(), sent.seating.value)
    return redirect(comparison_url(match, number, offered, "check"), 303)


@blueprint.get(f"{_TAB}/preview")
def show_preview(match_id: str, number: int, tab: str) -> str:
    sent = TABS[tab].sent()
    context = _context(load_match(match_id), number, sent, checking="checking" in request.args)
    return render_template(f"entry/{tab}_preview.html", **context)


@blueprint.post(_TAB)
def save(match_id: str, number: int, tab: str) -> ResponseReturnValue:
    if not is_from_script():
        sent = TABS[tab](_with_answer(request.form))
        return _save_without_script(load_match(match_id), number, sent)
    sent = TABS[tab].sent()
    try:
        entry = sent.checked_entry()
        _save(match_id, number, sent, entry)
    except RuleError:
        g.players = sent.players(load_match(match_id))
        raise
    except ConflictError as error:
        return refuse(error, next=_after_conflict(match_id, number, sent, entry))
    return jsonify(next=url_for("ledger.show", match_id=match_id, saved=number))


def _save_without_script(match: Match, number: int, sent: EntryForm) -> Response:
    """The first post shows the verdict; the second, if nothing has changed, saves."""
    try:
        entry = sent.checked_entry()
        if sent.text("shown") == entry_to_text(entry) and "answer" not in request.form:
            _save(match.id, number, sent, entry)
            response = redirect(url_for("ledger.show", match_id=match.id, saved=number), 303)
        else:
            sent.typed_values["shown"] = entry_to_text(entry)
            response = make_response(_page(match, number, sent))
    except ConflictError:
        response = redirect(_after_conflict(match.id, number, sent, entry), 303)
    except JazzError as error:
        response = make_response(_page(match, number, sent), status_of(error))
    except sqlite3.OperationalError as error:
        response = make_response(
            _page(match, number, sent, problem=explain(storage_error(error))), 503
        )
    if isinstance(sent, PointsForm):
        host().set_cookie(
            response, COUNT_ALL_COOKIE, "on" if sent.text("count_all") else "", secret=False
        )
    return response


def _save(match_id: str, number: int, sent: EntryForm, entry: Entry) -> None:
    def offer(match: Match) -> Entry:
        return edits.for_current_seats(match, entry, sent.seating.value)

    key = sent.request_key((entry_to_text(entry), entry.dealer))
    hands.enter_from_form(db(), match_id, number, offer, sent.replaces.value, key, sent.seen.value)


def _after_conflict(match_id: str, number: int, sent: EntryForm, entry: Entry) -> str:
    match = load_match(match_id)
    offered = edits.for_current_seats(match, entry, sent.seating.value)
    return comparison_url(match, number, offered, "conflict" if sent.text("replaces") else "second")


def _with_answer(values: MultiDict[str, str]) -> MultiDict[str, str]:
    """An answer button's value sets fields, as `field=value`, with `&` between several."""
    answered = MultiDict(values)
    for setting in filter(None, values.get("answer", "").split("&")):
        name, _, value = setting.partition("=")
        answered[name] = value
    return answered


def _filled(kind: type[EntryForm], values: dict[str, object]) -> EntryForm:
    return kind(MultiDict({name: str(each) for name, each in values.items() if each is not None}))


def _context(match: Match, number: int, sent: EntryForm, *, checking: bool) -> dict[str, Any]:
    players = sent.players(match)
    return {
        "match": match,
        "number": number,
        "form": sent,
        "names": seat_names(players),
        "preview": preview(sent, players),
        "checking": checking,
        "caption": caption,
    }


def _page(
    match: Match, number: int, sent: EntryForm, *, checking: bool = False, problem: str = ""
) -> str:
    context = _context(match, number, sent, checking=checking)
    return render_template(
        f"entry/{sent.tab}.html", problem=problem, count_all_cookie=COUNT_ALL_COOKIE, **context
    )
