"""A group of phones that keep each other up to date through a relay. See docs/formats.md.

All is decided here. The page's script only seals letters, and carries them to the relay and back.
"""

from .membership import (
    add_groups_items,
    after_restore,
    bring_along,
    count_unsent,
    join,
    leave,
    start,
)
from .receiving import Message
from .turns import Turn, take_turn

__all__ = [
    "Message",
    "Turn",
    "add_groups_items",
    "after_restore",
    "bring_along",
    "count_unsent",
    "join",
    "leave",
    "start",
    "take_turn",
]
