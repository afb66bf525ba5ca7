"""The match that a set of versions gives.

It rests on the set alone. Where live versions disagree, the one shown is chosen by what they say,
so that every copy shows the same.
"""

import datetime
from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from ..jazz.agreement import combined, detail
from ..jazz.entries import SEAT_0_LEADS, Entry, Scores, reseated, tally_of
from ..jazz.errors import RuleError
from ..jazz.match import Match, MatchKind, SavedHand
from ..jazz.names import told_apart
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import MAX_PLAYERS, Lineup, Origin, Seating
from . import fields
from .fields import HAND_NUMBERS, UNWRITTEN, hand_field, lineup_from_text, name_field
from .hand_text import (
    TAKEN_BACK,
    hand_from_text,
    hand_to_text,
    origins_of,
    rules_from_text,
    rules_to_text,
)
from .versions import Log, Source

# Every pair of entries is compared, so more different ones than this are simply in dispute.
_MAX_AGREEING = 20


class ResolvedMatch(NamedTuple):
    match: Match
    """Revisions belong to a database, and are all 0 here."""
    disputes: dict[str, list[str]]
    """For each field in dispute, the values that would settle it. The first is the one shown."""
    turn: str
    joined: str


def read(match_id: str, log: Log) -> ResolvedMatch:
    return _Reader(log).read(match_id)


def read_hand(match: Match, log: Log, number: int) -> tuple[Entry | None, bool]:
    """What `log` gives one hand, by the seats and rules of `match`, and whether in dispute."""
    reader, field = _Reader(log), hand_field(number)
    if not any(values := reader.values(field)):
        return None, False
    return reader.hand(number, values, match.seating, match.rules), field in reader.disputes


def under_rules(text: str, seating: Seating, rules: Rules) -> str:
    """A hand's value as it is, or its bare scores if `rules` refuse its count."""
    entry, own = hand_from_text(text, seating)
    return text if _fits(entry, rules) else hand_to_text(_bare(entry, own), seating, rules)


class _Reader:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._typed: dict[str, set[str]] = {}
        self.disputes: dict[str, list[str]] = {}

    def read(self, match_id: str) -> ResolvedMatch:
        kind, _ = self.values(fields.KIND)[0].split()
        offered = self._hand_values()
        seating, left = self._lineup(offered)
        rules = self._rules(offered, seating)
        entries = [
            self.hand(number, each, seating, rules) for number, each in enumerate(offered, 1)
        ]
        first_dealer = entries[0].dealer if entries else None
        if first_dealer is None:
            dealers = [each for each in self.values(fields.DEALER) if int(each) in seating]
            dealers.sort(key=lambda text: seating.index(int(text)))
            first_dealer = seating.index(int(self._shown(fields.DEALER, dealers))) if dealers else 0
        date = datetime.date.fromisoformat(self._shown(fields.DATE, self.values(fields.DATE)))
        players, is_deleted = self._players(seating), self._is_deleted()
        match = Match(
            match_id,
            date,
            players,
            first_dealer,
            MatchKind(kind),
            hands=tuple(SavedHand(entry, 0) for entry in entries),
            ended=all(self.values(fields.ENDED)) and len(entries) < rules.hands,
            seating=seating,
            left=left,
            friendly=any(self.values(fields.FRIENDLY)),
            deleted=is_deleted,
            rules=rules,
            disputes=frozenset(HAND_NUMBERS.get(field, field) for field in self.disputes),
        )
        turn, joined = (self.values(field)[0] for field in (fields.TURN, fields.JOINED))
        return ResolvedMatch(match, self.disputes, turn, joined)

    def values(self, field: str) -> list[str]:
        live = self._log.heads(field)
        if len(live) < 2:
            return [live[0].value if live else UNWRITTEN.get(field, TAKEN_BACK)]
        values = {version.value for version in live}
        return sorted(values, key=lambda value: (self._is_from_sheet(field, value), value))

    def _is_from_sheet(self, field: str, value: str) -> bool:
        """In a dispute, what a player entered in the app is shown before what a sheet says."""
        if field not in self._typed:
            live = self._log.heads(field)
            self._typed[field] = {each.value for each in live if each.source is not Source.DERIVED}
        return value not in self._typed[field]

    def _shown(self, field: str, values: list[str]) -> str:
        if len(values) > 1:
            self.disputes[field] = values
        return values[0]

    def _lineup(self, offered: list[list[str]]) -> Lineup:
        """Someone whom the seats that are shown lack, but a hand or a rival has, has left."""
        texts = self.values(fields.SEATING)
        name = cache(lambda origin: self.values(name_field(origin))[0])
        texts.sort(key=lambda text: list(map(name, lineup_from_text(text).seating)))
        shown = lineup_from_text(self._shown(fields.SEATING, texts))
        if len(shown.seating) == len(self._first_names):
            return shown
        hands = (self._entries(number, values) for number, values in enumerate(offered, 1))
        others = [origin for each in hands for text in sorted(each) for origin in origins_of(text)]
        others += [origin for text in texts for origin in lineup_from_text(text).seating]
        seating = list(shown.seating)
        for origin in dict.fromkeys(others):
            if origin not in seating and len(seating) < MAX_PLAYERS:
                seating.insert(self._old_place(origin, seating), origin)
        return Lineup(tuple(seating), shown.left | (set(seating) - set(shown.seating)))

    def _old_place(self, origin: Origin, seating: list[Origin]) -> int:
        """After the neighbour that this player had, so that a recorded hand keeps its order."""
        for text in sorted(each.value for each in self._log.of_field(fields.SEATING)):
            had = lineup_from_text(text).seating
            if origin in had and (neighbour := had[had.index(origin) - 1]) in seating:
                return seating.index(neighbour) + 1
        return len(seating)

    def _hand_values(self) -> list[list[str]]:
        """The live values of each hand, up to the last that has an entry."""
        last = max((HAND_NUMBERS.get(field, 0) for field in self._log.by_field), default=0)
        offered = [self.values(hand_field(number)) for number in range(1, last + 1)]
        while offered and offered[-1] == [TAKEN_BACK]:
            offered.pop()
        return offered

    def _rules(self, offered: list[list[str]], seating: Seating) -> Rules:
        """Rules that the hands contradict are in dispute with those that they were counted by."""
        chosen = [rules_from_text(text) for text in self.values(fields.RULES)]
        hands = [hand_from_text(text, seating) for values in offered for text in values if text]
        choices = {self._long_enough(each, len(offered)) for each in chosen}
        length = self._long_enough(chosen[0], len(offered)).hands
        countings = {each.counting for each in choices}
        for entry, own in hands:
            if own not in countings and not any(_fits(entry, rules) for rules in countings):
                choices.add(replace(own, hands=length))
                countings.add(own)
        if len(chosen) == 1 and choices == set(chosen):
            return chosen[0]
        misfits = {each: sum(not _fits(entry, each) for entry, _ in hands) for each in countings}
        texts = sorted(map(rules_to_text, choices))
        texts.sort(key=lambda text: self._is_from_sheet(fields.RULES, text))
        texts.sort(key=lambda text: misfits[rules_from_text(text).counting])
        self.disputes[fields.RULES] = texts
        return rules_from_text(texts[0])

    def _long_enough(self, rules: Rules, played: int) -> Rules:
        """If one copy shortened the match while another played on, use an earlier length."""
        if rules.hands >= played:
            return rules
        lengths = (each for each in self._lengths_had if each >= played)
        return replace(rules, hands=min(lengths, default=max(JAZZ.hands, played)))

    @cached_property
    def _lengths_had(self) -> set[int]:
        return {rules_from_text(each.value).hands for each in self._log.of_field(fields.RULES)}

    def hand(self, number: int, values: list[str], seating: Seating, rules: Rules) -> Entry:
        texts = self._entries(number, values)
        is_seated = len(seating) < MAX_PLAYERS or all(
            set(origins_of(e)) <= {*seating} for e in texts
        )
        if len(values) == 1 and values[0] and is_seated:
            entry, own = hand_from_text(values[0], seating)
            if own == rules or _fits(entry, rules):
                return entry
        field, counted = hand_field(number), [hand_from_text(text, seating) for text in texts]
        entries = [entry if _fits(entry, rules) else _bare(entry, own) for entry, own in counted]
        is_whole = is_seated and texts == values and entries == [entry for entry, _ in counted]
        typed = {
            e for e, t in zip(entries, texts, strict=True) if not self._is_from_sheet(field, t)
        }
        order = self._by_first_name(seating)
        entries.sort(key=lambda entry: (-detail(entry), repr(reseated(entry, order)), repr(entry)))
        if is_whole and (agreed := _all_combined(entries, rules)):
            return agreed
        entries.sort(key=lambda entry: entry not in typed)
        choices = list(dict.fromkeys(hand_to_text(entry, seating, rules) for entry in entries))
        self.disputes[field] = choices + [TAKEN_BACK] * (TAKEN_BACK in values)
        return entries[0]

    def _by_first_name(self, seating: Seating) -> Seating:
        """The seats in an order that no swap or rename changes, and that all copies agree on."""
        return tuple(sorted(range(len(seating)), key=lambda seat: self._first_names[seating[seat]]))

    @cached_property
    def _first_names(self) -> dict[Origin, str]:
        return {
            fields.origin_named(field): min(each.value for each in names if not each.parents)
            for field, names in self._log.by_field.items()
            if fields.is_name(field)
        }

    def _entries(self, number: int, values: list[str]) -> list[str]:
        """A ledger has no gaps, so a hand stands if one copy took it back and another went on."""
        return [text for text in values if text] or self._last_entered(hand_field(number))

    def _last_entered(self, field: str) -> list[str]:
        """The entries nearest behind the take-backs."""
        versions, seen = self._log.heads(field), set[str]()
        while versions and not any(version.value for version in versions):
            parents = {each for version in versions for each in version.parents} - seen
            seen |= parents
            versions = [self._log.by_id[each] for each in parents]
        return sorted({version.value for version in versions if version.value})

    def _players(self, seating: Seating) -> tuple[str, ...]:
        """Two copies may each have given a different player the same name."""
        names = {
            field: self._shown(field, self.values(field)) for field in map(name_field, seating)
        }
        players = told_apart(list(names.values()))
        for field, name in zip(names, players, strict=True):
            if name != names[field]:
                self.disputes[field] = [name, *self.disputes.get(field, [])[1:]]
        return players

    def _is_deleted(self) -> bool:
        """Bringing a match back beats deleting it."""
        values = self.values(fields.DELETED)
        if not all(values):
            return False
        if max(map(int, values)) < (entries := fields.entries_in(self._log)):
            self.disputes[fields.DELETED] = [str(entries), ""]
        return True


def _fits(entry: Entry, rules: Rules) -> bool:
    try:
        tally_of(entry, SEAT_0_LEADS, rules)
    except RuleError:
        return False
    return True


def _bare(entry: Entry, own: Rules) -> Scores:
    """A hand counted by other rules keeps the scores that its table was shown."""
    scores = tally_of(entry, SEAT_0_LEADS, own).verdict.scores
    return Scores(scores, dealer=entry.dealer, seats=entry.seats, revoked=entry.revoked)


def _all_combined(entries: list[Entry], rules: Rules) -> Entry | None:
    """Agreement is not transitive, so every pair is asked."""
    if len(entries) > _MAX_AGREEING:
        return None
    if not all(combined(a, b, SEAT_0_LEADS, rules) for a, b in combinations(entries, 2)):
        return None
    agreed: Entry | None = entries[0]
    for entry in entries[1:]:
        agreed = agreed and combined(agreed, entry, SEAT_0_LEADS, rules)
    return agreed
