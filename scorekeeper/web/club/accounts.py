"""Stakes and payments."""

import datetime
from decimal import Decimal

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import accounts, facts
from ...app.evenings import tonight
from ...club.accounts import Balance, Debt, Money, Stake, stake_on
from ...formats.amounts import parse_amount, parse_unit, readings
from ...formats.dates import parse_date
from ...formats.facts import last_stated
from ...formats.notation import excerpt, parse_optional_number
from ...jazz.errors import ConflictError, JazzError, RuleError
from ...jazz.names import name_key
from ...store.facts import load_field
from ...sync.versions import Version
from ...wording.changes import fact, fact_removed
from ...wording.errors import explain
from ...wording.language import gettext as _
from ...wording.language import thousands_sign
from ...wording.words import alphabetical
from ..errors import status_of
from ..forms import Form, ParsedField, optional
from ..host import db
from ..responses import local_path, redirect_to
from ..sessions import notify


class MoneyForm(Form):
    typed_in = "amount"
    unit = ParsedField(parse_unit)
    exactly = ParsedField(optional(parse_amount))
    """From a button: an answer to which amount was meant, or the whole of a debt."""

    @property
    def money(self) -> Money:
        text, exactly = self.text(self.typed_in), self.exactly.value
        found = self._readings if text.strip() else [exactly or Decimal(0)]
        if exactly not in found and len(found) > 1:
            raise RuleError("amount_ambiguous", text=excerpt(text))
        return Money(exactly if exactly in found and exactly else found[0], self.unit.value)

    @property
    def doubts(self) -> list[Decimal]:
        """The amounts to choose between, if what was typed can be read in two ways."""
        try:
            found = self._readings
        except JazzError:
            return []
        return found if len(found) > 1 else []

    @property
    def _readings(self) -> list[Decimal]:
        return readings(self.text(self.typed_in), thousands_sign(), self.unit.value)


class StakeForm(MoneyForm):
    typed_in = "stake"
    first = ParsedField(optional(parse_date))
    reprice = ParsedField(bool)


class PaymentForm(MoneyForm):
    payer = ParsedField(str)
    receiver = ParsedField(str)
    seen = ParsedField(parse_optional_number)
    confirmed = ParsedField(optional(parse_amount))
    """An amount that the player has said was paid, though it is more than the debt."""

    @property
    def debt(self) -> Debt:
        return Debt(self.payer.value, self.receiver.value, self.money)


PAYMENTS_ON_PAGE = 30

blueprint = Blueprint("accounts", __name__)


@blueprint.route("/evenings/<day>/options", methods=["GET", "POST"])
def stakes(day: str) -> ResponseReturnValue:
    date, form, problem, status = parse_date(day), StakeForm.from_request(), "", 200
    if request.method == "POST":
        try:
            stake = Stake(form.validated().first.value or date, form.money)
            page = local_path(request.args.get("next") or url_for("evenings.show", day=date))
            notify_change(accounts.set_stake(db(), stake, may_reprice=form.reprice.value), page)
            return redirect(page, 303)
        except JazzError as error:
            if error.code == "would_reprice":
                return _ask_about_repricing(error, stake)
            problem, status = explain(error), status_of(error)
    book, first = accounts.book(db()), accounts.first_unpriced_evening(db(), date)
    page = render_template(
        "accounts/stakes.html",
        date=date,
        first=first,
        stake=stake_on(book.stakes, first),
        book=book,
        form=form,
        problem=problem,
    )
    return page, status


@blueprint.post("/stakes/<day>/remove")
def remove_stake(day: str) -> ResponseReturnValue:
    try:
        change = accounts.remove_stake(db(), parse_date(day), may_reprice="reprice" in request.form)
    except JazzError as error:
        if error.code != "would_reprice":
            raise
        return _ask_about_repricing(error, None)
    notify_change(change, local_path(request.args.get("next")))
    return _redirect_to_next()


def _ask_about_repricing(error: JazzError, stake: Stake | None) -> ResponseReturnValue:
    page = render_template(
        "accounts/reprice.html",
        question=explain(error),
        balances=_changed_balances(error.facts["before"], error.facts["after"]),
        stake=stake,
        next_evening=tonight(db()) + datetime.timedelta(days=1),
    )
    return page, status_of(error)


def _changed_balances(
    before: list[Balance], after: list[Balance]
) -> list[tuple[str, Money, Money]]:
    old, new = ({(name, name_key(m.unit)): m for name, m in each} for each in (before, after))
    changed = []
    for key, money in (old | new).items():
        nothing = Money(Decimal(0), money.unit)
        if old.get(key, nothing).amount != new.get(key, nothing).amount:
            changed.append((key[0], old.get(key, nothing), new.get(key, nothing)))
    return sorted(changed, key=lambda each: alphabetical(each[0]))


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
    form, problem, status, excess = PaymentForm.from_request(), "", 200, None
    if request.method == "POST":
        try:
            return _pay(form.validated())
        except JazzError as error:
            problem, status = explain(error), status_of(error)
            excess = form.money if error.code == "more_than_owed" else None
    page = render_template(
        "accounts/pay.html", form=form, book=accounts.book(db()), problem=problem, excess=excess
    )
    return page, status


def _pay(form: PaymentForm) -> Response:
    debt, may_exceed = form.debt, form.confirmed.value == form.money.amount
    key = form.request_key(debt)
    if not (change := accounts.pay(db(), debt, key, form.seen.value, may_exceed=may_exceed)):
        notify(_("That payment has been noted already."))
    elif "in_row" not in request.form:  # A row shows its own tick, and a notice would move it.
        notify_change(change, local_path(request.args.get("next")))
    return _redirect_to_next()


@blueprint.post("/accounts/pay-all")
def pay_all() -> Response:
    form = Form.from_request()
    try:
        if paid := accounts.pay_all(db(), form.text("list"), form.request_key("all")):
            notify(
                _("Everything is noted as paid."), url_for("accounts.undo_all", ids=" ".join(paid))
            )
    except ConflictError as error:
        notify(explain(error))
    return redirect_to("accounts.show")


@blueprint.post("/accounts/payments/undo")
def undo_all() -> Response:
    accounts.undo_payments(db(), request.args.get("ids", "").split())
    return redirect_to("accounts.show")


@blueprint.post("/accounts/payments/<paid_id>/undo")
def undo_payment(paid_id: str) -> Response:
    change = accounts.undo_payment(db(), paid_id)
    if "in_row" not in request.form:
        notify_change(change, local_path(request.args.get("next")))
    return _redirect_to_next()


@blueprint.post("/accounts/twice/<paid_id>")
def settle_twice(paid_id: str) -> Response:
    is_one = request.form.get("payments") == "1"
    (accounts.count_once if is_one else accounts.count_both)(db(), paid_id)
    notify(_("It is counted once.") if is_one else _("Both payments are counted."))
    return _redirect_to_next()


def _redirect_to_next() -> Response:
    return redirect(local_path(request.args.get("next")), 303)


@blueprint.post("/facts/<any(stake, paid, season):kind>/undo")
def undo_fact(kind: str) -> Response:
    """A merge is undone from the player's page, since it changes matches too."""
    facts.undo(db(), f"{kind} {request.args.get('name')}", request.args.get("version", ""))
    return redirect(local_path(request.args.get("next")), 303)


def notify_change(change: Version | None, page: str) -> None:
    """Undo leads to `page`."""
    if change:
        stated = last_stated(load_field(db(), change.field), change.field)
        kind, _, name = change.field.partition(" ")
        undo_url = url_for("accounts.undo_fact", kind=kind, name=name, version=change.id, next=page)
        notify((fact if change.value else fact_removed)(stated), undo_url)
