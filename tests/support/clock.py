"""The clocks that tests run by, so that neither the hour nor the date can change a result."""

import datetime
import os
import time
from contextlib import contextmanager
from unittest import mock

import time_machine

# Later than every date that the tests and the released files hold as a past one.
FIXED_MOMENT = datetime.datetime(2026, 12, 30, 12, tzinfo=datetime.UTC)
# Where it is noon as the run begins. In these zones' names, a plus means behind UTC.
NOON_ZONE = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"


@contextmanager
def fixed():
    """Time runs on from FIXED_MOMENT, in this process only."""
    with _time_zone("UTC"), time_machine.travel(FIXED_MOMENT):
        yield


def real_at_noon():
    """The real time, far from midnight. Servers and browsers inherit the zone, and so agree."""
    return _time_zone(NOON_ZONE)


@contextmanager
def _time_zone(name):
    if not hasattr(time, "tzset"):  # Windows cannot change a process's zone.
        yield
        return
    try:
        with mock.patch.dict(os.environ, TZ=name):
            time.tzset()
            yield
    finally:
        time.tzset()
