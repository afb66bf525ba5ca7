"""An entry as the database and our own forms keep it: three-handed JSON, its dealer aside."""

import json
from dataclasses import replace

from ..jazz.entries import Captured, Entry
from ..jazz.errors import MalformedError
from ..jazz.seats import MOST_PLAYERS, SEATS, trio
from .json_input import entry_from_json, parse_object, three, whole
from .json_output import entry_to_json


def entry_to_text(entry: Entry) -> str:
    body = entry_to_json(entry)
    if entry.seats != SEATS:
        body["seats"] = entry.seats
    if isinstance(entry, Captured) and entry.last_trick is not None:
        body["last_trick"] = entry.last_trick
    if entry.revoked:
        body["revoked"] = True
    return json.dumps(body, separators=(",", ":"))


def entry_from_text(text: str) -> Entry:
    body = parse_object(text)
    if body.keys().isdisjoint(("seats", "last_trick", "revoked")):
        return entry_from_json(body)
    seats = trio(whole(seat, "seats") for seat in three(body.pop("seats", SEATS), "seats"))
    last, revoked = body.pop("last_trick", None), bool(body.pop("revoked", False))
    if not 0 <= seats[0] < seats[1] < seats[2] < MOST_PLAYERS or last not in (None, *SEATS):
        raise MalformedError("bad_form")
    entry = replace(entry_from_json(body), seats=seats, revoked=revoked)
    if last is not None and isinstance(entry, Captured):
        return replace(entry, last_trick=int(last))
    return entry
