"""Dates as spreadsheets write them. Day and month are never guessed."""

import datetime
import re
from collections.abc import Iterable

from ..jazz.errors import MalformedError
from .notation import excerpt

_TIME = re.compile(
    r"[T ,]+(?:kl\.? ?)?(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)?\s*([ap]m|z|utc|[+-]\d\d:?\d\d)?$", re.I
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun|man|tir|ons|tor|fre|lør|søn)[a-z]*[., ]+")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d*))?", re.ASCII)
SERIAL_ZERO = datetime.date(1899, 12, 30)
MINUTES_IN_DAY = 24 * 60
_IN_TITLE = re.compile(
    r"(?<![\w.])(\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)|\d\d?\.? [a-z]{3,9}\.? \d{4}"
    r"|[a-z]{3,9} \d\d?, \d{4})(?!\d)",
    re.I,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", re.ASCII)
_DAY_AND_NAME = re.compile(r"(?P<day>\d\d?)\D*?(?P<month>[a-z]{3})\D+(?P<year>\d{4}|\d\d)")
_NAME_AND_DAY = re.compile(r"(?P<month>[a-z]{3})\D+(?P<day>\d\d?)\D+(?P<year>\d{4})")
_ENGLISH = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTHS = {name: at + 1 for at, name in enumerate(_ENGLISH)} | {"mai": 5, "okt": 10, "des": 12}
_LAST_SHORT_YEAR_THIS_CENTURY = 68


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What a file's dates say of their order; None if they say nothing, or both."""
    evidence = set()
    for text in texts:
        found = _YEAR_LAST.fullmatch(_bare(text))
        if found and found[2] != "." and max(int(found[1]), int(found[3])) > len(_ENGLISH):
            evidence.add(int(found[1]) > int(found[3]))
    return evidence.pop() if len(evidence) == 1 else None


def parse_date(text: str, day_first: bool | None = None) -> datetime.date:
    parts = _year_month_day(text, day_first)
    try:
        if parts:
            return datetime.date(*parts)
    except ValueError:
        pass
    raise MalformedError("not_a_date", text=excerpt(text))


def parse_cell_date(text: str, day_first: bool | None) -> datetime.date:
    """Also the day number that a spreadsheet shows when a date has lost its format."""
    if serial := _SERIAL.fullmatch(text):
        return SERIAL_ZERO + datetime.timedelta(int(serial[1]))
    return parse_date(text, day_first)


def is_serial(text: str) -> bool:
    return bool(_SERIAL.fullmatch(text))


def looks_like_date(text: str) -> bool:
    parts = _year_month_day(text, day_first=True)
    return is_serial(text) or bool(parts and parts[1])


def date_in_title(title: str) -> str | None:
    return next(filter(looks_like_date, _IN_TITLE.findall(title[:200])), None)


def minute_of_day(text: str) -> int | None:
    """None for 00:00 too, which is what a spreadsheet adds to a date without a time."""
    if serial := _SERIAL.fullmatch(text):
        return round(float(f"0.{serial[2] or 0}") * MINUTES_IN_DAY) or None
    if not (time := _TIME.search(text[:60])):
        return None
    hour, half = int(time[1]), (time[3] or "").lower()
    if half in ("am", "pm"):
        hour = hour % 12 + 12 * (half == "pm")
    return hour * 60 + int(time[2]) or None


def _year_month_day(text: str, day_first: bool | None) -> tuple[int, int, int] | None:
    bare = _bare(text)
    if found := _YEAR_FIRST.fullmatch(bare):
        year, month, day = (int(part) for part in found.groups() if part)
        return year, month, day
    if found := _YEAR_LAST.fullmatch(bare):
        day, month = int(found[1]), int(found[3])
        if found[2] != "." and day != month:
            if day_first is None:
                raise MalformedError("ambiguous_date", text=excerpt(text))
            day, month = (day, month) if day_first else (month, day)
        return _year(found[4]), month, day
    if found := _DAY_AND_NAME.fullmatch(bare) or _NAME_AND_DAY.fullmatch(bare):
        return _year(found["year"]), _MONTHS.get(found["month"], 0), int(found["day"])
    return None


def _bare(text: str) -> str:
    return _WEEKDAY.sub("", _TIME.sub("", text.strip()[:60]).lower())


def _year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    return int(digits) + (2000 if int(digits) <= _LAST_SHORT_YEAR_THIS_CENTURY else 1900)
