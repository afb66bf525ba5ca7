"""Who gets in: a joined phone, a bearer of the table code, or the computer's own browser."""

import hmac
import ipaddress
import re

from flask import request
from werkzeug import Request, Response
from werkzeug.exceptions import RequestEntityTooLarge

from ..jazz.errors import JazzError
from ..store import settings
from .limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES, UPLOAD_ENDPOINT
from .site import Site, site

_OPEN_TO_ALL = {"static", "home.rules", "home.manifest", "home.set_language", "joining.join"}
_FORWARDING_HEADER = re.compile(
    r"HTTP_(FORWARDED.*|X_FORWARDED.*|VIA|(.+_)?(REAL|CLIENT|CONNECTING)_IP)"
)
_HOST = re.compile(r"(?:\[(?P<v6>.+)\]|(?P<name>[^:]+))(?::\d+)?")


class NoCodeError(JazzError):
    pass


def guard() -> None:
    limit = MAX_REQUEST_BYTES
    if request.endpoint == UPLOAD_ENDPOINT:
        limit = request.max_content_length = MAX_UPLOAD_BYTES
    if request.endpoint not in _OPEN_TO_ALL and not is_let_in(site(), request):
        bearer = re.fullmatch("bearer +(.+)", request.headers.get("Authorization", ""), re.I)
        if not bearer:
            raise NoCodeError("code_needed")
        check_code(bearer[1])
    if (request.content_length or 0) > limit:
        raise RequestEntityTooLarge


def is_let_in(instance: Site, asking: Request) -> bool:
    cookie = asking.cookies.get(instance.cookie_name("table"))
    if cookie and _same(cookie, _pass(instance)):
        return True
    return not instance.public_url and _is_own_computer(asking)


def check_code(typed: str) -> None:
    code = re.sub(r"[\s-]", "", typed).upper()
    is_right = _same(code, settings.table_code(site().db))
    site().wrong_codes.attempt(request.remote_addr or "", is_right)
    if not is_right:
        raise NoCodeError("wrong_code")


def let_in(response: Response) -> Response:
    site().set_cookie(response, site().cookie_name("table"), _pass(site()), secret=True)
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


def _pass(instance: Site) -> str:
    """Tied to the code, so that a new code signs every phone out, but no help in guessing it."""
    return instance.signed(f"table {settings.table_code(instance.db)}")


def _same(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode())
