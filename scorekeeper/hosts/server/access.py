"""Who gets in: a browser that has joined, or a bearer of the table code.

The computer's own browser needs the code too: a request through a proxy can look just like it.
"""

import hmac
import re

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...formats.ids import is_id
from ...store import settings
from ...web.errors import NoCodeError, TooManyCodesError
from ...web.forms import Form, ParsedField
from ...web.host import db
from ...web.responses import local_path, qr_svg
from .addresses import base_urls, is_loopback, join_url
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


blueprint = Blueprint("joining", __name__)


class JoinForm(Form):
    code = ParsedField(str)
    next = ParsedField(local_path)


@blueprint.route("/join", methods=["GET", "POST"])
@blueprint.get("/join/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    form = JoinForm.from_request()
    if code is None and request.method != "POST":
        return render_template("server/join.html")
    try:
        check_code(code or form.code.value)
    except (NoCodeError, TooManyCodesError):
        # An old link must not turn away a phone that has joined since.
        if not has_joined():
            raise
        return redirect(form.next.value, 303)
    return let_in(redirect(form.next.value, 303))


@blueprint.get("/share")
def share() -> str:
    code, back = settings.table_code(db()), local_path(request.args.get("next"))
    address = computer().public_url or request.host_url.rstrip("/")
    if not computer().public_url and is_loopback(request.host_url):
        address = base_urls(computer().interface, int(request.environ["SERVER_PORT"]))[0]
    link = join_url(address, code) + (f"?next={back}" if _is_a_match(back) else "")
    return render_template(
        "server/share.html", code=code, address=address, link=link, qr=qr_svg(link), back=back
    )


def _is_a_match(path: str) -> bool:
    return is_id(path.removeprefix("/matches/"))
