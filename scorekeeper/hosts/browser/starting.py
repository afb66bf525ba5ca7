"""Starting the app on a phone: at once, or with all made ready for a snapshot of the memory."""

import gc
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import FileSystemBytecodeCache

from ...wording.language import LANGUAGES
from .bridge import Bridge

DATABASE_NAME = "scorekeeper.db"
TEMPLATE_CACHE = Path(__file__).with_name("compiled")


def opened(data_folder: str, assets: str, relay: str) -> Bridge:
    bridge = Bridge(Path(data_folder, DATABASE_NAME), Path("/tmp/uploads"), assets, relay)
    if TEMPLATE_CACHE.exists():
        bridge.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(TEMPLATE_CACHE))
    return bridge


def warmed_up(data_folder: str, assets: str, relay: str) -> Bridge:
    """Its database is not open yet, so nothing of the player's is in a snapshot."""
    gc.enable()
    with TemporaryDirectory() as scratch:
        bridge = opened(scratch, assets, relay)
        templates = bridge.app.jinja_env
        for name in templates.list_templates(["html"]):
            templates.get_template(name)
        _rehearse(bridge)
        bridge.close()
    bridge.phone.path = Path(data_folder, DATABASE_NAME)
    gc.collect()
    return bridge


def _rehearse(bridge: Bridge) -> None:
    """Loads what the libraries leave until it is first used."""

    def send(method: str, path: str, content: object = None, language: str = "en") -> Any:
        headers = [("Content-Type", "application/json"), ("Accept-Language", language)]
        body = json.dumps(content).encode() if content else b""
        request = {"method": method, "path": path, "headers": headers, "body": body}
        return bridge.respond(request)["body"]

    table = {"players": ["A", "B", "C"], "first_dealer": "A"}
    match = json.loads(send("POST", "/api/matches", table))["id"]
    send("PUT", f"/api/matches/{match}/hands/1", {"points": [60, 52, 40]})
    ledger = f"/matches/{match}"
    for language in LANGUAGES:
        for path in ("/", "/players", ledger, f"{ledger}/hands/2/points"):
            send("GET", path, language=language)
