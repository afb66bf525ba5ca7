"""A match is a set of versions that never change, so combining two copies is their union."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Salts. Versions that are derived from stored data have a fixed one, so that every copy derives
# the same ids. What a player enters has a random one.
DERIVED, MIGRATED = 0, 1
SALTS = 10_000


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


def fresh_salt() -> int:
    return MIGRATED + 1 + secrets.randbelow(SALTS - MIGRATED - 1)


class Log:
    """One copy of a match: its versions as they came, each after those that it replaced."""

    def __init__(self, versions: Iterable[Version] = ()) -> None:
        self.by_id: dict[str, Version] = {}
        self.by_field: dict[str, list[Version]] = defaultdict(list)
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
                added.append(version)
        return added

    def of_field(self, field: str) -> list[Version]:
        return self.by_field.get(field, [])

    def live(self, field: str) -> list[Version]:
        """The versions of a field that nothing has replaced."""
        versions = self.of_field(field)
        if len(versions) < 2:
            return versions
        replaced = {parent for version in versions for parent in version.parents}
        # A copy that began as an export repeats a value that may have been replaced here.
        outdated = {self.by_id[each].value for each in replaced}
        return [
            version
            for version in versions
            if version.id not in replaced
            and (version.parents or version.salt != DERIVED or version.value not in outdated)
        ]

    def write(self, field: str, value: str, salt: int, at: int) -> Version:
        """Add a version that replaces all that this copy knows of the field."""
        version = Version.of(field, value, (each.id for each in self.live(field)), salt, at)
        self.add([version])
        return version
