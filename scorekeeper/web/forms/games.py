"""The forms of playing on the screen."""

from ...bots import Level
from ...formats.notation import parse_card, parse_optional_number
from .base import Form
from .fields import BySeat, Parsed, count, one_of, optional


class NewGameForm(Form):
    player = BySeat(str)
    level = BySeat(optional(one_of(*Level)))
    length = Parsed(str)
    match = Parsed(str)


class MoveForm(Form):
    moment = Parsed(str)
    card = Parsed(parse_card)
    seat_shown = Parsed(parse_optional_number)


class BranchForm(Form):
    position = Parsed(count)
    card = Parsed(optional(parse_card))
