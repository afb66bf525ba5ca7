"""The forms that need no more than their fields."""

from dataclasses import replace

from flask_wtf.file import FileField

from ...formats.json_input import entry_from_json, parse_object
from ...jazz.edits import for_current_seats
from ...jazz.entries import Entry
from ...jazz.match import Match
from .base import Form, SeatedForm, text_field


class JoinForm(Form):
    code = text_field()
    next = text_field()


class PlayersForm(SeatedForm):
    player_0 = text_field()
    player_1 = text_field()
    player_2 = text_field()


class NewMatchForm(PlayersForm):
    dealer = text_field()


class NewGameForm(PlayersForm):
    level_0 = text_field()
    level_1 = text_field()
    level_2 = text_field()
    length = text_field()
    match = text_field()


class MatchOptionsForm(PlayersForm):
    date = text_field()
    was_date = text_field()
    was_player_0 = text_field()
    was_player_1 = text_field()
    was_player_2 = text_field()
    staying = text_field()
    hand = text_field()
    dealer = text_field()


class OfferForm(SeatedForm):
    """An entry that is offered in place of the saved one."""

    entry = text_field()
    dealer = text_field()
    replaces = text_field()
    why = text_field()

    def offered(self, match: Match) -> Entry:
        dealer = self.seat("dealer") if self.text("dealer") else None
        entry = replace(entry_from_json(parse_object(self.text("entry"))), dealer=dealer)
        return for_current_seats(match, entry, self.seats)


class MoveForm(Form):
    moment = text_field()
    card = text_field()
    seat_shown = text_field()


class BranchForm(Form):
    position = text_field()
    card = text_field()


class MergeForm(Form):
    name = text_field()
    into = text_field()


class UploadForm(Form):
    file = FileField()
    upload = text_field()
