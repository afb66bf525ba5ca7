"""Fields that coerce with our own readers, and keep the refusal that names the cause.

WTForms' IntegerField would take `1_0`, and its FieldList closes gaps, which would move a score
to another seat.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from wtforms import Field

from ...formats.notation import parse_optional_number
from ...jazz.errors import JazzError, MalformedError
from ...jazz.seats import MOST_PLAYERS, Seat

T = TypeVar("T")


class Parsed(Field, Generic[T]):
    """An absent field is read as an empty one."""

    if TYPE_CHECKING:

        def __new__(cls, parse: Callable[[str], T], **options: Any) -> "Parsed[T]": ...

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


class BySeat(Field, Generic[T]):
    """The inputs `name_0`, `name_1` and so on."""

    if TYPE_CHECKING:

        def __new__(cls, parse: Callable[[str], T], **options: Any) -> "BySeat[T]": ...

    def __init__(self, parse: Callable[[str], T], **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.parse = parse

    def at(self, seat: Seat) -> T:
        """Read only when asked for: a seat that is not in the hand may hold anything."""
        return self.parse(self.typed[seat])

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self.process_errors = ()
        self.typed = [
            (formdata or {}).get(f"{self.name}_{seat}", "") for seat in range(MOST_PLAYERS)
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


count = required(parse_optional_number)


def seat(text: str) -> Seat:
    if (number := count(text)) not in range(MOST_PLAYERS):
        raise MalformedError("bad_form")
    return number
