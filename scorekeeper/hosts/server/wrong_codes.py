"""Slowing down whoever guesses at the table code."""

import threading
import time
from collections import deque
from collections.abc import Callable

from ...web.errors import TooManyCodesError

MOST_PER_ADDRESS = 10
MOST_IN_ALL = 100
WINDOW_SECONDS = 60


class WrongCodes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str]] = deque()

    def attempt(self, address: str, is_right: bool) -> None:
        """Past the limit even the right code is refused, or guessing could simply go on."""
        with self._lock:
            now = self._clock()
            while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
                self._recent.popleft()
            own = sum(each == address for _, each in self._recent)
            if own >= MOST_PER_ADDRESS or len(self._recent) >= MOST_IN_ALL:
                raise TooManyCodesError("too_many_wrong_codes", seconds=WINDOW_SECONDS)
            if not is_right:
                self._recent.append((now, address))
