"""Names for the files that the app hands out."""

import re

from ..jazz.names import without_accents

_MAX_LENGTH = 100


def file_name(*parts: str) -> str:
    """Only the plain letters and digits of the parts, which are safe in any header and folder."""
    words = re.findall("[a-z0-9]+", without_accents(" ".join(("jazz", *parts)).lower()))
    return "-".join(words)[:_MAX_LENGTH]
