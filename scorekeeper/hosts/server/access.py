"""Who gets in: a browser that has joined, or a bearer of the table code.

The computer's own browser needs the code too: a request through a proxy can look just like it.
"""

import hmac
import re

from flask import request
from werkzeug import Response

from ...store import settings
from ...web.errors import NoCodeError
from .computer import computer

_OPEN_TO_ALL = {"static", "home.rules", "home.manifest", "home.set_language", "joining.join"}


def guard() -> None:
    if request.endpoint not in _OPEN_TO_ALL and not has_joined():
        bearer = re.fullmatch("bearer +(.+)", request.headers.get("Authorization", ""), re.I)
        if not bearer:
            raise NoCodeError("code_needed")
        check_code(bearer[1])


def has_joined() -> bool:
    return _same(request.cookies.get(computer().cookie_name("table"), ""), _pass())


def check_code(typed: str) -> None:
    code = re.sub(r"[\s-]", "", typed).upper()
    is_right = _same(code, settings.table_code(computer().db))
    computer().wrong_codes.attempt(request.remote_addr or "", is_right)
    if not is_right:
        raise NoCodeError("wrong_code")


def let_in(response: Response) -> Response:
    computer().set_cookie(response, computer().cookie_name("table"), _pass(), secret=True)
    return response


def _pass() -> str:
    """A signature of the table code: a new code signs every phone out, and this hides it."""
    return computer().signed(f"table {settings.table_code(computer().db)}")


def _same(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode())
