"""Entering a hand: the form, its preview, and the save."""

import sqlite3
from typing import Any

from flask import Blueprint, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...app import hands
from ...app.changing import is_repeat
from ...formats.entries import entry_to_text
from ...jazz import edits
from ...jazz.errors import ConflictError, JazzError
from ...jazz.scoring import bare_scores
from ...jazz.tally import IMPOSSIBLE_TOTAL, most_worthless_tricks
from ...store import versions
from ...store.connection import StorageError, as_refusal
from ...wording.errors import explain
from ...wording.words import seat_names
from ..errors import refuse, status_of
from ..felt import caption
from ..host import db, host
from ..responses import is_from_script
from ..routes import HAND, load_match, saved_url
from ..templating import colours
from .entry_forms import EntryForm, PointsForm, RecordForm, ScoresForm
from .hands import comparison_url
from .photo import LiveFrame
from .photo_form import PhotoForm
from .preview import count_keys, preview
from .tabs import TABS

COUNT_ALL_COOKIE = "jazz_count_all"

_TAB = f"/<any({', '.join(TABS)}):tab>"

blueprint = Blueprint("entry", __name__, url_prefix=HAND)
blueprint.add_app_template_global(count_keys)


@blueprint.get(_TAB)
def form(match_id: str, number: int, tab: str) -> str:
    match = edits.require_table(load_match(match_id))
    if not match.has_hand(number):
        # A phone fetches the forms of coming hands, for when the computer is away.
        is_ahead = "ahead" in request.args and number > match.next_number
        edits.require_next(match, match.next_number if is_ahead else number)
    # A correction starts from the hand as it now stands, even if the link was older.
    saved = match.row(number) if request.args.get("replaces", type=int) is not None else None
    chosen = {name: "on" for name in ("revoked", "whole_pack") if name in request.args}
    count_all = request.cookies.get(COUNT_ALL_COOKIE)
    return _page(TABS[tab].initial(match, number, saved, count_all=count_all, **chosen))


@blueprint.get("/check")
def check(match_id: str, number: int) -> str:
    match = edits.require_table(load_match(match_id))
    return _page(RecordForm.initial(match, match.row(number).number, None), checking=True)


@blueprint.post("/check")
def compare(match_id: str, number: int) -> Response:
    sent = RecordForm.from_request().for_hand(load_match(match_id), number)
    g.players = sent.names
    return redirect(_comparison(sent, "check"), 303)


@blueprint.get(f"{_TAB}/preview")
def show_preview(match_id: str, number: int, tab: str) -> str:
    sent = TABS[tab].from_request().for_hand(load_match(match_id), number)
    context = _context(sent, checking="checking" in request.args)
    return render_template(f"entry/{tab}_preview.html", **context)


@blueprint.get("/photo/frame")
def show_frame(match_id: str, number: int) -> str:
    sent = PhotoForm.from_request().for_hand(load_match(match_id), number).validated()
    return render_template("entry/photo_frame.html", frame=LiveFrame(sent), **_names(sent))


@blueprint.post(_TAB)
def save(match_id: str, number: int, tab: str) -> ResponseReturnValue:
    values = request.form if is_from_script() else _with_answer(request.form)
    sent = TABS[tab](values).for_hand(edits.require_table(load_match(match_id)), number)
    if not is_from_script():
        return _save_without_script(sent)
    try:
        return jsonify(next=_save(sent))
    except ConflictError as error:
        return refuse(error, next=_after_conflict(sent))


def _save_without_script(sent: EntryForm) -> Response:
    """The first post shows the verdict; the second, if nothing has changed, saves."""
    try:
        entry = entry_to_text(sent.entry())
        is_shown = sent.shown.value == entry and "answer" not in request.form
        if is_shown or isinstance(sent, ScoresForm):
            response = redirect(_save(sent), 303)
        else:
            sent.raw_values["shown"] = entry
            response = make_response(_page(sent))
    except ConflictError:
        response = redirect(_after_conflict(sent), 303)
    except (StorageError, sqlite3.OperationalError) as error:
        response = make_response(_page(sent, problem=explain(as_refusal(error))), 503)
    except JazzError as error:
        response = make_response(_page(sent), status_of(error))
    if isinstance(sent, PointsForm):
        count_all = "on" if sent.count_all.value else ""
        host().set_cookie(response, COUNT_ALL_COOKIE, count_all, secret=False)
    return response


def _save(sent: EntryForm) -> str:
    """Saves the hand, unless this request is a repeat. Gives the ledger's address."""
    match, key = sent.match, sent.content_key()
    if not is_repeat(db(), key):
        g.players = sent.names
        match = hands.save(db(), match.id, sent.submission(), key)
    return saved_url(match, sent.number, sent.seen.value)


def _after_conflict(sent: EntryForm) -> str:
    return _comparison(sent, "conflict" if sent.replaces.value else "second")


def _comparison(sent: EntryForm, why: str) -> str:
    entry = sent.for_current_seats(sent.match, sent.entry())
    return comparison_url(sent.match, sent.number, entry, why)


def _with_answer(values: MultiDict[str, str]) -> MultiDict[str, str]:
    """An answer button's value sets fields, as `field=value`, with `&` between several."""
    answered = MultiDict(values)
    for setting in filter(None, values.get("answer", "").split("&")):
        name, _, value = setting.partition("=")
        answered[name] = value
    return answered


def _names(sent: EntryForm) -> dict[str, Any]:
    players = sent.players(sent.match)
    return {
        "form": sent,
        "players": seat_names(players),
        "colour": colours(players),
        "names": seat_names(sent.names),
    }


def _context(sent: EntryForm, *, checking: bool) -> dict[str, Any]:
    return {
        **_names(sent),
        "match": sent.match,
        "number": sent.number,
        "preview": preview(sent),
        "checking": checking,
        "caption": caption,
        "explain": explain,
    }


def _page(sent: EntryForm, *, checking: bool = False, problem: str = "") -> str:
    return render_template(
        f"entry/{sent.tab}.html",
        problem=problem,
        count_all_cookie=COUNT_ALL_COOKIE,
        bare_scores=bare_scores,
        impossible_total=IMPOSSIBLE_TOTAL,
        most_tricks=most_worthless_tricks(None, sent.rules),
        taken_back_at=versions.last_taken_back(db(), sent.match.id, sent.number),
        **_context(sent, checking=checking),
    )
