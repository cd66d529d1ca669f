"""Telling whoever shows a match that it has changed, as soon as the change is committed."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from bot.matches.model.match import Match

log = logging.getLogger(__name__)


class MatchEvent(NamedTuple):
    """One committed change, and the interaction that caused it, if one did.

    `match` is the match as stored. It is None where the change did not read the match, as when an outage
    gives time back to many at once.
    """

    match_id: int
    match: Match | None = None
    interaction_id: int | None = None


Watcher = Callable[[MatchEvent], None]


class Watchers:
    """Events are not stored, so whatever must survive a crash needs a job as well."""

    def __init__(self) -> None:
        self._watchers: dict[int | None, dict[object, Watcher]] = {}

    def watch(self, watcher: Watcher, match_id: int | None = None) -> Callable[[], None]:
        """Call `watcher` after each change to one match, or to any. Return a function that stops this.

        It is called before whoever made the change goes on, so it must be quick.
        """
        key = object()
        self._watchers.setdefault(match_id, {})[key] = watcher

        def stop() -> None:
            group = self._watchers.get(match_id, {})
            if group.pop(key, None) and not group:
                del self._watchers[match_id]

        return stop

    def publish(self, event: MatchEvent) -> None:
        for match_id in (None, event.match_id):
            for watcher in list(self._watchers.get(match_id, {}).values()):
                try:
                    watcher(event)
                except Exception:
                    # The change is committed, so its maker must not be told that it failed.
                    log.exception("A watcher of match %s failed.", event.match_id)
