"""The session cookie: the CSRF token, messages for the next page, and which browser this is."""

import hashlib
import secrets

from flask import flash, session
from flask_wtf.csrf import generate_csrf


def csrf_token() -> str:
    """Tokens never expire here, so one is made for each phone and kept."""
    if "form_token" not in session:
        session.permanent = True
        session["form_token"] = generate_csrf()
    return str(session["form_token"])


def notify(message: str, undo_url: str | None = None) -> None:
    """Say what was done on the next page, with an Undo button that posts to `undo_url`."""
    flash(message, undo_url or "")


def browser_id() -> str:
    """A hash of a secret that only the browser's cookie holds, and so safe to store."""
    if "phone" not in session:
        session.permanent = True
        session["phone"] = secrets.token_urlsafe()
    return hashlib.sha256(session["phone"].encode()).hexdigest()
