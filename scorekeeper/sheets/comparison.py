"""A match in a sheet beside a stored match: what it adds, and where the two differ."""

from collections.abc import Mapping
from dataclasses import replace

from ..jazz.agreement import combined
from ..jazz.edits import change_rules
from ..jazz.entries import SEAT_0_LEADS, Entry, Plays, reseated
from ..jazz.errors import RuleError
from ..jazz.match import Match, Row
from ..jazz.names import name_key
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import SEATS, Lineup, Seating, former_seats
from ..sync import fields
from ..sync.hand_text import TAKEN_BACK, hand_from_text, hand_to_text
from ..sync.history import Difference, Resolution
from ..sync.matching import Copy
from ..sync.reading import read
from ..sync.versions import Log, Source, Version
from .reader import FileMatch


class Comparison:
    """The values are those of versions."""

    def __init__(
        self, found: FileMatch, stored: Copy, origins: Seating, new_names: Mapping[str, str]
    ) -> None:
        """`origins` are those that the file's players have in the stored match."""
        self._found, self._log, self.stored = found, stored.log, stored.match
        self._take_lineup(origins)
        self._order = former_seats(origins, self.stored.seating)
        self._rules = _rules_of(found.match, self.stored.rules)
        self.added: dict[str, str] = {}
        """Further hands, and hands that say more than the stored ones."""
        self.differences: list[Difference] = []
        self.outdated: list[Difference] = []
        """Where the file has a value that has since been corrected in the app. That one stays."""
        self._compare_heading(origins, new_names)
        for row in found.match.rows:
            self._compare_hand(row)

    @property
    def surplus(self) -> list[Difference]:
        """The stored hands after the file's last."""
        numbers = range(self._found.match.next_number, self.stored.next_number)
        return [self._difference(fields.hand_field(each), TAKEN_BACK) for each in numbers]

    @property
    def side_by_side(self) -> list[Difference]:
        """All that replacing the stored match would change."""
        added = [self._difference(*each) for each in self.added.items()]
        changes = self.differences + added + self.surplus
        return sorted(changes, key=lambda each: fields.HAND_NUMBERS.get(each.field, 0))

    def replaced(self, at: int) -> Log:
        """The stored match with the file's values, and no hand beyond the file's."""
        log = self._grown(at)
        for each in self.differences + self.surplus:
            log.write(each.field, each.offered, Source.DERIVED, at)
        if self.surplus and self._found.match.ended:
            log.write(fields.ENDED, "1", Source.DERIVED, at)
        if self.stored.deleted:
            log.write(fields.DELETED, "", Source.DERIVED, at)
        return log

    def merged(self, at: int) -> Log:
        """A value that differs replaces a sheet's. Beside one that a player typed, it is in
        dispute."""
        log = self._grown(at)
        began_in_app = any(map(_is_typed, self._log.of_field(fields.hand_field(1))[:1]))
        for field, stored, offered, _ in self.differences:
            is_typed = any(map(_is_typed, log.of_field(field)))
            is_typed |= began_in_app and field not in fields.HAND_NUMBERS
            if is_typed and not any(map(_is_typed, log.heads(field))):
                # A dispute shows the typed value, and these versions do not say that it is one.
                log.write(field, stored, Source.PLAYER, at)
            log.write(field, offered, Source.DERIVED, at, replacing=() if is_typed else None)
        return log

    def _take_lineup(self, origins: Seating) -> None:
        """If the file has newer word of who is at the table, the stored match takes that first."""
        own, stored = self._found.match, self.stored
        table = {origins[seat] for seat in own.present}
        newcomers = {
            o: name for o, name in zip(origins, own.players, strict=True) if o not in stored.seating
        }
        known = map(fields.lineup_from_text, (e.value for e in self._log.of_field(fields.SEATING)))
        is_known = any(table == set(seating) - left for seating, left in known)
        is_news = len(own.hands) > len(stored.hands) or (
            self._found.is_exported and len(own.hands) == len(stored.hands) and not is_known
        )
        if not (newcomers or (is_news and table != set(stored.seating) - stored.left)):
            return
        seating = (*origins, *(each for each in stored.seating if each not in origins))
        log = self._log = Log(self._log)
        for origin, name in newcomers.items():
            log.write(fields.name_field(origin), name, Source.DERIVED, 0)
        lineup = Lineup(seating, frozenset(seating) - table)
        log.write(fields.SEATING, fields.lineup_to_text(lineup), Source.DERIVED, 0)
        self.stored = read(stored.id, log).match

    def _grown(self, at: int) -> Log:
        log, own, stored = Log(self._log), self._found.match, self.stored
        for field, value in self.added.items():
            log.write(field, value, Source.DERIVED, at)
        if own.friendly and not log.of_field(fields.FRIENDLY):
            log.write(fields.FRIENDLY, "1", Source.DERIVED, at)
        # Only a file that has a status says whether play is over.
        if self._found.status and own.ended != stored.ended:
            is_longer = len(own.hands) > len(stored.hands) and self.added
            has_ended = own.ended and len(own.hands) == len(stored.hands)
            was_reopened = own.ended and log.of_field(fields.ENDED)
            if (is_longer or has_ended) and not was_reopened and len(own.hands) < own.rules.hands:
                log.write(fields.ENDED, "1" if own.ended else "", Source.DERIVED, at)
        return log

    def _compare_heading(self, origins: Seating, new_names: Mapping[str, str]) -> None:
        found, stored = self._found, fields.values_of(self.stored)
        offered = fields.values_of(
            replace(found.match, seating=origins, left=frozenset(), rules=self._rules)
        )
        names = map(fields.name_field, sorted(origins))
        stated = [fields.DATE] * found.has_date + [*names, fields.RULES]
        for field in stated + [fields.DEALER] * (found.has_dealer and not self.stored.hands):
            value, key = offered[field], name_key(offered[field])
            if fields.is_name(field):
                value = new_names.get(key, value)
            keys = {key, name_key(value)}
            if name_key(stored[field]) not in keys:
                is_old = any(name_key(each) in keys for each in self._earlier_values(field))
                self._note(field, value, is_old=is_old)

    def _compare_hand(self, row: Row) -> None:
        field, stored, entry = fields.hand_field(row.number), self.stored, self._entry(row)
        value = hand_to_text(entry, stored.seating, self._rules)
        earlier = [
            (old, _agreed(old, entry, rules))
            for old, rules in (
                hand_from_text(text, stored.seating) for text in self._earlier_values(field) if text
            )
        ]
        is_old = any(both for _, both in earlier)
        if not stored.has_hand(row.number):
            # A hand that was taken back stays so, unless the file has gone on from it.
            has_gone_on = not self._log.of_field(fields.hand_field(len(self._found.match.hands)))
            if is_old:
                self._note(field, value, is_old=not has_gone_on or self._found.is_exported)
            else:
                self.added[field] = value
            return
        saved = stored.row(row.number)
        as_dealt = (
            saved.entry if entry.dealer is None else replace(saved.entry, dealer=saved.dealer)
        )
        if not (both := _agreed(as_dealt, entry, stored.rules)):
            if entry.dealer is None:  # Mending the count does not change who dealt.
                entry = replace(entry, dealer=saved.entry.dealer)
            self._note(field, hand_to_text(entry, stored.seating, self._rules), is_old=is_old)
            return
        says_more = both != as_dealt and all(old != whole for old, whole in earlier)
        if says_more and row.number not in stored.disputes:
            self.added[field] = hand_to_text(both, stored.seating, stored.rules)

    def _entry(self, row: Row) -> Entry:
        """By the stored match's seats. It names its dealer only if that is not the one expected."""
        entry, dealer = reseated(row.entry, self._order), self._order.index(row.dealer)
        if isinstance(entry, Plays) or self.stored.size > len(SEATS):
            return entry
        number, stored = row.number, self.stored
        is_stated = number in (1, stored.next_number) or entry.dealer is not None
        if stored.has_hand(number) and stored.row(number).entry.dealer is not None:
            is_stated = True
        is_as_expected = number <= stored.next_number and dealer == stored.dealer_of(number)
        is_news = self._found.has_dealer and is_stated and not is_as_expected
        return replace(entry, dealer=dealer if is_news else None)

    def _earlier_values(self, field: str) -> list[str]:
        """Those that the file may still have, though they have been changed in the app. For a
        sheet that is since a sheet last set the field. An export may be of any age."""
        history, heads = self._log.of_field(field), self._log.heads(field)
        from_sheets = [at for at, each in enumerate(history) if not _is_typed(each)]
        if not self._found.is_exported:
            history = history[max(from_sheets, default=0) :]
        return [each.value for each in history if [each] != heads]

    def _note(self, field: str, value: str, *, is_old: bool) -> None:
        if is_old:
            self.outdated.append(self._difference(field, value)._replace(outcome=Resolution.STAYS))
        else:
            self.differences.append(self._difference(field, value))

    def _difference(self, field: str, offered: str) -> Difference:
        number = fields.HAND_NUMBERS.get(field)
        stored = (
            fields.hand_value(self.stored, number)
            if number
            else fields.values_of(self.stored)[field]
        )
        return Difference(field, stored, offered, Resolution.CHANGES)


def _is_typed(version: Version) -> bool:
    return version.source is not Source.DERIVED


def _rules_of(match: Match, stored: Rules) -> Rules:
    """A file that names no rules keeps the stored ones, if its hands fit them."""
    try:
        return change_rules(match, stored).rules if match.rules == JAZZ else match.rules
    except RuleError:
        return match.rules


def _agreed(saved: Entry, offered: Entry, rules: Rules) -> Entry | None:
    try:
        return combined(saved, offered, SEAT_0_LEADS, rules)
    except RuleError:  # They were counted by different rules.
        return None
