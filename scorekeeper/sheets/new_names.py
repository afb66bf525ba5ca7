"""New names in a sheet that may be a known player's, mistyped or spoilt."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from ..jazz.names import name_key
from .findings import Findings
from .reader import FileMatch
from .typos import TypoIndex

# A lost letter, and what UTF-8 looks like when it was read as Windows-1252.
_SPOILT = re.compile(r"\ufffd|[ÃÂ][^\x00-\x7f]|â€")
# Some programs write a question mark for a letter that they cannot save.
_MAY_BE_SPOILT = re.compile(r"\w\?|\?\w")


def respellings(
    new: list[FileMatch], known: Mapping[str, str], findings: Findings
) -> dict[str, str]:
    """By key, the names to be stored as another. `known` are the app's players."""
    _refuse_spoilt(new, known, findings)
    sheets = [each for each in new if not each.is_exported]
    seen = Counter(name_key(name) for each in sheets for name in each.match.players)
    firsts = {name_key(name): (name, each) for each in sheets[::-1] for name in each.match.players}
    tables = {frozenset(map(name_key, each.match.players)) for each in sheets}
    have_met = {frozenset(pair) for table in tables for pair in combinations(table, 2)}
    names, spellings, chosen = dict(known), TypoIndex(known), {}
    for key in (key for key, _ in seen.most_common() if key not in known):
        name, first = firsts[key]
        others = [
            each for each in spellings.near(key) if each in names and {key, each} not in have_met
        ]
        if others:
            other = names[others[0]]
            answer = findings.choose(
                first.places[0],
                "names",
                "name_like_known",
                guess="two-players",
                name=name,
                other=other,
            )
            if answer == "same-player":
                chosen[key] = other
                have_met |= {pair - {key} | {others[0]} for pair in have_met if key in pair}
                continue
        names[key] = name
        spellings.add(key)
    return chosen


def _refuse_spoilt(new: list[FileMatch], known: Mapping[str, str], findings: Findings) -> None:
    """Such a name would become a new player. The refusal is a question, since it may be meant."""
    for each in new:
        for name in (name for name in each.match.players if name_key(name) not in known):
            if _SPOILT.search(name) or (not each.is_exported and _MAY_BE_SPOILT.search(name)):
                findings.choose(each.places[0], "letters", "spoilt_name", once=True, name=name)
