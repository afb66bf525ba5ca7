"""Names, numbers and cards as they stand in a sentence, and the order of names."""

import datetime
import unicodedata
from collections.abc import Sequence
from typing import overload

from ..formats.notation import SUIT_SIGNS
from ..jazz.cards import Card, Suit
from ..jazz.match import Match
from ..jazz.names import name_key, without_accents
from ..jazz.seats import SEATS, Trio, trio
from .language import (
    current_language,
    format_date,
    gettext_noop,
    ngettext,
    pgettext,
    request_language,
)
from .language import gettext as _

_TEXT_NOT_EMOJI = "\ufe0e"


_SUIT_NAMES = {
    "S": gettext_noop("spades"),
    "H": gettext_noop("hearts"),
    "D": gettext_noop("diamonds"),
    "C": gettext_noop("clubs"),
}
_RANK_NAMES = {
    "A": gettext_noop("ace"),
    "K": gettext_noop("king"),
    "Q": gettext_noop("queen"),
    "J": gettext_noop("jack"),
    "10": gettext_noop("ten"),
    "9": gettext_noop("nine"),
    "8": gettext_noop("eight"),
    "7": gettext_noop("seven"),
    "6": gettext_noop("six"),
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def bidi_isolate(name: str) -> str:
    """Keeps a right-to-left name from turning the figures beside it."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\u2068{name}\u2069"
    return name


@overload
def seat_names(players: Trio[str] | None) -> Trio[str]: ...
@overload
def seat_names(players: Sequence[str]) -> tuple[str, ...]: ...
def seat_names(players: Sequence[str] | None) -> tuple[str, ...]:
    if players is None:
        return trio(_("Seat %(number)s", number=seat + 1) for seat in SEATS)
    return tuple(map(bidi_isolate, players))


def listed(words: list[str]) -> str:
    if len(words) < 2:
        return "".join(words)
    return _("%(first)s and %(last)s", first=", ".join(words[:-1]), last=words[-1])


def match_name(match: Match) -> str:
    return f"{long_date(match.date)}, {listed(list(seat_names(match.players)))}"


def suit_sign(suit: Suit) -> str:
    return SUIT_SIGNS[suit] + _TEXT_NOT_EMOJI


def suit_name(suit: Suit) -> str:
    return _(_SUIT_NAMES[suit])


def rank_letter(rank: str) -> str:
    if rank.isdigit():
        return rank
    letters = {
        "A": pgettext("card letter", "A"),
        "K": pgettext("card letter", "K"),
        "Q": pgettext("card letter", "Q"),
        "J": pgettext("card letter", "J"),
    }
    return letters[rank]


def card_label(card: Card) -> str:
    return suit_sign(card.suit) + rank_letter(card.rank)


def card_name(card: Card, *, spelt_out: bool = False) -> str:
    rank = _(_RANK_NAMES[card.rank]) if spelt_out or card.rank.isalpha() else card.rank
    return _("%(rank)s of %(suit)s", rank=rank, suit=suit_name(card.suit))


def long_date(date: datetime.date) -> str:
    if (language := request_language.get()) is None:
        return date.isoformat()
    return format_date(date, "d MMM y" if language == "en" else "medium")


def month(date: datetime.date) -> str:
    return format_date(date, "LLLL y").capitalize()


def weekday(date: datetime.date) -> str:
    """With the day of the month, for a list that is by month."""
    return format_date(date, pgettext("date pattern", "EEEE d")).capitalize()


def match_count(matches: int) -> str:
    return ngettext("%(num)d match", "%(num)d matches", matches)


def hand_count(hands: int) -> str:
    return ngettext("%(num)d hand", "%(num)d hands", hands)


# Norwegian ends its alphabet with æ, ø and å. Here they are the three characters after z.
_OWN_LETTERS = {
    "nb": {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "aa": "}", "ü": "y"},
}


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by. Accents only part names that are otherwise the same.

    The libraries that do this for every language are not pure Python, or lack Norwegian.
    """
    key = letters = name_key(name)
    for letter, place in _OWN_LETTERS.get(current_language(), {}).items():
        letters = letters.replace(letter, place)
    return without_accents(letters), key
