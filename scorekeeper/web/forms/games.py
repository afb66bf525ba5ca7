"""The forms of playing on the screen."""

from ...formats.notation import parse_card, parse_cards, parse_optional_number
from ...play.bots import Level
from .base import Form
from .fields import BySeat, Parsed, count, one_of, optional
from .matches import RulesForm


class NewGameForm(RulesForm):
    player = BySeat(str)
    level = BySeat(optional(one_of(*Level)))
    length = Parsed(str)
    match = Parsed(str)

    @property
    def is_match(self) -> bool:
        """Whoever types a number of hands means a match."""
        return self.length.value == "match" or self.hands.value is not None


class MoveForm(Form):
    moment = Parsed(str)
    card = Parsed(parse_card)
    seat_shown = Parsed(parse_optional_number)


class BranchForm(Form):
    position = Parsed(count)
    card = Parsed(optional(parse_card))


class GuideForm(Form):
    plays = Parsed(parse_cards)
    card = Parsed(optional(parse_card))
