"""The house rules that are in force, in words."""

from ..jazz.rules import JAZZ, LIMIT, SWISS, Rules
from .language import gettext as _
from .language import ngettext


def in_force(rules: Rules) -> list[str]:
    """Empty for plain Jazz."""
    words = []
    if rules.hands != JAZZ.hands:
        words.append(ngettext("%(num)d hand", "%(num)d hands", rules.hands))
    if rules.counting == SWISS:
        return [*words, _("Swiss counting")]
    return words + [describe(rule) for rule in rules.counting.differences]


def describe(rule: str) -> str:
    """A counting rule, as it is when it is on."""
    return {
        "hundred_loses": _("Exactly %(limit)s loses too", limit=LIMIT),
        "last_trick": _("The last trick counts %(points)s", points=SWISS.last_trick),
        "eights": _("With no trump, each eight counts %(points)s", points=SWISS.eights),
    }[rule]


def summary(rules: Rules) -> str:
    return " · ".join(in_force(rules)) or _("Plain Jazz")
