"""The rules page, and changing a match's house rules."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...app import matches
from ...jazz import edits
from ...jazz.cards import TRICKS_IN_HAND, pack_points
from ...jazz.errors import JazzError
from ...jazz.match import Match
from ...jazz.rules import Rules
from ...jazz.tally import UNKNOWN_TRICKS, Tally, with_the_rest
from ...wording import rules as house_rules
from ...wording.errors import explain
from ...wording.language import gettext as _
from ...wording.rules import rulings
from ..errors import status_of
from ..forms.matches import RulesForm
from ..host import db
from ..responses import local_path
from ..sessions import notify
from .shared import load_match, see_ledger

blueprint = Blueprint("house_rules", __name__, url_prefix="/matches/<match_id>")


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


@blueprint.get("/rules")
def show(match_id: str) -> str:
    match = load_match(match_id)
    return rules_page(match.rules, f"/matches/{match.id}", match)


@blueprint.get("/house-rules")
def form(match_id: str) -> ResponseReturnValue:
    """With a choice in the query, shows what it would change, and asks."""
    match = edits.require_table(load_match(match_id))
    if "hands" not in request.args:
        return render_template("house_rules.html", match=match, rules=match.rules)
    rules = match.rules
    try:
        rules = RulesForm.sent().rules(match.size)
        changed = edits.change_rules(match, rules)
    except JazzError as error:
        page = render_template("house_rules.html", match=match, rules=rules, problem=explain(error))
        return page, status_of(error)
    rescored = [
        (old, new)
        for old, new in zip(match.rows, changed.rows, strict=True)
        if (old.scores, old.points) != (new.scores, new.points)
    ]
    return render_template(
        "house_rules_change.html", match=match, changed=changed, rescored=rescored
    )


@blueprint.post("/one-more-round/<count:hands>")
def one_more_round(match_id: str, hands: int) -> ResponseReturnValue:
    matches.add_round(db(), match_id, hands)
    return see_ledger(match_id)


@blueprint.post("/house-rules")
def change(match_id: str) -> ResponseReturnValue:
    sent = RulesForm.sent()
    rules = sent.rules(load_match(match_id).size)
    matches.change_rules(db(), match_id, rules, sent.request_key(rules))
    if sent.text("next"):
        return redirect(local_path(sent.text("next")), 303)
    notify(_("The rules are now: %(rules)s", rules=house_rules.summary(rules)))
    return see_ledger(match_id)
