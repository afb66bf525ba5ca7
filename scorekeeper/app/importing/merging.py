"""The versions that a match in a sheet adds to the stored match that it is.

A sheet does not say what it has seen, so a value that a field has had is old news. A new value
replaces what no player has corrected. Otherwise it stands beside the correction, as a dispute.
"""

from collections.abc import Mapping
from dataclasses import replace

from ...formats.sheets.reader import FileMatch
from ...jazz.agreement import combined
from ...jazz.entries import SEAT_0_LEADS, Entry, Plays, reseated
from ...jazz.errors import RuleError
from ...jazz.match import Match, Status
from ...jazz.names import name_key
from ...jazz.rules import JAZZ, Rules
from ...jazz.seats import SEATS, Seating
from ...sync import fields
from ...sync.hand_text import TAKEN_BACK, hand_from_text, hand_to_text
from ...sync.versions import DERIVED, MIGRATED, Version
from .likeness import Count, Stored, counts_of
from .plan import Difference, Winner


class Merging:
    def __init__(self, offer: FileMatch, stored: Stored, seats: Seating, at: int) -> None:
        """The versions are added to the log of `stored`, and listed in `added`."""
        self._offer, self._stored, self._log, self._at = offer, stored.match, stored.log, at
        self._order = tuple(map(seats.index, stored.match.seats))
        origins = tuple(stored.match.seating[seat] for seat in seats)
        self._values = fields.values_of(replace(offer.match, seating=origins))
        # Release 1.0 kept no history of a name, a date or a reopening.
        self._has_lost_history = any(version.salt == MIGRATED for version in stored.log)
        self.added: list[Version] = []
        self.differences: list[Difference] = []

    def merge(self, merged_names: Mapping[str, str], following: Match | None) -> None:
        """`following` is the next match in the file."""
        self._merge_heading(merged_names)
        due = self._stored.dealer_of(self._stored.next_number)
        for row in self._offer.match.rows:
            entry, dealer = reseated(row.entry, self._order), self._order.index(row.dealer)
            if self._stored.has_hand(row.number):
                self._merge_hand(row.number, self._as_dealt(row.number, entry, dealer))
                continue
            if self._offer.has_dealer and dealer != due:
                entry = replace(entry, dealer=dealer)
            due = self._stored.left_of(due if entry.dealer is None else entry.dealer)
            self._merge_hand(row.number, entry)
        self._merge_ending(has_shrunk=self._drop_removed_hands(following))

    def _merge_heading(self, merged_names: Mapping[str, str]) -> None:
        offer, stored = self._offer, self._stored
        # An id from a sheet is made of its names and date, so with that id they are not news.
        is_old = offer.match.id == stored.id and (self._has_lost_history or not offer.is_exported)
        if offer.has_date:
            self._merge_value(fields.DATE, is_old=is_old)
        for field in fields.NAMES[: stored.size]:
            self._merge_name(field, merged_names, is_old)
        if offer.has_dealer and not stored.hands:
            self._merge_value(fields.DEALER)
        if offer.match.rules != JAZZ:
            self._merge_value(fields.RULES)

    def _merge_name(self, field: str, merged_names: Mapping[str, str], is_old: bool) -> None:
        written = self._values[field]
        name = self._values[field] = merged_names.get(name_key(written), written)
        if name_key(self._shown(field)) not in (name_key(name), name_key(written)):
            history = {name_key(version.value) for version in self._log.of_field(field)}
            self._merge_value(field, is_old=is_old or name_key(written) in history)

    def _merge_value(self, field: str, *, is_old: bool = False) -> None:
        value, history = self._values[field], self._log.of_field(field)
        if value == self._shown(field):
            return
        if is_old or any(version.value == value for version in history):
            self._keep(field, value)
        else:
            self._offer_value(field, value, any(each.salt > MIGRATED for each in history))

    def _as_dealt(self, number: int, entry: Entry, dealer: int) -> Entry:
        """The entry, stating its dealer only if the file has another than the stored hand."""
        saved = self._stored.row(number)
        if isinstance(entry, Plays) or self._stored.size > len(SEATS):
            return entry
        is_stated = number == 1 or entry.dealer is not None or saved.entry.dealer is not None
        differs = self._offer.has_dealer and is_stated and dealer != saved.dealer
        # The file cannot show that its dealer is later than one that was changed in the app.
        is_news = differs and not self._is_corrected(fields.hand_field(number))
        return replace(entry, dealer=dealer if is_news else None)

    def _merge_hand(self, number: int, entry: Entry) -> None:
        field, stored = fields.hand_field(number), self._stored
        rules = stored.rules if self._offer.match.rules == JAZZ else self._offer.match.rules
        rules = rules if _agreed(entry, entry, rules) else self._offer.match.rules
        value = hand_to_text(entry, stored.seating, rules)
        history = [version.value for version in self._log.of_field(field)]
        if not history:
            self._write(field, value)
            return
        if value == self._shown(field):
            return
        past = [hand_from_text(text, stored.seating) for text in history if text]
        agreed = [(old, _agreed(old, entry, own)) for old, own in past]
        saved = stored.hands[number - 1].entry if stored.has_hand(number) else None
        if saved and (whole := _agreed(saved, entry, stored.rules)):
            is_news = whole != saved and all(old != both for old, both in agreed)
            if is_news and number not in stored.disputes:
                self._offer_value(field, hand_to_text(whole, stored.seating, stored.rules), False)
        elif any(both for _, both in agreed):
            self._keep(field, value)
        else:
            if saved and entry.dealer is None:
                value = hand_to_text(replace(entry, dealer=saved.dealer), stored.seating, rules)
            self._offer_value(field, value, self._is_corrected(field) or number in stored.disputes)

    def _drop_removed_hands(self, following: Match | None) -> bool:
        """A shorter sheet may just be older. It was mended if a row has gone from its middle, or
        if the hands that it lacks now begin its next match."""
        stored, length = self._stored, len(self._offer.match.hands)
        if self._offer.is_exported or not 0 < length < len(stored.hands):
            return False
        old, new = counts_of(stored), self._counts(self._offer.match)
        is_mended = any(each.field in fields.HAND_NUMBERS for each in self.added)
        has_moved_up = is_mended and bool(old[-1].likeness(new[-1]))
        goes_on = following is not None and _begins_with(following, stored, old[length:])
        surplus = [fields.hand_field(number) for number in range(length + 1, len(old) + 1)]
        if not (has_moved_up or goes_on) or any(map(self._is_corrected, surplus)):
            return False
        for field in surplus:
            self._offer_value(field, TAKEN_BACK, False)
        return True

    def _counts(self, match: Match) -> list[Count]:
        return [count.at(self._order) for count in counts_of(match)]

    def _merge_ending(self, *, has_shrunk: bool) -> None:
        offer, stored, history = self._offer, self._stored, self._log.of_field(fields.ENDED)
        length = len(offer.match.hands)
        has_grown = length > len(stored.hands) and any(
            each.field == fields.hand_field(length) for each in self.added
        )
        if has_grown and offer.status is None:  # Such a sheet does not say that play is over.
            ended = stored.ended and length < stored.rules.hands
        elif has_grown or has_shrunk:
            ended = offer.match.ended
        else:
            is_news = not history and not self._has_lost_history and length == len(stored.hands)
            ended = stored.ended or (is_news and offer.status is Status.ENDED and offer.match.ended)
        is_reopened = any(each.salt != DERIVED and not each.value for each in history)
        is_moot = not ended and length >= stored.rules.hands
        if ended != stored.ended and not is_moot and not (ended and is_reopened):
            self._write(fields.ENDED, "1" if ended else "")

    def _is_corrected(self, field: str) -> bool:
        return any(each.parents and each.salt != DERIVED for each in self._log.of_field(field))

    def _shown(self, field: str) -> str:
        if field in fields.HAND_NUMBERS:
            return fields.hand_value(self._stored, fields.HAND_NUMBERS[field])
        return fields.values_of(self._stored)[field]

    def _keep(self, field: str, value: str) -> None:
        self.differences.append(Difference(field, self._shown(field), value, Winner.APP))

    def _offer_value(self, field: str, value: str, is_contested: bool) -> None:
        winner = Winner.NEITHER if is_contested else Winner.FILE
        self.differences.append(Difference(field, self._shown(field), value, winner))
        if is_contested:
            from_sheets = (each.id for each in self._log.live(field) if each.salt == DERIVED)
            self.added += self._log.add([Version.of(field, value, from_sheets, DERIVED, self._at)])
        else:
            self._write(field, value)

    def _write(self, field: str, value: str) -> None:
        self.added.append(self._log.write(field, value, DERIVED, self._at))


def _agreed(saved: Entry, offered: Entry, rules: Rules) -> Entry | None:
    try:
        return combined(saved, offered, SEAT_0_LEADS, rules)
    except RuleError:  # They were counted by different rules.
        return None


def _begins_with(match: Match, stored: Match, counts: list[Count]) -> bool:
    keys, stored_keys = (list(map(name_key, each.players)) for each in (match, stored))
    if sorted(keys) != sorted(stored_keys):
        return False
    own = (count.at(tuple(map(keys.index, stored_keys))) for count in counts_of(match))
    pairs = list(zip(counts, own, strict=False))
    is_telling = len(pairs) > 2 or all(old.points and new.points for old, new in pairs)
    return bool(pairs) and is_telling and all(old.likeness(new) for old, new in pairs)
