"""How much the live board takes on, so that chat never notices it."""

import sys
import time

from cachetools import TTLCache

if sys.platform != "win32":
    import resource

MOST_BYTES = 1024
MOST_SOCKETS = 4000
MOST_SOCKETS_EACH = 8
# A socket's requests that wait their turn, and its news that the page has not read.
MOST_WAITING = 8
MOST_UNREAD = 32
MESSAGES_A_SECOND = 15
SIGN_INS_A_SECOND = 200
# A rate can be exceeded for a moment, by as much as it allows in this many seconds.
_BURST_SECONDS = 5
# The files that are kept for the database, the workers and the calls to Discord.
_OTHER_FILES = 512


class Rate:
    """A token bucket."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._most = self._left = float(per_second * _BURST_SECONDS)
        self._counted_at = time.perf_counter()

    def allows(self, *, gives_way: bool = False) -> bool:
        """Count one more, and say whether it is within the rate.

        One that `gives_way` gets only the upper half of the bucket, so the others always come first.
        """
        now = time.perf_counter()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1 + (self._most / 2 if gives_way else 0):
            return False
        self._left -= 1
        return True


class MemberRates:
    """Each member's rate of messages. It outlasts their sockets, or reconnecting would reset it."""

    def __init__(self) -> None:
        # A bucket that has been left alone for this long is full again, and so is as good as a new one.
        self._rates: TTLCache[int, Rate] = TTLCache(2 * MOST_SOCKETS, _BURST_SECONDS)

    def allows(self, user_id: int) -> bool:
        rate = self._rates[user_id] = self._rates.get(user_id) or Rate(MESSAGES_A_SECOND)
        return rate.allows()


def make_room_for_sockets() -> int:
    """Raise the process's limit on open files, which is often 1,024, and return how many sockets fit."""
    if sys.platform == "win32":
        return MOST_SOCKETS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_SOCKETS + _OTHER_FILES
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed - _OTHER_FILES
