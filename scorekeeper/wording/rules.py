"""The house rules in force, and the rulings. docs/rules.md is checked against the rulings."""

from ..jazz.cards import NO_TRUMP, TRUMP_POINTS, pack_points
from ..jazz.rules import JAZZ, LIMIT, SWISS, Rules
from ..jazz.seats import SEATS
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


def rulings(rules: Rules = JAZZ) -> list[str]:
    """Those that hold under `rules`."""
    without_trump = pack_points(NO_TRUMP, rules)
    third, left_over = divmod(without_trump, len(SEATS))
    all_equal = _(
        "If all three have %(points)s points it is D, and everyone scores 0.", points=third
    )
    return [
        _("B means no tricks at all."),
        _(
            "The card that sets trump is a trump in its own trick. The third player may overtrump"
            " it, if also unable to follow."
        ),
        _("If two fail to follow in that trick, the first of them sets trump."),
        _(
            "The trump jack and nine count %(jack)s and %(nine)s even if they were taken before"
            " trump was set.",
            jack=TRUMP_POINTS["J"],
            nine=TRUMP_POINTS["9"],
        ),
        _(
            "If everyone follows suit in every trick there is no trump, and the hand holds"
            " %(points)s points.",
            points=without_trump,
        ),
        _(
            "A trick worth 0 points is still a trick: B does not apply, and %(points)s points need"
            " not be A.",
            points=pack_points(None, rules),
        ),
        _("E applies also when someone has a trick but 0 points."),
        *([] if rules.hundred_loses else [_("Exactly %(limit)s is safe from C.", limit=LIMIT)]),
        *([] if left_over else [all_equal]),
        _("Equal totals after the last hand share the win."),
        _(
            "A match can be ended early. The highest total then wins,"
            " marked with the number of hands."
        ),
        _(
            "A revoke has no penalty: deal again, or score the piles as taken,"
            " with trump as played."
        ),
        _("If the wrong player dealt, the hand stands, and the deal goes on from their left."),
        _(
            "With four or five at the table, the three who follow the dealer play. Whoever sits out"
            " scores 0."
        ),
    ]
