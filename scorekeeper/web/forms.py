"""What every form shares. A form parses what was typed into `jazz` values, and `jazz` checks them.

The fields use our own parsers, whose refusals name the cause. WTForms' IntegerField would take
`1_0`, and its FieldList closes gaps, which would move a score to another seat.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from flask import request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field

from ..formats.ids import id_from_content, new_id
from ..formats.notation import parse_lineup, parse_optional_number
from ..jazz.entries import Entry
from ..jazz.errors import ConflictError, JazzError, MalformedError, RuleError
from ..jazz.lineups import for_current_seats
from ..jazz.match import Match
from ..jazz.rules import JAZZ, SWISS, Rules, even_length
from ..jazz.seats import MAX_PLAYERS, SEATS, Seat
from .limits import MAX_KEY_LENGTH

T = TypeVar("T")


class ParsedField(Field, Generic[T]):
    """An absent field is read as an empty one."""

    if TYPE_CHECKING:

        def __new__(cls, parse: Callable[[str], T], **options: Any) -> "ParsedField[T]": ...

    def __init__(self, parse: Callable[[str], T], **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.parse = parse
        self.refusal: JazzError | None = None

    @property
    def value(self) -> T:
        if self.refusal:
            raise self.refusal
        coerced: T = self.data
        return coerced

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_errors = ()
        try:
            self.data = self.parse(formdata.get(self.name, "") if formdata else "")
        except JazzError as error:
            self.data, self.refusal, self.process_errors = None, error, (error.code,)


class SeatsField(Field, Generic[T]):
    """The inputs `name_0`, `name_1` and so on."""

    if TYPE_CHECKING:

        def __new__(cls, parse: Callable[[str], T], **options: Any) -> "SeatsField[T]": ...

    def __init__(self, parse: Callable[[str], T], **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.parse = parse

    def at(self, seat: Seat) -> T:
        """Read only when asked for: a seat that is not in the hand may hold anything."""
        return self.parse(self.typed[seat])

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_errors = ()
        self.typed = [
            (formdata or {}).get(f"{self.name}_{seat}", "") for seat in range(MAX_PLAYERS)
        ]
        self.data = self.typed


def required(parse: Callable[[str], T | None]) -> Callable[[str], T]:
    def parse_required(text: str) -> T:
        if (value := parse(text)) is None:
            raise MalformedError("bad_form")
        return value

    return parse_required


def optional(parse: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: parse(text) if text else None


def one_of(*choices: str) -> Callable[[str], str]:
    return required(lambda text: text if text in choices else None)


parse_count = required(parse_optional_number)


def parse_seat(text: str) -> Seat:
    if (number := parse_count(text)) not in range(MAX_PLAYERS):
        raise MalformedError("bad_form")
    return number


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked every post before it gets here.

    key = ParsedField(lambda text: text[:MAX_KEY_LENGTH])

    def __init__(self, values: MultiDict[str, Any]) -> None:
        super().__init__(formdata=values)  # type: ignore[no-untyped-call]
        self.raw_values = values

    @classmethod
    def from_request(cls) -> Self:
        """From the form body or the query. Left to itself, FlaskForm would also read JSON."""
        return cls(request.form if request.method == "POST" else request.args)

    def validated(self) -> Self:
        """Refuses with the cause of the first field that does not validate."""
        if not self.validate():  # type: ignore[no-untyped-call]
            raise next(field.refusal for field in self if field.errors)
        return self

    def text(self, name: str) -> str:
        """An input as it was typed, to show it again."""
        return str(self.raw_values.get(name, ""))

    def request_key(self, content: object) -> str | None:
        """The same for a double tap or a retry; not for a form that was changed and sent again."""
        return f"{request.path} {self.key.value} {content!r}" if self.key.value else None

    def new_id(self, content: object) -> str:
        """An id that a double tap repeats."""
        key = self.request_key(content)
        return id_from_content(key) if key else new_id()


class SeatedForm(Form):
    """A form whose values are by seat, as the players sat when it was drawn."""

    seating = ParsedField(parse_lineup)

    def players(self, match: Match) -> tuple[str, ...]:
        names = dict(zip(match.seating, match.players, strict=True))
        if not names.keys() >= set(self.seating.value.seating):
            raise ConflictError("seats_changed")
        return tuple(names[origin] for origin in self.seating.value.seating)

    def for_current_seats(self, match: Match, entry: Entry) -> Entry:
        seating = self.seating.value.seating
        if (last := max(entry.dealer or 0, *entry.seats)) >= len(seating):
            raise RuleError("no_such_seat", number=last + 1)
        return for_current_seats(match, entry, seating)


class RulesForm(Form):
    hands = ParsedField(parse_optional_number)
    swiss = ParsedField(bool)
    hundred_loses = ParsedField(bool)
    last_trick = ParsedField(bool)
    eights = ParsedField(bool)

    def rules(self, players: int = len(SEATS)) -> Rules:
        """With no length given, one in which everyone deals equally often."""
        chosen = {
            rule: value
            for rule, value in SWISS.differences.items()
            if self.swiss.value or self[rule].value
        }
        hands = even_length(players) if self.hands.value is None else self.hands.value
        return replace(JAZZ, hands=hands, **chosen)  # type: ignore[arg-type]
