"""Several copies of the app, each with a database of its own."""

import base64
import io
import zlib
from contextlib import closing

from scorekeeper.app import hands, importing
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.store import matches
from scorekeeper.store.connection import connect

from .user import Page, User


def receive_into(db, text):
    plan = importing.plan_handover(db, text)
    importing.apply(db, plan)
    return plan


class Copy(User):
    def __init__(self, path):
        app = create_app(path)
        app.testing = True
        super().__init__(app)
        self.path, self.db = path, app.extensions["host"].db
        self.db.execute("PRAGMA synchronous = OFF")

    def second_connection(self):
        return closing(connect(self.path))

    def sent(self, match_id=None):
        return self.request(
            "GET", f"/matches/{match_id}/send.txt" if match_id else "/send.txt"
        ).text

    def preview(self, link):
        return self.press(self.open("/receive"), "See what it holds", link=link)

    def upload(self, data, address="/receive"):
        return self.press(self.open(address), "See what it holds", file=(io.BytesIO(data), "file"))

    def receive(self, link, **ticked) -> Page:
        page = self.preview(link)
        assert page.status == 200, page.text
        return self.press(page, "Receive", **ticked) if page.buttons else page

    def all_matches(self):
        """As the API gives them, but for the revisions, which belong to one database."""
        found = self.api("GET", "")[1]["matches"]
        for hand in (hand for match in found for hand in match["hands"]):
            del hand["revision"]
        return sorted(found, key=lambda match: match["id"])


def exchange(first, second):
    there, back = first.sent(), second.sent()
    second.receive(there)
    first.receive(back)


def unpacked(code):
    """All that a hand-over holds, as text."""
    return zlib.decompress(base64.urlsafe_b64decode(code.strip().partition(".")[2] + "==")).decode()


def save_hand(db, match_id, number, entry, replaces=None):
    seating = matches.load(db, match_id).seating
    return hands.save(db, match_id, hands.Submission(number, entry, seating, replaces))
