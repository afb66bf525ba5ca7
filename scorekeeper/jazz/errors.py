"""Refusals carry a code and facts; `scorekeeper.wording` puts them into words."""

from typing import Any


class JazzError(ValueError):
    """Something was refused. `code` says why, and `facts` holds the particulars."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class MalformedError(JazzError):
    """The input cannot be read."""


class RuleError(JazzError):
    """The input can be read, but the rules do not allow it."""


class ConflictError(JazzError):
    """The input does not fit the match as it now stands."""


class ForbiddenError(JazzError):
    """Whoever asks may look, but not change."""


class NotFoundError(JazzError):
    """There is no such match, hand or game."""


class BusyError(JazzError):
    """Worth asking again in a moment."""
