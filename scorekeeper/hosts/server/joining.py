"""Joining with the table code, and showing it to the next phone."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...formats.ids import is_id
from ...store import settings
from ...web.errors import NoCodeError, TooManyCodesError
from ...web.forms.base import Form
from ...web.forms.fields import Parsed
from ...web.host import db
from ...web.qr import qr_svg
from ...web.responses import local_path
from . import access
from .addresses import base_urls, is_loopback, join_url
from .computer import computer

blueprint = Blueprint("joining", __name__)


class JoinForm(Form):
    code = Parsed(str)
    next = Parsed(local_path)


@blueprint.route("/join", methods=["GET", "POST"])
@blueprint.get("/join/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    form = JoinForm.sent()
    if code is None and request.method != "POST":
        return render_template("join.html")
    try:
        access.check_code(code or form.code.value)
    except (NoCodeError, TooManyCodesError):
        # An old link must not turn away a phone that has joined since.
        if not access.has_joined():
            raise
        return redirect(form.next.value, 303)
    return access.let_in(redirect(form.next.value, 303))


@blueprint.get("/share")
def share() -> str:
    code, back = settings.table_code(db()), local_path(request.args.get("next"))
    address = computer().public_url or request.host_url.rstrip("/")
    if not computer().public_url and is_loopback(request.host_url):
        address = base_urls(computer().interface, int(request.environ["SERVER_PORT"]))[0]
    link = join_url(address, code) + (f"?next={back}" if _is_a_match(back) else "")
    return render_template(
        "share.html", code=code, address=address, link=link, qr=qr_svg(link), back=back
    )


def _is_a_match(path: str) -> bool:
    return is_id(path.removeprefix("/matches/"))
