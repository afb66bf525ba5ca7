"""Phones in a group with no browser: each takes its turns as the page's script would."""

import secrets
from itertools import count

from scorekeeper.app import group
from scorekeeper.hosts.browser.phone import Phone
from scorekeeper.store import group as stored
from scorekeeper.web import create_app

from .copies import Copy
from .user import User

RELAY, SITE = "https://relay.test", "https://jazz.test/club/"
HOURS_KEPT = 12


class Post:
    """A relay with its clock. `mishap` turns the messages for one phone into those that it gets."""

    def __init__(self, folder):
        self.now, self.kept, self.posted, self.phones = 0, [], 0, []
        self.mishap = lambda messages: messages
        self._folder, self._ids = folder, count()

    def phone(self, relay=RELAY):
        self.phones.append(Member(self, self._folder / f"{len(self.phones)}" / "jazz.db", relay))
        return self.phones[-1]

    def add(self, piece, *, is_signed=True):
        assert len(piece) + 12 + 16 + 64 <= 4095 // 4 * 3, "Sealed, it would not fit."
        self.posted += 1
        self.kept.append(group.Message(str(next(self._ids)), int(self.now), is_signed, piece))

    def pass_time(self, hours):
        self.now += hours * 3600
        self.kept = [each for each in self.kept if each.time > self.now - HOURS_KEPT * 3600]

    def settle(self, *phones):
        """Until none of these has more to say. Gives the number of messages."""
        before = self.posted
        for _ in range(1000):
            posted = self.posted
            turns = [each.turn() for each in phones or self.phones if stored.keys(each.db)]
            waits = [each.again_in for each in turns if each.again_in is not None]
            if self.posted == posted:
                if not waits:
                    return self.posted - before
                self.now += max(min(waits), 0.01)
        raise AssertionError("The group does not come to rest.")


class Member(Copy):
    build = "first"

    def __init__(self, post, path, relay):
        self.post, self.path, self.last = post, path, None
        self.host = Phone(path, path.with_name("uploads"), "static", relay)
        app = create_app(self.host)
        app.testing = True
        User.__init__(self, app)
        self.db.execute("PRAGMA main.synchronous = OFF")

    @property
    def db(self):
        return self.host.db

    def request(self, method, path, headers=None, **options):
        keys = " ".join(secrets.token_urlsafe(length) for length in (16, 32, 65, 32))
        added = {"X-Site-Url": SITE, "X-Fresh-Keys": keys}
        return super().request(method, path, added | (headers or {}), **options)

    def start(self):
        status, links = self.ask("POST", "/api/group", {})
        assert status == 201, links
        return links

    def join(self, link):
        status, answer = self.ask("POST", "/api/group", {"link": link})
        assert status == 200, answer
        return self

    def turn(self):
        post, anchor = self.post, stored.sync_state(self.db).anchor
        self.db.execute("PRAGMA circle.synchronous = OFF")
        ids = [each.id for each in post.kept]
        is_kept = bool(anchor) and anchor[0] in ids
        heard = post.mishap(post.kept[ids.index(anchor[0]) + 1 if is_kept else 0 :])
        has_gap = bool(anchor) and not is_kept
        self.last = group.take_turn(
            self.db, heard, post.now, self.build, has_gap=has_gap, may_post=True
        )
        for piece in self.last.pieces:
            post.add(piece, is_signed=not stored.is_watched(self.db))
        return self.last

    @property
    def is_live(self):
        return not (self.last.unsent or self.last.hindrance)
