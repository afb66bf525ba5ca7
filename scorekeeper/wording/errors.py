"""Putting an error's code and facts into words."""

from collections.abc import Callable, Sequence
from typing import Any

from ..formats.text_files import FileRefusedError, Problem
from ..jazz.cards import TRICKS_IN_HAND, Card
from ..jazz.errors import JazzError
from . import money, sheet_notes
from .error_messages import CAUSES, MESSAGES
from .language import gettext as _
from .language import ngettext
from .words import card_label, card_name, listed, seat_names, signed, suit_name


def explain(
    error: JazzError,
    players: Sequence[str] | None = None,
    spell: Callable[[Card], str] = card_label,
) -> str:
    """`spell` is `str` for readers who write cards in notation."""
    if error.code == "wrong_sum":
        return _wrong_sum(**error.facts)
    if error.code == "not_three" and error.facts["field"] == "players":
        return _("players must be a list of three to five names, in seat order.")
    return _(MESSAGES[error.code], **_in_words(error.facts, seat_names(players), spell))


def explain_problem(problem: Problem) -> str:
    return f"{sheet_notes.place(problem.place)}: {explain(problem.error, problem.players, str)}"


def explain_refusal(error: FileRefusedError) -> list[str]:
    lines = list(map(explain_problem, error.problems))
    return lines + [_("The rest of the file was not checked.")] * error.is_cut_short


def _wrong_sum(total: int, expected: int, difference: int, cause: str | None) -> str:
    figures = {"total": total, "expected": expected, "off": abs(difference)}
    if difference < 0:
        how_far = _("That makes %(total)s, %(off)s short of %(expected)s.", **figures)
    else:
        how_far = _("That makes %(total)s, %(off)s over %(expected)s.", **figures)
    advice = _(CAUSES[cause]) if cause else _("Count again.")
    return f"{how_far} {advice}"


def _in_words(
    facts: dict[str, Any], names: Sequence[str], spell: Callable[[Card], str]
) -> dict[str, Any]:
    words = {"all_tricks": TRICKS_IN_HAND, **facts}
    if "seat" in facts:
        words["name"] = names[facts["seat"]]
    if "card" in facts:
        words["card"] = spell(facts["card"])
        words["card_name"] = card_name(facts["card"], spelt_out=True)
        words["suit"] = suit_name(facts.get("suit", facts["card"].suit))
    if "cards" in facts:
        words["cards"] = " ".join(map(spell, facts["cards"]))
    if "owed" in facts:
        words |= money.parts(facts["owed"])
    if "refusal" in facts:
        words["refusal"] = explain(facts["refusal"], spell=spell)
    if "scores" in facts:
        words["scores"] = ", ".join(map(signed, facts["scores"]))
    if "tricks" in facts:
        words["trick_count"] = trick_count(facts["tricks"])
    if "count" in facts:
        words["card_count"] = _card_count(facts["count"])
    if "counts" in facts:
        words["piles"] = listed(
            [
                _("%(name)s has %(cards)s", name=names[seat], cards=_card_count(count))
                for seat, count in facts["counts"].items()
            ]
        )
    return words


def trick_count(tricks: int) -> str:
    return ngettext("%(num)d trick", "%(num)d tricks", tricks)


def _card_count(cards: int) -> str:
    return ngettext("%(num)d card", "%(num)d cards", cards)
