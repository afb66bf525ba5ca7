"""A group's links, and the letters that its phones send each other. See docs/formats.md."""

import base64
import json
import re
import struct
import zlib
from typing import NamedTuple

from ..jazz.errors import MalformedError
from ..sync.digests import DIGEST_BYTES

_START = "jazz3.group."
_LINK = re.compile(re.escape(_START) + r"([\w.-]*)", re.ASCII)
_PARTS = re.compile(
    r"(([\w-]+)\.([\w-]{22})\.([\w-]{43})\.([\w-]{87})(?:\.([\w-]{43}))?)\.([0-9a-f]{8})", re.ASCII
)
# Browsers let an https page call plain http on loopback only.
_RELAY = re.compile(
    r"(https://[a-z0-9]+([.-]+[a-z0-9]+)*|http://(localhost|127(\.\d{1,3}){3}))"
    r"(:\d{1,5})?(/[\w~-][\w.~-]*)*",
    re.ASCII | re.IGNORECASE,
)


class GroupKeys(NamedTuple):
    """All in unpadded URL-safe base64. Only the page's own script uses them."""

    topic: str
    secret: str
    """Encrypts."""
    public: str
    private: str = ""
    """Signs. A watcher has none."""

    @property
    def only_watch(self) -> bool:
        return not self.private

    @property
    def for_watching(self) -> "GroupKeys":
        return self._replace(private="")

    def are_of_group(self, other: "GroupKeys") -> bool:
        return self.for_watching == other.for_watching


def parse_relay(address: str) -> str:
    """It goes into the page's security policy, so nothing but an address passes."""
    if not _RELAY.fullmatch(relay := address.rstrip("/")):
        raise MalformedError("bad_relay")
    return relay


def write_link(site: str, relay: str, keys: GroupKeys) -> str:
    named = base64.urlsafe_b64encode(relay.encode()).decode().rstrip("=")
    parts = ".".join(filter(None, (named, *keys)))
    return f"{site}#{_START}{parts}.{_check_of(parts)}"


def is_link(text: str) -> bool:
    return _START in text


def read_link(text: str, relay: str) -> GroupKeys:
    """Takes the link, or a message that holds it. `relay` is the one that this site may call."""
    if not (link := _LINK.search(text)):
        raise MalformedError("not_group_link")
    found = _PARTS.match(link[1])
    if not found or _check_of(found[1]) != found[7]:
        raise MalformedError("group_link_damaged")
    try:
        named = parse_relay(base64.urlsafe_b64decode(f"{found[2]}==").decode())
    except ValueError:
        raise MalformedError("group_link_damaged") from None
    if named != relay:
        raise MalformedError("other_relay", theirs=named, ours=relay)
    return GroupKeys(found[3], found[4], found[5], found[6] or "")


def _check_of(parts: str) -> str:
    return f"{zlib.crc32(parts.encode()):08x}"


FORMAT = 1
ID_BYTES = 8
MAX_PIECES = 20
_HEAD = struct.Struct(f">B{ID_BYTES}sBB")
# Sealed and in base64, such a piece is just under the 4,096 bytes of a relay's message.
_BODY_BYTES = 2960
_MAX_UNPACKED_BYTES = 2 * MAX_PIECES * _BODY_BYTES


class Letter(NamedTuple):
    """It holds either a hand-over code or a digest."""

    changes: int
    """How many the sender knows the group to have, with those in this letter."""
    vouches: bool
    """Whether the sender is a member who has once been up to date."""
    code: str = ""
    digest: bytes = b""
    answers: tuple[str, ...] = ()
    """The ids of the letters that it answers. A digest that answers none asks for an answer."""
    sender: str = ""
    """A random id for the phone."""
    absent: int = 0
    """How many phones the sender knows of, and has not heard since the relay last forgot."""

    @property
    def asks(self) -> bool:
        return bool(self.digest) and not self.answers


class Piece(NamedTuple):
    letter_id: str
    place: int
    of: int
    body: bytes


def count_pieces(letter: Letter) -> int:
    """No phone reads one of more than `MAX_PIECES`."""
    return len(_bodies(letter))


def write_letter(letter_id: str, letter: Letter) -> list[bytes]:
    bodies = _bodies(letter)
    return [
        _HEAD.pack(FORMAT, bytes.fromhex(letter_id), place, len(bodies)) + body
        for place, body in enumerate(bodies)
    ]


def _bodies(letter: Letter) -> list[bytes]:
    content = letter._asdict() | {"digest": base64.b64encode(letter.digest).decode()}
    packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), level=9)
    return [packed[at : at + _BODY_BYTES] for at in range(0, len(packed), _BODY_BYTES)]


def read_piece(data: bytes) -> Piece:
    if data[:1] > bytes([FORMAT]):
        raise MalformedError("handover_newer")
    if not _HEAD.size < len(data) <= _HEAD.size + _BODY_BYTES:
        raise MalformedError("handover_damaged")
    number, letter_id, place, of = _HEAD.unpack_from(data)
    if number != FORMAT or not place < of <= MAX_PIECES:
        raise MalformedError("handover_damaged")
    return Piece(letter_id.hex(), place, of, data[_HEAD.size :])


def read_letter(packed: bytes) -> Letter:
    """Takes the bodies of all its pieces."""
    try:
        match json.loads(zlib.decompressobj().decompress(packed, _MAX_UNPACKED_BYTES)):
            case {
                "changes": int(changes),
                "vouches": bool(vouches),
                "code": str(code),
                "digest": str(text),
                "answers": list(answers),
                **more,
            } if len(digest := base64.b64decode(text)) == (0 if code else DIGEST_BYTES):
                letter = Letter(changes, vouches, code, digest, tuple(map(str, answers)))
                sender = str(more.get("sender", ""))[: 2 * ID_BYTES]
                absent = more.get("absent")
                return letter._replace(sender=sender, absent=absent if type(absent) is int else 0)
    except (zlib.error, ValueError, RecursionError):
        pass
    raise MalformedError("handover_damaged")
