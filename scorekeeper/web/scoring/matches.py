"""A match as a whole: starting it, its date and rules, its end, and a rematch."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...app import changing, matches
from ...app.importing import twin_of
from ...app.players import as_known, recent_players
from ...formats.dates import parse_date
from ...jazz import edits
from ...jazz.cards import TRICKS_IN_HAND, pack_points
from ...jazz.errors import JazzError, RuleError
from ...jazz.hand import draw_for_dealer
from ...jazz.match import Match
from ...jazz.rules import Rules
from ...jazz.seats import SEATS, Seat
from ...jazz.tally import UNKNOWN_TRICKS, Tally, with_the_rest
from ...store import matches as stored_matches
from ...sync.fields import FRIENDLY
from ...wording.changes import state_change
from ...wording.errors import explain
from ...wording.language import gettext as _
from ...wording.rules import rulings, summary
from ...wording.words import long_date
from ..errors import status_of
from ..forms import (
    Form,
    ParsedField,
    RulesForm,
    SeatsField,
    parse_seat,
)
from ..host import db
from ..responses import local_path, redirect_to
from ..routes import load_match, redirect_to_ledger
from ..sessions import notify


class NewMatchForm(RulesForm):
    player = SeatsField(str)
    dealer = ParsedField(parse_seat)
    friendly = ParsedField(bool)

    @property
    def taken_seats(self) -> list[Seat]:
        """The first three, and any other that has a name."""
        return [at for at, name in enumerate(self.player.typed) if at in SEATS or name.strip()]

    @property
    def names(self) -> list[str]:
        return [self.player.at(each) for each in self.taken_seats]

    @property
    def first_dealer(self) -> Seat:
        if self.dealer.value not in self.taken_seats:
            raise RuleError("no_such_seat", number=self.dealer.value + 1)
        return self.taken_seats.index(self.dealer.value)


class DateForm(Form):
    date = ParsedField(parse_date)


blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches/<match_id>/options")
def options(match_id: str) -> str:
    match = load_match(match_id)
    return render_template("match/options.html", match=match, twin=twin_of(db(), match))


@blueprint.route("/matches/<match_id>/date", methods=["GET", "POST"])
def change_date(match_id: str) -> ResponseReturnValue:
    form, problem, status = DateForm.from_request(), "", 200
    if request.method == "POST":
        try:
            date = form.validated().date.value
            written = matches.change_date(db(), match_id, date, form.request_key(date))
            say_changed(match_id, _("The date is now %(date)s.", date=long_date(date)), written)
            return redirect_to_ledger(match_id)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    return render_template("match/date.html", match=load_match(match_id), problem=problem), status


@blueprint.post("/matches/<match_id>/friendly")
def set_friendly(match_id: str) -> Response:
    friendly = request.form.get("friendly", "")
    written = matches.set_friendly(db(), match_id, friendly=bool(friendly))
    say_changed(match_id, f"{state_change(FRIENDLY, friendly)}.", written)
    return redirect_to_ledger(match_id)


@blueprint.post("/matches/<match_id>/undo")
def undo(match_id: str) -> Response:
    if not changing.undo(db(), match_id, request.args.get("versions", "").split()):
        notify(_("It has been changed since, so nothing was undone."))
    return redirect_to_ledger(match_id)


def say_changed(match_id: str, said: str, written: list[str]) -> None:
    if written:
        notify(said, url_for("matches.undo", match_id=match_id, versions=" ".join(written)))


@blueprint.post("/matches/<match_id>/end")
def end(match_id: str) -> Response:
    matches.end_early(db(), match_id)
    notify(_("The match is ended."), url_for("matches.reopen", match_id=match_id))
    return redirect_to_ledger(match_id)


@blueprint.post("/matches/<match_id>/reopen")
def reopen(match_id: str) -> Response:
    matches.reopen(db(), match_id)
    return redirect_to_ledger(match_id)


@blueprint.post("/matches/<match_id>/delete")
def delete(match_id: str) -> Response:
    matches.delete(db(), match_id)
    notify(_("The match is deleted."), url_for("matches.undelete", match_id=match_id))
    return redirect_to("evenings.home")


@blueprint.post("/matches/<match_id>/undelete")
def undelete(match_id: str) -> Response:
    matches.undelete(db(), match_id)
    return redirect_to_ledger(match_id)


@blueprint.post("/matches/<match_id>/rematch")
def rematch(match_id: str) -> Response:
    return redirect_to_ledger(matches.rematch(db(), match_id).id)


MATCHES_ON_PAGE = 10
MAX_EARLIER_PLAYERS = 9


@blueprint.get("/deleted")
def deleted() -> str:
    page = stored_matches.page(db(), MATCHES_ON_PAGE, request.args.get("after"), deleted=True)
    return render_template("match/deleted.html", page=page)


@blueprint.route("/matches/new", methods=["GET", "POST"])
def new_match() -> ResponseReturnValue:
    form, problem, status = NewMatchForm.from_request(), None, 200
    if request.method == "POST":
        try:
            names, dealer = as_known(db(), form.validated().names), form.first_dealer
            rules, friendly = form.rules(len(names)), form.friendly.value
            key = form.request_key((names, dealer, rules, friendly))
            match = matches.start(db(), names, dealer, key, rules, friendly=friendly)
            return redirect_to_ledger(match.id)
        except JazzError as error:
            problem, status = explain(error), status_of(error)
    earlier = recent_players(db(), MAX_EARLIER_PLAYERS)
    page = render_template("match/new.html", form=form, earlier=earlier, problem=problem)
    return page, status


@blueprint.get("/matches/new/first-jack")
def first_jack() -> str:
    form = NewMatchForm.from_request()
    place, turned = draw_for_dealer(None, len(form.taken_seats))
    seat = form.taken_seats[place]
    return render_template(
        "parts/first_jack.html", seat=seat, turned=turned, name=form.player.at(seat).strip()
    )


def rules_page(rules: Rules, back: str, match: Match | None = None) -> str:
    examples = [
        Tally((pack_points(None, rules), 0, 0), (TRICKS_IN_HAND, 0, 0), None, rules=rules),
        Tally(with_the_rest((None, 42, 0), None, rules), (None, None, 0), None, rules=rules),
        *(
            Tally(with_the_rest((None, *others), None, rules), UNKNOWN_TRICKS, None, rules=rules)
            for others in ((25, 25), (46, 46), (52, 40))
        ),
    ]
    return render_template(
        "rules.html", rules=rules, match=match, examples=examples, rulings=rulings(rules), back=back
    )


@blueprint.get("/matches/<match_id>/rules")
def rules(match_id: str) -> str:
    match = load_match(match_id)
    return rules_page(match.rules, f"/matches/{match.id}", match)


@blueprint.get("/matches/<match_id>/house-rules")
def house_rules(match_id: str) -> ResponseReturnValue:
    """With a choice in the query, shows what it would change, and asks."""
    match = edits.require_table(load_match(match_id))
    if "hands" not in request.args:
        return render_template("match/house_rules.html", match=match, rules=match.rules)
    rules = match.rules
    try:
        rules = RulesForm.from_request().rules(len(match.present))
        changed = edits.change_rules(match, rules)
    except JazzError as error:
        page = render_template(
            "match/house_rules.html", match=match, rules=rules, problem=explain(error)
        )
        return page, status_of(error)
    rescored = [
        (old, new)
        for old, new in zip(match.rows, changed.rows, strict=True)
        if (old.scores, old.points) != (new.scores, new.points)
    ]
    return render_template(
        "match/house_rules_change.html", match=match, changed=changed, rescored=rescored
    )


@blueprint.post("/matches/<match_id>/one-more-round/<count:hands>")
def one_more_round(match_id: str, hands: int) -> ResponseReturnValue:
    matches.add_round(db(), match_id, hands)
    return redirect_to_ledger(match_id)


@blueprint.post("/matches/<match_id>/house-rules")
def change_house_rules(match_id: str) -> ResponseReturnValue:
    sent = RulesForm.from_request()
    rules = sent.rules(len(load_match(match_id).present))
    matches.change_rules(db(), match_id, rules, sent.request_key(rules))
    if sent.text("next"):
        return redirect(local_path(sent.text("next")), 303)
    notify(_("The rules are now: %(rules)s", rules=summary(rules)))
    return redirect_to_ledger(match_id)
