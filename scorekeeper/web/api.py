"""The JSON API."""

from typing import Any

from flask import Blueprint, g, jsonify, request, url_for
from werkzeug import Response

from ..app import accounts, hands, lineups
from ..app.changing import StaleError, is_repeat
from ..app.matches import start
from ..app.standings import standings
from ..club.accounts import Stake
from ..formats import entries, json_input
from ..formats.api_json import (
    accounts_to_json,
    match_to_json,
    parse_period,
    parse_stake,
    payment_from_json,
    stake_from_json,
    standings_to_json,
)
from ..formats.dates import parse_date
from ..formats.notation import parse_optional_number
from ..jazz.edits import require_table
from ..jazz.errors import MalformedError
from ..jazz.match import Match
from ..jazz.names import clean_players, seat_named
from ..jazz.seats import SEATS, picked
from ..store import matches
from ..store.connection import read_transaction, write_transaction
from .host import db
from .limits import MAX_KEY_LENGTH

MATCHES_ON_PAGE = 50
NEW_MATCH_FIELDS = ("players", "first_dealer", "rules", "date", "friendly")

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/matches")
def create() -> Response:
    body = json_body()
    json_input.refuse_other_fields(body, NEW_MATCH_FIELDS)
    names = body.get("players")
    if not isinstance(names, list) or len(names) < len(SEATS):
        raise MalformedError("not_three", field="players")
    players = clean_players([json_input.string(name, "players") for name in names])
    dealer = seat_named(players, json_input.string(body.get("first_dealer"), "first_dealer"))
    rules, day = json_input.rules_from_json(body.get("rules")), body.get("date")
    date = None if day is None else parse_date(json_input.string(day, "date"))
    friendly = json_input.boolean(body.get("friendly", False), "friendly")
    match = start(db(), players, dealer, _key(), rules, date=date, friendly=friendly)
    response = jsonify(match_to_json(match))
    response.status_code, response.location = 201, url_for("api.show", match_id=match.id)
    return response


@blueprint.get("/matches")
def index() -> Response:
    page = matches.page(db(), MATCHES_ON_PAGE, request.args.get("after"))
    next_url = url_for("api.index", after=page.next) if page.next else None
    return jsonify(matches=[match_to_json(match) for match in page.matches], next=next_url)


@blueprint.get("/matches/<match_id>")
def show(match_id: str) -> Response:
    with read_transaction(db()):
        version = matches.version(db(), match_id)
        if request.if_none_match.contains_weak(version):
            response = Response(status=304)
        else:
            response = jsonify(match_to_json(matches.load(db(), match_id)))
    response.set_etag(version)
    return response


@blueprint.put("/matches/<match_id>/hands/<count:number>")
def put_hand(match_id: str, number: int) -> Response:
    body = json_body()
    revision = body.pop("replaces", None)
    replaces = None if revision is None else json_input.integer(revision, "replaces")

    with read_transaction(db()):
        match, key = matches.load(db(), match_id), _key(match_id)
        if is_repeat(db(), key):
            return _tagged(match)
        version = _version_matched(match_id)
    entry = entries.entry_at_table(body, require_table(match), number)
    g.players = picked(match.players, entry.seats)
    sent = hands.Submission(number, entry, match.seating, replaces)
    with write_transaction(db()):
        return _tagged(hands.save(db(), match_id, sent, key, version))


@blueprint.delete("/matches/<match_id>/hands/<count:number>")
def delete_hand(match_id: str, number: int) -> Response:
    if request.content_type:
        _require_json()
    revision = parse_optional_number(request.args.get("revision", ""))
    if revision is None:
        raise MalformedError("field_not_number", field="revision")

    with write_transaction(db()):
        key = _key(match_id)
        version = None if is_repeat(db(), key) else _version_matched(match_id)
        return _tagged(hands.take_back(db(), match_id, number, revision, key, version))


@blueprint.put("/matches/<match_id>/playing")
def put_playing(match_id: str) -> Response:
    body = json_body()
    json_input.refuse_other_fields(body, ("names",))
    if not isinstance(listed := body.get("names"), list):
        raise MalformedError("field_not_names", field="names")
    names = [json_input.string(name, "names") for name in listed]

    with write_transaction(db()):
        key = _key(match_id)
        version = None if is_repeat(db(), key) else _version_matched(match_id)
        return _tagged(lineups.set_playing(db(), match_id, names, key, version))


@blueprint.get("/standings")
def show_standings() -> Response:
    stake = parse_stake(request.args.get("stake"))
    period = parse_period(request.args.get("from"), request.args.get("to"))
    return jsonify(standings_to_json(standings(db(), period), stake))


@blueprint.put("/stakes/<day>")
def put_stake(day: str) -> Response:
    accounts.set_stake(db(), Stake(parse_date(day), stake_from_json(json_body())), may_reprice=True)
    return show_accounts()


@blueprint.post("/payments")
def pay() -> tuple[Response, int]:
    accounts.pay(db(), payment_from_json(json_body()), _key(), may_exceed=True)
    return show_accounts(), 201


@blueprint.get("/accounts")
def show_accounts() -> Response:
    book = accounts.book(db())
    return jsonify(accounts_to_json(book.balances, book.to_pay))


def _version_matched(match_id: str) -> str | None:
    """The match's version, if If-Match names it. Proxies that compress make an ETag weak."""
    if "If-Match" not in request.headers:
        return None
    if not request.if_match.contains_weak(version := matches.version(db(), match_id)):
        raise StaleError("match_changed")
    return version


def _tagged(match: Match) -> Response:
    response = jsonify(match_to_json(match))
    response.set_etag(matches.version(db(), match.id))
    return response


def _require_json() -> None:
    # A page elsewhere cannot send this type unasked, which is why the API needs no CSRF token.
    if request.mimetype != "application/json":
        raise MalformedError("json_needed")


def json_body() -> dict[str, Any]:
    _require_json()
    return json_input.parse_object(request.get_data())


def _key(match_id: str = "") -> str | None:
    key = request.headers.get("Idempotency-Key", "")
    if len(key) > MAX_KEY_LENGTH:
        raise MalformedError("key_too_long", limit=MAX_KEY_LENGTH)
    return f"api {match_id} {key}" if key else None
