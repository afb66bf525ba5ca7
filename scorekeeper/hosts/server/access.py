"""Who gets in: a joined phone, a bearer of the table code, or the computer's own browser."""

import hmac
import ipaddress
import re

from flask import request
from werkzeug import Request, Response

from ...store import settings
from ...web.errors import NoCodeError
from .computer import Computer, computer

_OPEN_TO_ALL = {"static", "home.rules", "home.manifest", "home.set_language", "joining.join"}
_FORWARDING_HEADER = re.compile(
    r"HTTP_(FORWARDED.*|X_FORWARDED.*|VIA|(.+_)?(REAL|CLIENT|CONNECTING)_IP)"
)
_HOST = re.compile(r"(?:\[(?P<v6>.+)\]|(?P<name>[^:]+))(?::\d+)?")


def guard() -> None:
    if request.endpoint not in _OPEN_TO_ALL and not is_let_in(computer(), request):
        bearer = re.fullmatch("bearer +(.+)", request.headers.get("Authorization", ""), re.I)
        if not bearer:
            raise NoCodeError("code_needed")
        check_code(bearer[1])


def is_let_in(instance: Computer, asking: Request) -> bool:
    cookie = asking.cookies.get(instance.cookie_name("table"))
    if cookie and _same(cookie, _pass(instance)):
        return True
    return not instance.public_url and _is_own_computer(asking)


def check_code(typed: str) -> None:
    code = re.sub(r"[\s-]", "", typed).upper()
    is_right = _same(code, settings.table_code(computer().db))
    computer().wrong_codes.attempt(request.remote_addr or "", is_right)
    if not is_right:
        raise NoCodeError("wrong_code")


def let_in(response: Response) -> Response:
    computer().set_cookie(response, computer().cookie_name("table"), _pass(computer()), secret=True)
    return response


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def names_loopback(host: str) -> bool:
    found = _HOST.fullmatch(host)
    return found is not None and is_loopback(found["v6"] or found["name"])


def _is_own_computer(asking: Request) -> bool:
    # The Host check stops a web page whose name has been pointed at this computer.
    return (
        is_loopback(asking.remote_addr or "")
        and names_loopback(asking.environ.get("HTTP_HOST", ""))
        and not any(map(_FORWARDING_HEADER.fullmatch, asking.environ))
    )


def _pass(instance: Computer) -> str:
    """A signature of the table code: a new code signs every phone out, and this hides it."""
    return instance.signed(f"table {settings.table_code(instance.db)}")


def _same(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode())
