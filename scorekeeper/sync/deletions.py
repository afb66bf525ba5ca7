"""A deleted match as it is handed over: the deletion alone, with no names, date or hands."""

from typing import NamedTuple

from . import fields
from .versions import Log, Source, Version

# Enough to tell a match's entries apart, and too little to work out what one said.
MARK_LENGTH = 4


class Deletion(NamedTuple):
    match_id: str
    versions: tuple[Version, ...]
    """Of the field that says whether the match is deleted."""
    seen: frozenset[str]
    """The start of the id of each entry that the sender had."""

    @classmethod
    def of(cls, match_id: str, log: Log, deleted: Log) -> "Deletion":
        """`deleted` is `log` itself, or that of the match which this one was joined with."""
        return cls(match_id, tuple(deleted.of_field(fields.DELETED)), _marks(log))

    def combined(self, other: "Deletion") -> "Deletion":
        versions = tuple(Log([*self.versions, *other.versions]))
        return Deletion(self.match_id, versions, self.seen | other.seen)

    def applied_to(self, log: Log, at: int, *, is_settled_deletion: bool) -> Log:
        """If this copy has an entry that the sender never saw, the deletion is put in dispute."""
        both = Log(log)
        is_news = both.add(self.versions) and not is_settled_deletion
        if is_news and not _marks(log) <= self.seen:
            counts = [each.value for each in both.heads(fields.DELETED)]
            if all(counts) and max(map(int, counts)) >= fields.entries_in(log):
                both.write(fields.DELETED, "0", Source.DERIVED, at)
        return both


def _marks(log: Log) -> frozenset[str]:
    entries = (each for each in log if each.field in fields.HAND_NUMBERS and each.value)
    return frozenset(each.id[:MARK_LENGTH] for each in entries)
