"""The links that let a phone into a group, and the address of its relay. See docs/formats.md."""

import base64
import re
import zlib
from typing import NamedTuple

from ..jazz.errors import MalformedError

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


class Keys(NamedTuple):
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
    def for_watching(self) -> "Keys":
        return self._replace(private="")

    def are_of_group(self, other: "Keys") -> bool:
        return self.for_watching == other.for_watching


def parse_relay(address: str) -> str:
    """It goes into the page's security policy, so nothing but an address passes."""
    if not _RELAY.fullmatch(relay := address.rstrip("/")):
        raise MalformedError("bad_relay")
    return relay


def write(site: str, relay: str, keys: Keys) -> str:
    named = base64.urlsafe_b64encode(relay.encode()).decode().rstrip("=")
    parts = ".".join(filter(None, (named, *keys)))
    return f"{site}#{_START}{parts}.{_check_of(parts)}"


def is_link(text: str) -> bool:
    return _START in text


def read(text: str, relay: str) -> Keys:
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
    return Keys(found[3], found[4], found[5], found[6] or "")


def _check_of(parts: str) -> str:
    return f"{zlib.crc32(parts.encode()):08x}"
