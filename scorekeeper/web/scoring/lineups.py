"""The Players screen: who takes a chair, joins or leaves, a mistyped name, and the seats' order."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...app.lineups import Arrival, LineupChange, change_players
from ...app.players import recent_players
from ...jazz.errors import JazzError, RuleError
from ...jazz.names import name_key
from ...wording.errors import explain
from ...wording.language import gettext as _
from ...wording.words import listed, seat_names
from ..errors import status_of
from ..forms import ParsedField, SeatedForm, SeatsField, optional, parse_seat
from ..host import db
from ..responses import redirect_to
from ..routes import load_match, redirect_to_ledger
from .matches import say_changed

MAX_NAMES_OFFERED = 30


class PlayersForm(SeatedForm):
    player = SeatsField(str)
    was_player = SeatsField(str)
    took_over = SeatsField(str)
    """`yes` or `no`, once the player has been asked about the name typed in that seat."""
    newcomer = ParsedField(str.strip)
    place = ParsedField(lambda text: text.partition(":")[::2])
    """`chair` or `after`, and a seat."""
    leaves = ParsedField(optional(parse_seat))
    moves_up = ParsedField(optional(parse_seat))

    @property
    def change(self) -> LineupChange:
        names, answers = enumerate(self.player.typed), enumerate(self.took_over.typed)
        return LineupChange(
            self.seating.value,
            typed={seat: name for seat, name in names if name != self.was_player.at(seat)},
            took_over={seat: answer == "yes" for seat, answer in answers if answer},
            arrival=self._arrival,
            leaves=self.leaves.value,
            moves_up=self.moves_up.value,
        )

    @property
    def _arrival(self) -> Arrival | None:
        name, (how, seat) = self.newcomer.value, self.place.value
        if bool(name) != bool(how):
            raise RuleError("place_needed" if name else "newcomer_needed")
        return Arrival(name, parse_seat(seat), how == "chair") if name else None


blueprint = Blueprint("lineups", __name__)


@blueprint.route("/matches/<match_id>/players", methods=["GET", "POST"])
def players(match_id: str) -> ResponseReturnValue:
    form, problem, status = PlayersForm.from_request(), "", 200
    if request.method == "POST":
        try:
            sent = form.validated().change
            written = change_players(db(), match_id, sent, form.request_key(sent))
            return _say_who_plays(match_id, written, stays=sent.moves_up is not None)
        except JazzError as error:
            match = load_match(match_id)
            if error.code == "name_or_newcomer":
                return render_template("match/new_name.html", match=match, form=form, **error.facts)
            if error.code == "seats_changed":
                form = PlayersForm(MultiDict())
            problem, status = explain(error, match.players), status_of(error)
    match = load_match(match_id)
    here = set(map(name_key, match.present_players))
    known = {
        name_key(name): name for name in (*match.players, *recent_players(db(), MAX_NAMES_OFFERED))
    }
    offered = [name for key, name in known.items() if key not in here]
    page = render_template(
        "match/players.html", match=match, form=form, offered=offered, problem=problem
    )
    return page, status


def _say_who_plays(match_id: str, written: list[str], *, stays: bool) -> ResponseReturnValue:
    """Putting five in order takes several taps, so that `stays` on the screen."""
    if stays:
        say_changed(match_id, _("The order is corrected, also for the hands played."), written)
        return redirect_to("lineups.players", match_id=match_id)
    names = seat_names(load_match(match_id).present_players)
    say_changed(match_id, _("At the table: %(names)s.", names=listed(list(names))), written)
    return redirect_to_ledger(match_id)
