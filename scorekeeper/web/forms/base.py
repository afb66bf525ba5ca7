"""What every form shares."""

from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict

from ...formats.ids import id_from_content, new_id
from ...formats.notation import parse_seating
from ...jazz.edits import for_current_seats, require_seat
from ...jazz.entries import Entry
from ...jazz.errors import MalformedError
from ...jazz.match import Match
from ...jazz.seats import Seating
from ..limits import MAX_KEY_LENGTH
from .fields import Parsed


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked every post before it gets here.

    key = Parsed(lambda text: text[:MAX_KEY_LENGTH])

    def __init__(self, values: MultiDict[str, Any]) -> None:
        super().__init__(formdata=values)  # type: ignore[no-untyped-call]
        self.typed_values = values

    @classmethod
    def sent(cls) -> Self:
        """From the form body or the query. Left to itself, FlaskForm would also read JSON."""
        return cls(request.form if request.method == "POST" else request.args)

    def checked(self) -> Self:
        """Refuses with the cause of the first field that does not validate."""
        if not self.validate():  # type: ignore[no-untyped-call]
            raise next(field.refusal for field in self if field.errors)
        return self

    def text(self, name: str) -> str:
        """An input as it was typed, to show it again."""
        return str(self.typed_values.get(name, ""))

    def request_key(self, content: object) -> str | None:
        """The same for a double tap or a retry; not for a form that was changed and sent again."""
        return f"{request.path} {self.key.value} {content!r}" if self.key.value else None

    def new_id(self, content: object) -> str:
        """An id that a double tap repeats."""
        key = self.request_key(content)
        return id_from_content(key) if key else new_id()


class SeatedForm(Form):
    """A form whose values are by seat, as the players sat when it was drawn."""

    seating = Parsed(parse_seating)

    def players(self, match: Match) -> tuple[str, ...]:
        return tuple(
            match.players[match.seating.index(origin)] for origin in self.seating_in(match)
        )

    def seating_in(self, match: Match) -> Seating:
        if len(self.seating.value) != match.size:
            raise MalformedError("bad_form")
        return self.seating.value

    def for_current_seats(self, match: Match, entry: Entry) -> Entry:
        require_seat(match, max(entry.dealer or 0, *entry.seats))
        return for_current_seats(match, entry, self.seating_in(match))
