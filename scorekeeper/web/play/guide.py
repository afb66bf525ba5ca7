"""The guided hand. Its address holds the cards played, so a reload loses nothing."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...formats.notation import format_cards, parse_card, parse_cards
from ...jazz.cards import Card
from ...jazz.errors import RuleError
from ...jazz.hand import Hand
from ...jazz.seats import Trio
from ...play import bots, guide
from ...wording import play
from ...wording import play as lessons
from ...wording.errors import explain
from ...wording.language import gettext as _
from ..errors import status_of
from ..felt import felt
from ..forms import Form, ParsedField, optional
from ..host import host
from ..responses import is_from_script


class GuideForm(Form):
    plays = ParsedField(parse_cards)
    card = ParsedField(optional(parse_card))


blueprint = Blueprint("guide", __name__, url_prefix="/learn")


@blueprint.get("")
def show() -> str:
    return _render(_hand())


@blueprint.post("")
def step() -> ResponseReturnValue:
    hand = _hand()
    try:
        hand = guide.step(hand, GuideForm.from_request().card.value)
    except RuleError as error:
        return _render(hand, explain(error, _names())), status_of(error)
    return _render(hand) if is_from_script() else redirect(_address(hand), 303)


@blueprint.post("/hint")
def hint() -> str:
    hand = _hand()
    if hand.table.turn != guide.LEARNER or guide.card_wanted(hand):
        return _render(hand)
    advice = host().think(bots.advise, hand.view)
    return _render(hand, play.advice(advice, _names()), advice.card)


def _hand() -> Hand:
    return guide.hand_after(GuideForm.from_request().plays.value)


def _names() -> Trio[str]:
    return _("South"), _("West"), _("East")


def _address(hand: Hand) -> str:
    return url_for("guide.show", plays=format_cards(hand.table.plays) or None)


def _render(hand: Hand, message: str = "", hinted: Card | None = None) -> str:
    names, lesson = _names(), guide.lesson_at(hand)
    return render_template(
        "play/guide_board.html" if is_from_script() else "play/guide.html",
        hand=hand,
        names=names,
        felt=felt(hand, names, guide.LEARNER, [guide.LEARNER]),
        address=_address(hand),
        may_play=hand.table.turn == guide.LEARNER and not hand.table.is_over,
        is_steered=guide.card_wanted(hand) is not None,
        lesson=lesson and lessons.lesson(lesson, hand, names),
        message=message,
        hinted=hinted or guide.card_wanted(hand),
    )
