"""Telling, in a few bytes, whether two phones hold the same versions."""

import hashlib
import struct
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from .versions import Source, Version

_BUCKETS = 512
_DIGEST = struct.Struct(f">{_BUCKETS}I")
DIGEST_BYTES = _DIGEST.size


class Stamp(NamedTuple):
    """Of one item: a match, or a field of the club's facts."""

    hash: int
    changes: int
    """Grows with each change. The beginning of a match counts as one."""

    @classmethod
    def of(cls, name: str, versions: Iterable[Version]) -> "Stamp":
        """A name that follows from merged spellings is left out: each phone works it out."""
        entered = [each for each in versions if each.source is not Source.MERGE]
        content = " ".join([name, *sorted(each.id for each in entered)])
        beginnings = sum(each.is_a_beginning for each in entered)
        return cls(
            int.from_bytes(hashlib.blake2b(content.encode(), digest_size=7).digest()),
            len(entered) - beginnings + bool(beginnings),
        )


def digest_of(hashes: Iterable[tuple[str, int]]) -> bytes:
    """Takes each item's name and hash. Its size is the same for any number of items."""
    buckets = [0] * _BUCKETS
    for name, number in hashes:
        buckets[_bucket_of(name)] ^= number % 2**32
    return _DIGEST.pack(*buckets)


def in_doubt(names: Iterable[str], ours: bytes, theirs: bytes) -> list[str]:
    """The items that differ between two digests, and those that share a bucket with one.

    They come bucket by bucket, so that sending only the first of them still makes buckets equal.
    """
    pairs = zip(_DIGEST.unpack(ours), _DIGEST.unpack(theirs), strict=True)
    differs = [own != other for own, other in pairs]
    return sorted((name for name in names if differs[_bucket_of(name)]), key=_bucket_of)


def _bucket_of(name: str) -> int:
    return zlib.crc32(name.encode()) % _BUCKETS
