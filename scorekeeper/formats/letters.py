"""What the phones of a group tell each other, in pieces that fit a relay. See docs/formats.md."""

import base64
import json
import struct
import zlib
from typing import NamedTuple

from ..jazz.errors import MalformedError
from ..sync.digests import DIGEST_BYTES

FORMAT = 1
ID_BYTES = 8
MOST_PIECES = 20
_HEAD = struct.Struct(f">B{ID_BYTES}sBB")
# Sealed and in base64, such a piece is just under the 4,096 bytes of a relay's message.
_BODY_BYTES = 2960
_MOST_UNPACKED_BYTES = 2 * MOST_PIECES * _BODY_BYTES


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

    @property
    def asks(self) -> bool:
        return bool(self.digest) and not self.answers


class Piece(NamedTuple):
    letter_id: str
    place: int
    of: int
    body: bytes


def count_pieces(letter: Letter) -> int:
    """No phone reads one of more than `MOST_PIECES`."""
    return len(_bodies(letter))


def write(letter_id: str, letter: Letter) -> list[bytes]:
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
    if number != FORMAT or not place < of <= MOST_PIECES:
        raise MalformedError("handover_damaged")
    return Piece(letter_id.hex(), place, of, data[_HEAD.size :])


def read(packed: bytes) -> Letter:
    """Takes the bodies of all its pieces."""
    try:
        match json.loads(zlib.decompressobj().decompress(packed, _MOST_UNPACKED_BYTES)):
            case {
                "changes": int(changes),
                "vouches": bool(vouches),
                "code": str(code),
                "digest": str(text),
                "answers": list(answers),
            } if len(digest := base64.b64decode(text)) == (0 if code else DIGEST_BYTES):
                return Letter(changes, vouches, code, digest, tuple(map(str, answers)))
    except (zlib.error, ValueError, RecursionError):
        pass
    raise MalformedError("handover_damaged")
