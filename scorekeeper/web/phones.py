"""Telling one browser from another, so that a seat can belong to one."""

import hashlib
import secrets

from flask import session


def this_phone() -> str:
    """A hash of a secret that only the browser's cookie holds, and so safe to store."""
    if "phone" not in session:
        session.permanent = True
        session["phone"] = secrets.token_urlsafe()
    return hashlib.sha256(session["phone"].encode()).hexdigest()
