"""Someone with a browser that runs no script: opens pages, fills in forms and presses buttons."""

import html
import re
from html.parser import HTMLParser

from harness.api import Api
from scorekeeper.store import settings


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.status, self.html, self.url = response.status_code, response.text, response.request.url
        self.headers = response.headers
        self.forms, self.buttons, self.links = {}, [], []
        self._form = self._select = self._control = None
        self._is_hidden = False
        self.feed(self.html)
        shown = re.sub("(?s)<template.*?</template>|<[^>]+>", " ", self.html)
        self.text = " ".join(html.unescape(shown).split()).replace("\ufe0e", "")

    def _named_form(self, name):
        return self.forms.setdefault(name, {"fields": {}})

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        owner = given.get("form", self._form)
        self._is_hidden |= tag == "template"
        if self._is_hidden:
            return
        if tag == "form":
            self._form = given.get("id", len(self.forms))
            self._named_form(self._form).update(given)
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("radio", "checkbox") or "checked" in given)
        ):
            self._named_form(owner)["fields"][given["name"]] = given.get("value", "on")
        elif tag == "select":
            self._select = self._named_form(owner)["fields"], given["name"]
        elif tag == "option" and "selected" in given:
            self._select[0][self._select[1]] = given["value"]
        elif tag in ("button", "a"):
            self._control = given | {"owner": owner, "text": given.get("aria-label", "")}
            (self.buttons if tag == "button" else self.links).append(self._control)

    def handle_data(self, data):
        if self._control:
            self._control["text"] += data

    def handle_endtag(self, tag):
        self._is_hidden &= tag != "template"
        if tag in ("button", "a"):
            self._control = None

    def find(self, controls, label):
        found = [control for control in controls if label in control["text"]]
        assert found, f"Nothing says {label!r} on: {self.text}"
        return found[0]


class User(Api):
    def __init__(self, app, host="localhost", address="127.0.0.1", *, joins=True, **headers):
        self.client = app.test_client()
        self._base_url, self._headers = f"http://{host}", headers
        self.client.environ_base["REMOTE_ADDR"] = address
        if joins and "joining" in app.blueprints:
            self.request("GET", f"/join/{settings.table_code(app.extensions['host'].db)}")

    def request(self, method, path, headers=None, **options):
        path = path.removeprefix(self._base_url)
        headers = self._headers | (headers or {})
        return self.client.open(
            path, method=method, base_url=self._base_url, headers=headers, **options
        )

    def ask(self, method, path, body=None, headers=None):
        response = self.request(method, path, headers, json=body)
        return response.status_code, response.json

    def open(self, path):
        return Page(self.request("GET", path, follow_redirects=True))

    def follow(self, page, label):
        return self.open(page.find(page.links, label)["href"])

    def press(self, page, label, headers=None, **typed):
        button = page.find(page.buttons, label)
        form = page.forms[button["owner"]]
        fields = form["fields"] | typed
        if "name" in button:
            fields[button["name"]] = button["value"]
        action = button.get("formaction") or form.get("action") or page.url
        return Page(self.request("POST", action, headers, data=fields, follow_redirects=True))

    def players(self, match):
        return self.open(f"/matches/{match}/players")

    def move_up(self, match, name):
        return self.press(self.players(match), f"Move {name} up")

    def correct_names(self, match, **typed):
        page = self.press(self.players(match), "Save", **typed)
        while "Was the name wrong" in page.text:
            page = self.press(page, "The name was wrong")
        return page

    def set_date(self, match, date):
        return self.press(self.open(f"/matches/{match}/date"), "Save", date=date)

    def set_dealer(self, match, number, seat):
        form = self.follow(self.open(f"/matches/{match}/hands/{number}"), "Correct")
        return self.press(self.press(form, "Save", dealer=str(seat)), "Save")
