"""What every form shares."""

from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import StringField

from ...formats.ids import id_from_content, new_id
from ...formats.notation import parse_optional_number, parse_seating
from ...jazz.errors import ConflictError, MalformedError
from ...jazz.match import Match
from ...jazz.seats import SEATS, Seat, Trio, trio
from ..limits import MAX_KEY_LENGTH


def text_field() -> Any:
    """Numbers are text here too: WTForms' own would take `1_0`, and refuse 0 as missing."""
    return StringField(default="", filters=[lambda text: text or ""])


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked every post before it gets here.

    key = text_field()

    @classmethod
    def sent(cls) -> Self:
        """From the form body or the query. Left to itself, FlaskForm would also read JSON."""
        return cls.of(request.form if request.method == "POST" else request.args)

    @classmethod
    def of(cls, values: MultiDict[str, Any]) -> Self:
        return cls(formdata=values)

    def text(self, name: str) -> str:
        return str(self[name].data)

    def by_seat(self, name: str) -> Trio[str]:
        return trio(self.text(f"{name}_{seat}") for seat in SEATS)

    def optional_count(self, name: str) -> int | None:
        return parse_optional_number(self.text(name))

    def count(self, name: str) -> int:
        if (count := self.optional_count(name)) is None:
            raise MalformedError("bad_form")
        return count

    def seat(self, name: str) -> Seat:
        if (seat := self.count(name)) not in SEATS:
            raise MalformedError("bad_form")
        return seat

    def request_key(self, content: object) -> str | None:
        """The same for a double tap or a retry; not for a form that was changed and sent again."""
        key = self.text("key")[:MAX_KEY_LENGTH]
        return f"{request.path} {key} {content!r}" if key else None

    def new_id(self, content: object) -> str:
        """An id that a double tap repeats."""
        key = self.request_key(content)
        return id_from_content(key) if key else new_id()


class SeatedForm(Form):
    """A form whose values are by seat, as the players sat when it was drawn."""

    seating = text_field()

    @property
    def seats(self) -> Trio[Seat]:
        return parse_seating(self.text("seating"))

    def players(self, match: Match) -> Trio[str]:
        return trio(match.players[match.seating.index(origin)] for origin in self.seats)

    def with_same_seats(self, match: Match) -> Match:
        if self.seats != match.seating:
            raise ConflictError("seats_changed")
        return match
