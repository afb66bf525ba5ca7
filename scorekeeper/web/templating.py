"""What templates may call."""

import datetime
import re
import secrets
from collections.abc import Hashable, Sequence
from functools import lru_cache

from flask import Flask, current_app
from markupsafe import Markup, escape

from ..app.evenings import tonight
from ..app.matches import may_be_friendly
from ..club.ratings import FEW_MATCHES
from ..formats.amounts import format_amount
from ..formats.notation import format_cards
from ..jazz import cards, rules, seats
from ..jazz.errors import RuleError
from ..store import group, matches, players
from ..sync.fields import lineup_to_text
from ..wording import changes, errors, money, results, verdicts, words
from ..wording import rules as house_rules
from ..wording.language import LANGUAGES, current_language, format_decimal
from ..wording.words import alphabetical
from .host import db, host
from .responses import local_path
from .sessions import csrf_token

_RED_CARD = re.compile("[♥♦]\ufe0e\\w*")


def decimal(number: float, places: int = 1) -> str:
    rounded = round(number, places)
    digits = format_decimal(abs(rounded), "0." + "0" * places)
    return ("+" if rounded > 0 else "−") + digits if rounded else digits


def clock(at: int) -> str:
    moment = datetime.datetime.fromtimestamp(at)
    return f"{words.long_date(moment.date())}, {moment:%H:%M}"


def colours(names: Sequence[str]) -> list[str]:
    """The class of each seat: the player's own colour, as far as the table allows."""
    return [f"colour-{colour}" for colour in players.table_colours(db(), names)]


def own_colours(names: Sequence[str]) -> list[str]:
    return [f"colour-{colour}" for colour in players.own_colours(db(), names)]


def red_suits(sentence: str) -> Markup:
    return Markup(_RED_CARD.sub(r'<span class="suit-H">\g<0></span>', str(escape(sentence))))


def initials(names: Sequence[str]) -> list[str]:
    """A mark for each seat that does not rest on colour: initials if they differ, else numbers."""
    letters = [next(filter(str.isalnum, name), "?").upper() for name in names]
    return (
        letters
        if len(set(letters)) == len(letters)
        else [str(seat + 1) for seat in range(len(names))]
    )


def cached_partial(template: str, **values: Hashable) -> Markup:
    """A part that depends on nothing but these values and the language. It is drawn once."""
    return _drawn(template, current_language(), tuple(values.items()))


@lru_cache(maxsize=256)
def _drawn(template: str, _language: str, values: tuple[tuple[str, Hashable], ...]) -> Markup:
    return Markup(current_app.jinja_env.get_template(template).render(dict(values)))


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        signed=words.signed,
        decimal=decimal,
        long_date=words.long_date,
        month=words.month,
        weekday=words.weekday,
        exact=format_amount,
        clock=clock,
        match_name=words.match_name,
        bidi_isolate=words.bidi_isolate,
        card_label=words.card_label,
        card_name=words.card_name,
        rank_letter=words.rank_letter,
        suit_sign=words.suit_sign,
        suit_name=words.suit_name,
        trick_count=errors.trick_count,
        hand_count=words.hand_count,
        match_count=words.match_count,
        notation=format_cards,
        lineup=lineup_to_text,
        initials=initials,
        by_name=lambda people: sorted(people, key=lambda each: alphabetical(each.name)),
        alphabetical=lambda names: sorted(names, key=alphabetical),
        local_path=local_path,
        red_suits=red_suits,
    )
    environment.globals.update(
        cached_partial=cached_partial,
        refusal=lambda code, names=None, **facts: errors.explain(RuleError(code, **facts), names),
        verdicts=verdicts,
        seat_names=words.seat_names,
        left_of=seats.left_of,
        picked=seats.picked,
        spread=seats.spread,
        first_to_lead=seats.first_to_lead,
        MAX_PLAYERS=seats.MAX_PLAYERS,
        cards=cards,
        SEATS=seats.SEATS,
        JAZZ=rules.JAZZ,
        SWISS=rules.SWISS,
        LIMIT=rules.LIMIT,
        even_length=rules.even_length,
        house_rules=house_rules,
        changes=changes,
        listed=words.listed,
        colours=colours,
        own_colours=own_colours,
        results=results,
        money=money,
        has_digital=lambda: matches.has_digital(db()),
        relay=lambda: host().relay,
        in_group=lambda: bool(group.keys(db())),
        may_miss_matches=lambda: group.may_miss_matches(db()),
        is_groups=lambda match: group.holds(db(), match.id),
        is_watched=lambda match=None: group.is_watched(db(), match and match.id),
        tonight=lambda: tonight(db()),
        FEW_MATCHES=FEW_MATCHES,
        may_be_friendly=lambda: may_be_friendly(db()),
        LANGUAGES=LANGUAGES,
        language=current_language,
        form_token=csrf_token,
        request_key=lambda: secrets.token_urlsafe(12),
    )
