"""The hand-over format: matches and the club's facts as one line of text. See docs/formats.md."""

import base64
import binascii
import datetime
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from ..jazz.errors import JazzError, MalformedError
from ..sync import fields
from ..sync.checking import MAX_VERSIONS, check, check_deletion
from ..sync.deletions import Deletion
from ..sync.matching import Copy
from ..sync.versions import SALTS, Log, Version
from . import facts, groups
from .ids import is_id
from .text_files import Progress

FORMAT = 4
_FORMATS_READ = (1, 3, FORMAT)
_CLUB, _DELETED = "club", "deleted"
_CLUB_LINE, _DELETED_LINE = f'["{_CLUB}"'.encode(), f'["{_DELETED}"'.encode()
MAX_UNPACKED_MEGABYTES = 32
_MAX_UNPACKED_BYTES = MAX_UNPACKED_MEGABYTES * 1024 * 1024
MAX_MATCH_MEGABYTES = 4
_MAX_RUN_LENGTH = 80
_LAST_MINUTE = 2**32 // 60

_START = re.compile(r"(?:^|[#\s])jazz([0-9]{1,4})\.")
_CODE = re.compile(r"[A-Za-z0-9_.\s-]*")
_DATE_OR_NAME = re.compile(rb'\["(date|name[0-9]+)", ?("(?:[^"\\]|\\.){1,200}")')


class Handover(NamedTuple):
    club: Log
    deletions: list[Deletion]
    copies: Iterator[Copy]


def write(
    copies: Iterable[Copy], club: Iterable[Version] = (), deletions: Iterable[Deletion] = ()
) -> str:
    """Refuses what no copy could receive."""
    packer, packed, length = zlib.compressobj(level=9), bytearray(), 0
    for head, log in chain(
        (([_CLUB], each) for each in Log(club).by_field.values()),
        (([_DELETED, e.match_id, " ".join(sorted(e.seen))], list(e.versions)) for e in deletions),
        (([each.id], list(each.log)) for each in copies),
    ):
        _require_small_match(line := _line(head, log), len(log))
        _require_small_file(length := length + len(line))
        packed += packer.compress(line)
    packed += packer.flush()
    return f"jazz{FORMAT}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def link_to(site: str, code: str) -> str:
    """With dots in it, since chat apps break a long unbroken text."""
    start, _, rest = code.partition(".")
    runs = (rest[at : at + _MAX_RUN_LENGTH] for at in range(0, len(rest), _MAX_RUN_LENGTH))
    return f"{site}#{start}.{'.'.join(runs)}"


def holds_code(text: str) -> bool:
    """A title such as “jazz2024.” is none."""
    return bool(re.search(_START.pattern + r"[\w.-]{24}", text))


def read(text: str, is_known: Callable[[Copy], bool], progress: Progress) -> Handover:
    """Takes the code, or a link or message that holds it."""
    unpacked = _unpacked(text)
    lines, club, deletions = io.BytesIO(unpacked), Log(), []
    with _refusing_damage():
        count = 0
        while unpacked.startswith(_CLUB_LINE, lines.tell()):
            versions = _named_versions(lines.readline())[1]
            facts.require_room(count := count + max(len(versions), 1))
            club.add(versions)
        try:
            facts.check(club)
        except JazzError:
            raise ValueError(_CLUB) from None
        while unpacked.startswith(_DELETED_LINE, lines.tell()):
            deletions.append(_deletion(lines.readline()))
    return Handover(club, deletions, _copies(lines, len(unpacked), is_known, progress))


def _copies(
    lines: io.BytesIO, length: int, is_known: Callable[[Copy], bool], progress: Progress
) -> Iterator[Copy]:
    """Each that brings news is checked."""
    ids = set()
    for line in lines:
        progress(lines.tell() / length)
        with _refusing_damage():
            if (copy := _copy(line)).id in ids:
                raise ValueError(copy.id)
            ids.add(copy.id)
            try:
                if not is_known(copy):
                    check(copy.log)
            except JazzError as error:
                raise MalformedError("handover_against_rules", refusal=error) from None
        yield copy


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except JazzError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError):
        raise MalformedError("handover_damaged") from None


def _require_small_file(length: int) -> None:
    if length > _MAX_UNPACKED_BYTES:
        raise MalformedError("handover_too_large", limit=MAX_UNPACKED_MEGABYTES)


def _require_small_match(line: bytes, versions: int = 0) -> None:
    """The match is named from the start of its line, since the whole is too much to read."""
    if len(line) > MAX_MATCH_MEGABYTES * 1024 * 1024 or versions > MAX_VERSIONS + 1:
        first = {
            field: json.loads(text) for field, text in _DATE_OR_NAME.findall(line[:4096])[::-1]
        }
        raise MalformedError(
            "handover_match_too_large",
            date=datetime.date.fromisoformat(first.pop(b"date")),
            names=", ".join(first[field] for field in sorted(first)),
            limit=MAX_VERSIONS,
            megabytes=MAX_MATCH_MEGABYTES,
        )


def _line(head: list[str], log: Iterable[Version]) -> bytes:
    places: dict[str, int] = {}
    rows, clock = [], 0
    for place, version in enumerate(log):
        places[version.id] = place
        steps_back = [place - places[parent] for parent in version.parents]
        minutes = min(max(version.at // 60, 0), _LAST_MINUTE)  # A phone's clock may be far out.
        rows.append([version.field, version.value, version.salt, minutes - clock, *steps_back])
        clock = minutes
    text = json.dumps([*head, *rows], ensure_ascii=False, separators=(",", ":"))
    return text.encode() + b"\n"


def _named_versions(line: bytes) -> tuple[str, list[Version]]:
    _require_small_match(line)
    name, *rows = json.loads(line)
    _require_small_match(line, len(rows))
    return name, _versions(rows)


def _deletion(line: bytes) -> Deletion:
    _require_small_match(line)
    _, match_id, seen, *rows = json.loads(line)
    if not is_id(match_id) or type(seen) is not str or len(rows) > MAX_VERSIONS:
        raise ValueError(_DELETED)
    check_deletion(versions := _versions(rows))
    return Deletion(match_id, tuple(versions), frozenset(seen.split()))


def _versions(rows: list[Any]) -> list[Version]:
    versions: list[Version] = []
    clock = 0
    for field, value, salt, minutes, *steps_back in rows:
        are_numbers = all(type(each) is int for each in (salt, minutes, *steps_back))
        if not (are_numbers and type(field) is type(value) is str and 0 <= salt < SALTS):
            raise ValueError(field)
        clock += minutes
        if not 0 <= clock <= _LAST_MINUTE or min(steps_back, default=1) < 1:
            raise ValueError(field)
        parents = {versions[-steps].id for steps in steps_back}
        versions.append(Version.of(field, value, parents, salt, clock * 60))
    return versions


def _copy(line: bytes) -> Copy:
    match_id, versions = _named_versions(line)
    log = Log(versions)
    # A match joins one whose id sorts first, so joins never go round in a circle.
    joined = [version.value for version in log.of_field(fields.JOINED)]
    if not all(map(is_id, [match_id, *joined])) or any(each >= match_id for each in joined):
        raise ValueError(match_id)
    return Copy(match_id, log)


def _unpacked(text: str) -> bytes:
    if groups.is_link(text):
        raise MalformedError("group_link_as_file")
    if not (start := _START.search(text)):
        raise MalformedError("not_handover")
    if (number := int(start[1])) not in _FORMATS_READ:
        raise MalformedError("handover_newer" if number else "not_handover")
    # Mail wraps long lines. What follows the code in a message lies beyond the stream's end.
    found = _CODE.match(text, start.end())
    code = "".join(found[0].replace(".", " ").split()) if found else ""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(code[: len(code) - (len(code) % 4 == 1)] + "==")
        unpacked = unpacker.decompress(packed, _MAX_UNPACKED_BYTES + 1)
    except (zlib.error, binascii.Error):
        raise MalformedError("handover_damaged") from None
    _require_small_file(len(unpacked))
    if not unpacker.eof:
        raise MalformedError("handover_cut_off")
    return unpacked
