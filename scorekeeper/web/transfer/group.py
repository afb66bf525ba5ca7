"""Starting, joining and leaving a group, and the turns that the page's script asks for."""

import base64
import time
from contextlib import suppress

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import group
from ...formats import groups, json_input
from ...formats.groups import GroupKeys
from ...formats.ids import is_id
from ...jazz.errors import ConflictError, MalformedError, NotFoundError
from ...store import facts, group_items, restoring
from ...store import group as stored
from ...wording.language import gettext as _
from ..api import json_body
from ..host import db, host
from ..responses import qr_svg, redirect_to, site_address
from ..sessions import notify

blueprint = Blueprint("group", __name__)


@blueprint.before_request
def require_relay() -> None:
    if not host().relay:
        raise NotFoundError("no_relay")


@blueprint.get("/group")
@blueprint.get("/group/<any(watch):way>")
def show(way: str = "invite") -> str:
    if not (keys := stored.keys(db())):
        return render_template("group/none.html", matches=restoring.count_matches(db()))
    way = "watch" if keys.only_watch else way
    link = _links(keys)[way]
    return render_template(
        "group/page.html",
        way=way,
        link=link,
        qr=qr_svg(link),
        own=group_items.count_own_matches(db()),
        has_own_facts=not all(map(is_id, group_items.own(db()))),
    )


@blueprint.post("/group")
def start() -> Response:
    with suppress(ConflictError):  # The second half of a double tap.
        group.start(db(), _fresh_keys())
    return redirect_to("group.show")


@blueprint.route("/group/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    keys, held = groups.read_link(request.values.get("link", ""), host().relay), stored.keys(db())
    is_same = held is not None and held.are_of_group(keys)
    if held and is_same and (keys.only_watch or not held.only_watch):
        notify(_("This phone is in that group already."))
    elif request.method == "POST":
        group.join(db(), keys, brings_own="bring" in request.form, may_leave=True)
        notify(_("You are watching the group.") if keys.only_watch else _("You are in the group."))
    else:
        return render_template(
            "group/join.html",
            only_watch=keys.only_watch,
            leaves=held and not is_same,
            unsent=0 if is_same else group.count_unsent(db()),
            matches=(group_items.count_own_matches if is_same else restoring.count_matches)(db()),
            has_facts=not is_same and facts.count(db()),
        )
    return redirect_to("evenings.home")


@blueprint.post("/group/bring")
def bring_along() -> Response:
    group.bring_along(db())
    return redirect_to("group.show")


@blueprint.post("/group/leave")
def leave() -> ResponseReturnValue:
    if "anyway" not in request.form and (unsent := group.count_unsent(db())):
        return render_template("group/leave.html", unsent=unsent)
    group.leave(db())
    notify(_("You have left the group. The matches are still here."))
    return redirect_to("home.more")


@blueprint.post("/api/group")
def start_or_join() -> tuple[Response, int]:
    json_input.refuse_other_fields(body := json_body(), ["link"])
    if "link" in body:
        keys = groups.read_link(json_input.string(body["link"], "link"), host().relay)
        group.join(db(), keys, brings_own=False)
    else:
        group.start(db(), keys := _fresh_keys())
    return jsonify(_links(keys)), 200 if body else 201


@blueprint.delete("/api/group")
def leave_by_api() -> Response:
    group.leave(db())
    return jsonify({})


@blueprint.post("/group/turn")
def turn() -> Response:
    """What was heard under another topic is from a group that the phone has just left."""
    if not (keys := stored.keys(db())):
        return jsonify(keys=None)
    sent = json_body()
    sent = sent if sent.get("keys") == keys._asdict() else {"build": sent.get("build")}
    heard = [
        group.Message(each["id"], each["time"], each["is_signed"], base64.b64decode(each["piece"]))
        for each in sent.get("heard", ())
    ]
    has_gap, may_post = bool(sent.get("has_gap")), bool(sent.get("may_post"))
    build = str(sent.get("build"))
    taken = group.take_turn(db(), heard, time.time(), build, has_gap=has_gap, may_post=may_post)
    pieces = [base64.b64encode(each).decode() for each in taken.pieces]
    return jsonify(taken._asdict() | {"keys": keys._asdict(), "pieces": pieces})


def _fresh_keys() -> GroupKeys:
    """Python has no cryptography on a phone, so the page makes them."""
    if len(parts := request.headers.get("X-Fresh-Keys", "").split()) != len(GroupKeys._fields):
        raise MalformedError("bad_request")
    return GroupKeys(*parts)


def _links(keys: GroupKeys) -> dict[str, str]:
    given = ({} if keys.only_watch else {"invite": keys}) | {"watch": keys.for_watching}
    return {way: groups.write_link(site_address(), host().relay, given[way]) for way in given}
