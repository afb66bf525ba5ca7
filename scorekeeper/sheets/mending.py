"""The versions that a match in a sheet adds to the stored match that it is.

A sheet does not say what it has seen, so a value that a field has had before is passed over. A new
value replaces what an earlier sheet brought. Beside what a player typed, it becomes a dispute.
"""

from collections.abc import Mapping
from dataclasses import replace

from ..formats.ids import was_made_about
from ..jazz.agreement import combined
from ..jazz.entries import SEAT_0_LEADS, Entry, Plays, reseated
from ..jazz.errors import RuleError
from ..jazz.match import Match, Status
from ..jazz.names import name_key
from ..jazz.rules import JAZZ, Rules
from ..jazz.seats import SEATS, Seating
from ..sync import fields
from ..sync.differences import Difference, Outcome
from ..sync.hand_text import TAKEN_BACK, hand_from_text, hand_to_text
from ..sync.matching import EQUAL_POINTS, Copy, compare
from ..sync.versions import Log, Source, Version
from .reader import FileMatch


def is_typed(version: Version, stored_id: str, offer: FileMatch) -> bool:
    """Release 1.0 did not note it. There the id tells: a sheet's is made from its content."""
    if version.source is Source.MIGRATED and not version.parents:
        own_ids = () if offer.is_exported else (offer.match.id, *offer.former_ids)
        return stored_id not in own_ids and was_made_about(stored_id, version.at)
    return version.source is not Source.DERIVED


class Mending:
    def __init__(
        self, offer: FileMatch, stored: Match, log: Log, origins: Seating, at: int
    ) -> None:
        """The versions are added to `log`. `origins` are those of the file's players in it."""
        self._offer, self._stored, self._log, self._at = offer, stored, log, at
        self._order = tuple(map(origins.index, stored.seating))
        self._values = fields.values_of(replace(offer.match, seating=origins))
        # Release 1.0 kept no history of a name, a date or a reopening.
        self._has_lost_history = any(each.source is Source.MIGRATED for each in log)
        self._began_in_app = all(map(self._is_typed, log.of_field(fields.hand_field(1))[:1]))
        self._written: set[str] = set()
        self.kept: list[Difference] = []
        """Where the sheet has an old value, and the stored one stays."""

    def mend(self, new_names: Mapping[str, str], following: Match | None) -> None:
        """`following` is the next match in the file."""
        self._mend_heading(new_names)
        due = self._stored.dealer_of(self._stored.next_number)
        for row in self._offer.match.rows:
            entry, dealer = reseated(row.entry, self._order), self._order.index(row.dealer)
            if self._stored.has_hand(row.number):
                self._mend_hand(row.number, self._as_dealt(row.number, entry, dealer))
                continue
            if self._offer.has_dealer and dealer != due:
                entry = replace(entry, dealer=dealer)
            due = self._stored.left_of(due if entry.dealer is None else entry.dealer)
            self._mend_hand(row.number, entry)
        self._mend_ending(has_shrunk=self._drop_removed_hands(following))

    def _mend_heading(self, new_names: Mapping[str, str]) -> None:
        offer, stored = self._offer, self._stored
        # An id from a sheet is made of its names and date, so with that id they are not new.
        is_old = offer.match.id == stored.id and (self._has_lost_history or not offer.is_exported)
        if offer.has_date:
            self._mend_value(fields.DATE, is_old=is_old)
        for field in fields.NAMES[: stored.size]:
            written = name_key(self._values[field])
            name = self._values[field] = new_names.get(written, self._values[field])
            if name_key(self._shown(field)) in (name_key(name), written):
                self._give_way(field)
            else:
                history = {name_key(version.value) for version in self._log.of_field(field)}
                self._mend_value(field, is_old=is_old or written in history)
        if offer.has_dealer and not stored.hands:
            self._mend_value(fields.DEALER)
        if offer.match.rules != JAZZ:
            self._mend_value(fields.RULES)

    def _mend_value(self, field: str, *, is_old: bool = False) -> None:
        value, shown = self._values[field], self._shown(field)
        if value == shown:
            self._give_way(field)
            return
        if is_old or any(version.value == value for version in self._log.of_field(field)):
            self._keep(field, value)
            return
        if self._began_in_app and not self._typed(field):
            # The versions that begin a match do not say that a player typed them. This one does.
            self._log.write(field, shown, Source.PLAYER, self._at)
        self._write(field, value)

    def _as_dealt(self, number: int, entry: Entry, dealer: int) -> Entry:
        """The entry, stating its dealer only if that is to replace the stored hand's."""
        saved = self._stored.row(number)
        if isinstance(entry, Plays) or self._stored.size > len(SEATS):
            return entry
        is_stated = number == 1 or entry.dealer is not None or saved.entry.dealer is not None
        differs = self._offer.has_dealer and is_stated and dealer != saved.dealer
        is_new = differs and not self._typed(fields.hand_field(number))
        return replace(entry, dealer=dealer if is_new else None)

    def _mend_hand(self, number: int, entry: Entry) -> None:
        field, stored = fields.hand_field(number), self._stored
        rules = stored.rules if self._offer.match.rules == JAZZ else self._offer.match.rules
        rules = rules if _agreed(entry, entry, rules) else self._offer.match.rules
        value = hand_to_text(entry, stored.seating, rules)
        if value == self._shown(field):
            self._give_way(field)
            return
        history = (version.value for version in self._log.of_field(field))
        past = [hand_from_text(text, stored.seating) for text in history if text]
        agreed = [(old, _agreed(old, entry, own)) for old, own in past]
        saved = stored.hands[number - 1].entry if stored.has_hand(number) else None
        if saved and (whole := _agreed(saved, entry, stored.rules)):
            says_more = whole != saved and all(old != both for old, both in agreed)
            if number in stored.disputes:
                self._give_way(field)
            elif says_more:
                self._write(field, hand_to_text(whole, stored.seating, stored.rules))
        elif any(both for _, both in agreed):
            self._keep(field, value)
        else:
            if saved and entry.dealer is None:
                value = hand_to_text(replace(entry, dealer=saved.dealer), stored.seating, rules)
            self._write(field, value)

    def _drop_removed_hands(self, following: Match | None) -> bool:
        """A shorter sheet may just be older. It was mended if a row has gone from its middle, or
        if the hands that it lacks now begin its next match."""
        stored, own = self._stored, self._offer.match
        surplus = list(map(fields.hand_field, range(own.next_number, stored.next_number)))
        if self._offer.is_exported or not (own.hands and surplus) or any(map(self._typed, surplus)):
            return False
        is_mended = not self._written.isdisjoint(fields.HAND_NUMBERS)
        has_moved_up = is_mended and _evidence(stored, len(stored.hands), own, len(own.hands)) > 0
        goes_on = following and _evidence(stored, own.next_number, following, 1) >= EQUAL_POINTS / 2
        for field in surplus if has_moved_up or goes_on else ():
            self._write(field, TAKEN_BACK)
        return surplus[0] in self._written

    def _mend_ending(self, *, has_shrunk: bool) -> None:
        offer, stored, history = self._offer, self._stored, self._log.of_field(fields.ENDED)
        length = len(offer.match.hands)
        has_grown = length > len(stored.hands) and fields.hand_field(length) in self._written
        if has_grown and offer.status is None:  # Such a sheet does not say that play is over.
            ended = stored.ended and length < stored.rules.hands
        elif has_grown or has_shrunk:
            ended = offer.match.ended
        else:
            is_new = not history and not self._has_lost_history and length == len(stored.hands)
            ended = stored.ended or (is_new and offer.status is Status.ENDED and offer.match.ended)
        is_reopened = any(each.source is not Source.DERIVED and not each.value for each in history)
        is_moot = not ended and length >= stored.rules.hands
        if ended != stored.ended and not is_moot and not (ended and is_reopened):
            self._log.write(fields.ENDED, "1" if ended else "", Source.DERIVED, self._at)

    def _is_typed(self, version: Version) -> bool:
        return is_typed(version, self._stored.id, self._offer)

    def _typed(self, field: str) -> set[str]:
        """The ids of what players typed, and of the versions that have built on that."""
        typed: set[str] = set()
        for version in self._log.of_field(field):
            if self._is_typed(version) or not typed.isdisjoint(version.parents):
                typed.add(version.id)
        return typed

    def _shown(self, field: str) -> str:
        if field in fields.HAND_NUMBERS:
            return fields.hand_value(self._stored, fields.HAND_NUMBERS[field])
        return fields.values_of(self._stored)[field]

    def _give_way(self, field: str) -> None:
        """The sheet now agrees with what was typed, which ends a dispute that it began."""
        if fields.HAND_NUMBERS.get(field, field) not in self._stored.disputes:
            return
        typed, live = self._typed(field), self._log.live(field)
        values = {each.value for each in live if each.id in typed}
        if len(values) == 1 and all(values) and any(each.value not in values for each in live):
            self._write(field, values.pop())

    def _keep(self, field: str, value: str) -> None:
        self.kept.append(Difference(field, self._shown(field), value, Outcome.STAYS))

    def _write(self, field: str, value: str) -> None:
        typed = self._typed(field)
        from_sheets = [each for each in self._log.live(field) if each.id not in typed]
        self._log.write(field, value, Source.DERIVED, self._at, replacing=from_sheets)
        self._written.add(field)


def _agreed(saved: Entry, offered: Entry, rules: Rules) -> Entry | None:
    try:
        return combined(saved, offered, SEAT_0_LEADS, rules)
    except RuleError:  # They were counted by different rules.
        return None


def _evidence(ours: Match, our_hand: int, theirs: Match, their_hand: int) -> float:
    """That from these hands on the two are the same play. It is 0 if any hand or name differs."""
    own, other = ours.hands[our_hand - 1 :], theirs.hands[their_hand - 1 :]
    found = compare(Copy.of(replace(ours, hands=own)), Copy.of(replace(theirs, hands=other)))
    return found.evidence if found and not found.differing and all(found.strangers) else 0
