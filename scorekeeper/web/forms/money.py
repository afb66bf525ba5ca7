"""The forms that take an amount."""

from decimal import Decimal

from ...club.accounts import Debt, Money
from ...formats.amounts import parse_amount, parse_unit, readings
from ...formats.dates import parse_date
from ...formats.notation import excerpt, parse_optional_number
from ...jazz.errors import JazzError, RuleError
from ...wording.language import thousands_sign
from .base import Form
from .fields import Parsed, optional


class MoneyForm(Form):
    typed_in = "amount"
    unit = Parsed(parse_unit)
    exactly = Parsed(optional(parse_amount))
    """From a button: an answer to which amount was meant, or the whole of a debt."""

    @property
    def money(self) -> Money:
        text, exactly = self.text(self.typed_in), self.exactly.value
        found = self._readings if text.strip() else [exactly or Decimal(0)]
        if exactly not in found and len(found) > 1:
            raise RuleError("amount_ambiguous", text=excerpt(text))
        return Money(exactly if exactly in found and exactly else found[0], self.unit.value)

    @property
    def doubts(self) -> list[Decimal]:
        """The amounts to choose between, if what was typed can be read in two ways."""
        try:
            found = self._readings
        except JazzError:
            return []
        return found if len(found) > 1 else []

    @property
    def _readings(self) -> list[Decimal]:
        return readings(self.text(self.typed_in), thousands_sign(), self.unit.value)


class StakeForm(MoneyForm):
    typed_in = "stake"
    first = Parsed(optional(parse_date))
    reprice = Parsed(bool)


class PaymentForm(MoneyForm):
    payer = Parsed(str)
    receiver = Parsed(str)
    seen = Parsed(parse_optional_number)
    confirmed = Parsed(optional(parse_amount))
    """An amount that the player has said was paid, though it is more than the debt."""

    @property
    def debt(self) -> Debt:
        return Debt(self.payer.value, self.receiver.value, self.money)
