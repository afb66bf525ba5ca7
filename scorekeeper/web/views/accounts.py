"""Stakes, and payments."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug import Response

from ...app import accounts
from ...club.accounts import Stake, stake_on
from ...formats.dates import parse_date
from ...formats.facts import written
from ...jazz.errors import JazzError
from ...wording import facts, money
from ...wording.errors import explain
from ..errors import status_of
from ..forms.money import PaymentForm, StakeForm
from ..host import db
from ..responses import local_path
from ..sessions import notify
from .shared import see

PAYMENTS_ON_PAGE = 30

blueprint = Blueprint("accounts", __name__)


@blueprint.route("/evenings/<day>/options", methods=["GET", "POST"])
def stakes(day: str) -> ResponseReturnValue:
    date, form, problem, status = parse_date(day), StakeForm.sent(), "", 200
    if request.method == "POST":
        try:
            stake = Stake(form.checked().first.value or date, form.money)
            accounts.set_stake(db(), stake)
            notify(facts.fact(stake))
            return see("evenings.show", day=date) if "next" not in request.args else _go_on()
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    book = accounts.book(db())
    page = render_template(
        "accounts/stakes.html",
        date=date,
        stake=stake_on(book.stakes, date),
        book=book,
        form=form,
        problem=problem,
    )
    return page, status


@blueprint.get("/accounts")
def show() -> str:
    book, skipped = accounts.book(db()), max(request.args.get("skip", 0, type=int), 0)
    older = skipped + PAYMENTS_ON_PAGE
    return render_template(
        "accounts/page.html",
        book=book,
        paid=book.paid[::-1][skipped:older],
        older=older if older < len(book.paid) else None,
    )


@blueprint.route("/accounts/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    form, problem, status = PaymentForm.sent(), "", 200
    if request.method == "POST":
        try:
            return _pay(form.checked())
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    page = render_template(
        "accounts/pay.html", form=form, book=accounts.book(db()), problem=problem
    )
    return page, status


def _pay(form: PaymentForm) -> Response:
    if paid := accounts.pay(db(), form.debt, form.request_key(form.debt), form.seen.value):
        undo = url_for("facts.remove", field=written(paid)[0], next=request.args.get("next"))
        notify(f"{money.paid(paid.debt)}.", undo)
    else:
        notify(_("That payment has been noted already."))
    return _go_on()


@blueprint.post("/accounts/twice/<paid_id>")
def settle_twice(paid_id: str) -> Response:
    is_one = request.form.get("payments") == "1"
    (accounts.count_once if is_one else accounts.count_both)(db(), paid_id)
    notify(_("It is counted once.") if is_one else _("Both payments are counted."))
    return _go_on()


def _go_on() -> Response:
    return redirect(local_path(request.args.get("next")), 303)
