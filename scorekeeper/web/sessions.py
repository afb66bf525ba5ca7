"""The session cookie, which holds the CSRF token and messages for the next page."""

from copy import copy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, flash, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadSignature


class RememberingSessions(SecureCookieSessionInterface):
    """Checks each cookie's signature once: doing it every time took a third of a poll."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        contents = _contents(app, request.cookies.get(self.get_cookie_name(app), ""))
        # The messages are a list that `flash` adds to, so each request needs its own.
        return self.session_class({name: copy(value) for name, value in contents.items()})


@lru_cache(maxsize=512)
def _contents(app: Flask, cookie: str) -> dict[str, Any]:
    serializer = SecureCookieSessionInterface().get_signing_serializer(app)
    try:
        return dict(serializer.loads(cookie)) if serializer and cookie else {}
    except BadSignature:
        return {}


def csrf_token() -> str:
    """Tokens never expire here, so one is made for each phone and kept."""
    if "form_token" not in session:
        session.permanent = True
        session["form_token"] = generate_csrf()
    return str(session["form_token"])


def notify(message: str, undo_url: str | None = None) -> None:
    """Say what was done on the next page, with an Undo button that posts to `undo_url`."""
    flash(message, undo_url or "")
