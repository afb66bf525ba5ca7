"""The one line under the live camera. It is shorter than a refusal, since it keeps changing."""

from collections.abc import Sequence

from ..jazz.errors import RuleError
from .errors import explain
from .language import gettext as _
from .language import gettext_noop
from .words import seat_names

_WANTED = {
    "picture_dark": gettext_noop("More light, please."),
    "picture_blurred": gettext_noop("Hold still."),
    "no_cards_seen": gettext_noop("Hold the phone over the piles."),
    "many_in_doubt": gettext_noop("Come closer."),
    "too_few_seen": gettext_noop("Come closer, or spread the cards more."),
    "next_picture_needed": gettext_noop("Get all the piles in view."),
    "piles_too_close": gettext_noop("Move the piles apart, or take the picture as it is."),
    "pile_not_whole_tricks": gettext_noop("A card is hidden, or in the wrong pile."),
}


def wanted(error: RuleError | None, names: Sequence[str]) -> str:
    if error is None:
        return _("Hold still.")
    if error.code == "card_hidden" and "seat" in error.facts:
        return _(
            "A card is hidden in the pile of %(name)s.", name=seat_names(names)[error.facts["seat"]]
        )
    if error.code == "same_piles_again":
        return _("These are the piles of hand %(number)s.", **error.facts)
    return _(_WANTED[error.code]) if error.code in _WANTED else explain(error, names)
