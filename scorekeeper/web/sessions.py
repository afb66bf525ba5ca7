"""The session cookie, which holds the CSRF token and messages for the next page."""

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
