"""A match is a set of versions that never change, so combining two copies is their union."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

SALTS = 10_000


class Source(IntEnum):
    """Where a version came from. Its salt tells."""

    DERIVED = 0
    """A sheet, or how a match began."""
    MIGRATED = 1
    """A database of release 1.0, which did not note whether a hand was typed or imported."""
    PLAYER = 2
    """Its salt is random, from this number up to the next source's."""
    MERGE = SALTS - 1
    """A name that follows from merged spellings."""

    def salt(self) -> int:
        """Fixed for what is worked out from stored data, so that every copy gets the same id."""
        if self is Source.PLAYER:
            return self + secrets.randbelow(Source.MERGE - self)
        return self.value


class Version(NamedTuple):
    id: str
    """Made from the field, value, parents and salt."""
    field: str
    value: str
    parents: tuple[str, ...]
    """The versions that this one replaced."""
    salt: int
    at: int
    """Seconds since 1970, or 0. It is only shown, and decides nothing."""

    @classmethod
    def of(cls, field: str, value: str, parents: Iterable[str], salt: int, at: int) -> "Version":
        replaced = tuple(sorted(parents))
        content = "\n".join((field, value, " ".join(replaced), str(salt)))
        digest = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
        return cls(digest, field, value, replaced, salt, at)

    @property
    def source(self) -> Source:
        return Source.MERGE if self.salt == Source.MERGE else Source(min(self.salt, Source.PLAYER))

    @property
    def is_a_beginning(self) -> bool:
        """The first value that a sheet or a new match gave its field."""
        return not self.parents and self.source is Source.DERIVED


class Log:
    """The versions of a match, or of the club's facts, each after those that it replaced."""

    def __init__(self, versions: Iterable[Version] = ()) -> None:
        self.by_id: dict[str, Version] = {}
        self.by_field: dict[str, list[Version]] = defaultdict(list)
        self._heads: dict[str, list[Version]] = {}
        self.add(versions)

    def __iter__(self) -> Iterator[Version]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def add(self, versions: Iterable[Version]) -> list[Version]:
        """Gives those that were new."""
        added = []
        for version in versions:
            if version.id not in self.by_id:
                self.by_id[version.id] = version
                self.by_field[version.field].append(version)
                self._heads.pop(version.field, None)
                added.append(version)
        return added

    def of_field(self, field: str) -> list[Version]:
        return self.by_field.get(field, [])

    def heads(self, field: str) -> list[Version]:
        """The versions of a field that nothing has replaced."""
        versions = self.of_field(field)
        if len(versions) < 2:
            return versions
        if field not in self._heads:
            self._heads[field] = self._not_replaced(versions)
        return self._heads[field]

    def _not_replaced(self, versions: list[Version]) -> list[Version]:
        replaced = {parent for version in versions for parent in version.parents}
        # A copy that was made from an export begins with values that may be old here.
        outdated = {self.by_id[each].value for each in replaced}
        return [
            version
            for version in versions
            if version.id not in replaced
            and not (version.is_a_beginning and version.value in outdated)
        ]

    def write(
        self,
        field: str,
        value: str,
        source: Source,
        at: int,
        replacing: Iterable[Version] | None = None,
    ) -> Version:
        """Add a version. By default it replaces all that this copy knows of the field."""
        parents = self.heads(field) if replacing is None else replacing
        version = Version.of(field, value, (each.id for each in parents), source.salt(), at)
        self.add([version])
        return version
