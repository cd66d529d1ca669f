"""Discord's rate limits, and its limits on a message's controls."""

import re
from collections import deque
from dataclasses import dataclass

from tests.standin.clock import CLOCK
from tests.standin.world import Payload, RefusalError

# Without such headers discord.py sends one request at a time.
_AMPLE = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1"}
_EXEMPT = re.compile(r"\w+ /(interactions|webhooks)/")
# Each limit's number of calls, and its seconds.
_SIZES = {
    "global": (50, 1),
    "sends": (5, 5),  # in a channel
    "old edits": (3, 6),  # in a channel
    "threads": (50, 300),  # in a server
    "gateway": (120, 60),  # on a connection
    "logins": (1000, 24 * 3600),
}
_OLD_AFTER_SECONDS = 3600
_TOO_MANY_OLD_EDITS = 30046
_MOST_REFUSALS, _REFUSAL_SECONDS = 10_000, 600
_LONGEST = {"custom_id": 100, "label": 80, "placeholder": 150, "options": 25}
_BUTTON = 2


@dataclass
class Bucket:
    """Allows `size` calls in a window that opens with the first of them."""

    size: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    @property
    def reset_after(self) -> float:
        return max(round(self.resets_at - CLOCK.monotonic(), 3), 0.001)

    def take(self) -> bool:
        if CLOCK.monotonic() >= self.resets_at:
            self.used, self.resets_at = 0, CLOCK.monotonic() + self.seconds
        self.used += 1
        return self.used <= self.size


class Limits:
    """The limits apply while `enforced` is set. A trial that outruns them on purpose clears it."""

    def __init__(self) -> None:
        self.enforced = True
        self._buckets: dict[tuple[str, int], Bucket] = {}
        self._blocked_until: dict[str, float] = {}
        self._refused_at: deque[float] = deque(maxlen=_MOST_REFUSALS)

    def block(self, pattern: str, seconds: float) -> None:
        """For this long, answer the calls whose line holds `pattern` with a 429 that names the time left."""
        self._blocked_until[pattern] = CLOCK.monotonic() + seconds

    def admit(self, line: str, channel_id: int = 0, server_id: int = 0) -> dict[str, str]:
        """Count a call, and return the headers for its answer. Raises RefusalError."""
        is_full = self.enforced and len(self._refused_at) == _MOST_REFUSALS
        if is_full and (left := self._refused_at[0] + _REFUSAL_SECONDS - CLOCK.monotonic()) > 0:
            raise _too_many(left, is_global=True)
        if not _EXEMPT.match(line):
            self._take("global", 0)
        for pattern, until in self._blocked_until.items():
            if (left := until - CLOCK.monotonic()) > 0 and re.search(pattern, line):
                raise _too_many(left)
        if re.fullmatch(r"POST /channels/\d+/messages", line):
            return self._take("sends", channel_id)
        if line.endswith("/threads"):
            return self._take("threads", server_id)
        return _AMPLE

    def admit_edit(self, channel_id: int, posted_at: float) -> None:
        """Count an edit if its message is old. No header tells of this limit. Raises RefusalError."""
        if CLOCK.monotonic() - posted_at > _OLD_AFTER_SECONDS:
            self._take("old edits", channel_id, _TOO_MANY_OLD_EDITS)

    def admits_frame(self, connection: int) -> bool:
        return not self.enforced or self._bucket("gateway", connection).take()

    def admits_login(self) -> bool:
        return not self.enforced or self._bucket("logins", 0).take()

    def note_answer(self, status: int) -> None:
        """Count the answers of which too many get an address banned."""
        if status in (401, 403, 429):
            self._refused_at.append(CLOCK.monotonic())

    def _bucket(self, name: str, key: int) -> Bucket:
        return self._buckets.setdefault((name, key), Bucket(*_SIZES[name]))

    def _take(self, name: str, key: int, code: int = 0) -> dict[str, str]:
        if not self.enforced:
            return _AMPLE
        bucket = self._bucket(name, key)
        if not bucket.take():
            raise _too_many(bucket.reset_after, code, is_global=name == "global")
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(bucket.size),
            "X-RateLimit-Remaining": str(bucket.size - bucket.used),
            "X-RateLimit-Reset-After": str(bucket.reset_after),
        }


def check_components(rows: list[Payload]) -> None:
    """Raise RefusalError for controls that Discord would not take."""
    items = [item for row in rows for item in row["components"]]
    ids = [item["custom_id"] for item in items if "url" not in item]
    options = [option for item in items for option in item.get("options", ())]
    rules = [
        len(rows) <= 5,
        all(ids) and len(set(ids)) == len(ids),
        *(_fits_in_a_row(row["components"]) for row in rows),
        *(len(item.get(field) or "") <= most for item in items for field, most in _LONGEST.items()),
        *(
            len(each.get(field) or "") <= 100
            for each in options
            for field in ("label", "value", "description")
        ),
    ]
    if not all(rules):
        raise RefusalError(400, 50035)


def _fits_in_a_row(items: list[Payload]) -> bool:
    return 1 <= len(items) <= (5 if all(item["type"] == _BUTTON for item in items) else 1)


def headers_for(refusal: RefusalError) -> dict[str, str]:
    if refusal.status != 429:
        return _AMPLE
    wait = {"Retry-After": str(int(refusal.details.get("retry_after", 0)) + 1)}
    if refusal.details.get("global"):
        return wait | {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return wait | {"X-RateLimit-Scope": "user"}


def _too_many(seconds: float, code: int = 0, *, is_global: bool = False) -> RefusalError:
    return RefusalError(429, code, retry_after=seconds, **{"global": is_global})
