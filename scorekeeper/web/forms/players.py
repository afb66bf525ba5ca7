"""The forms about players, evenings and seasons."""

from ...formats.dates import parse_date
from ...jazz.errors import RuleError
from .base import Form
from .fields import Parsed, count
from .matches import RulesForm


def _season_name(text: str) -> str:
    if not text.strip():
        raise RuleError("season_unnamed")
    return text


class MergeForm(Form):
    name = Parsed(str)
    into = Parsed(str)


class SeasonForm(Form):
    season = Parsed(_season_name)
    replacing = Parsed(str)
    """The season whose dates are being changed."""
    first = Parsed(parse_date)
    last = Parsed(parse_date)


class RoundForm(RulesForm):
    newcomers = Parsed(lambda text: [line for line in text.splitlines() if line.strip()])
    started = Parsed(count)

    @property
    def names(self) -> list[str]:
        return [*self.typed_values.getlist("here"), *self.newcomers.value]
