"""Following a running match once for all the pages that show it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bot.matches.clocks.model import USUAL_DELAY
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model.match import Match
from bot.matches.watchers import MatchEvent
from bot.rules import Game
from bot.services import Services
from bot.storage.errors import StorageUnavailableError
from bot.text import Language

log = logging.getLogger(__name__)

# The watchers' view in each language, as JSON, for as long as one change is being shown.
SharedViews = dict[Language, str]

_SECONDS_TO_RETRY = 1


class Follower(Protocol):
    def follow(self, before: Match, shared: SharedViews) -> None:
        """Show the table's match, which has changed from `before`."""


class Table:
    """A match and its game, kept up to date."""

    def __init__(self, services: Services, match: Match, game: Game) -> None:
        self.match = match
        self.game = game
        self.followers: set[Follower] = set()
        self._services = services
        self._event: MatchEvent | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._stop_watching = services.watchers.watch(self._note, match.id)
        # The match may have changed since it was read.
        self._note_change()

    def close(self) -> None:
        self._stop_watching()
        self._event = None
        if self._timer:
            self._timer.cancel()

    def is_clock_running(self) -> bool:
        """A clock stands until its board is seen, but if that is prompt it runs from the move."""
        turn, now = self.match.turn, self._services.transactions.now()
        if turn.is_standing:
            return turn.shown is Shown.NOT_YET and now - turn.began_at < USUAL_DELAY
        return not any(pause.is_current(now) for pause in turn.pauses)

    def _note(self, event: MatchEvent) -> None:
        self._event = event
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = asyncio.create_task(self._catch_up())

    def _note_change(self) -> None:
        self._note(MatchEvent(self.match.id))

    async def _catch_up(self) -> None:
        """Show the newest change. Any that come meanwhile are shown together."""
        while event := self._event:
            self._event = None
            try:
                if match := event.match or await self._services.matches.get(event.match_id):
                    self._show(match, await self._services.games.of(match))
            except StorageUnavailableError as error:
                log.warning("Match %s could not be read for the live board: %s", event.match_id, error)
                self._set_timer(_SECONDS_TO_RETRY, self._note_change)

    def _show(self, match: Match, game: Game) -> None:
        before, was_running = self.match, self._timer is not None
        self.match, self.game = match, game
        self._set_timer(None)
        if match.turn.is_standing and self.is_clock_running():
            self._set_timer(USUAL_DELAY.total_seconds(), self._show_standing_clock)
        # Nearly every move is followed by the news that its board was seen in time, which changes no page.
        seen = before.turn._replace(shown=match.turn.shown, stands_from=None) if was_running else before.turn
        if replace(before, version=match.version, turn=seen, place=match.place) != match:
            self._tell(before)

    def _show_standing_clock(self) -> None:
        self._timer = None
        self._tell(self.match)

    def _tell(self, before: Match) -> None:
        shared: SharedViews = {}
        for follower in list(self.followers):
            follower.follow(before, shared)

    def _set_timer(self, seconds: float | None, then: Callable[[], None] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, then)


class Tables:
    """A match has a table for as long as any page shows it."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tables: dict[int, Table] = {}

    def join(self, follower: Follower, match: Match, game: Game) -> Table:
        if match.id not in self._tables:
            self._tables[match.id] = Table(self._services, match, game)
        table = self._tables[match.id]
        table.followers.add(follower)
        return table

    def leave(self, follower: Follower, table: Table) -> None:
        table.followers.remove(follower)
        if not table.followers:
            self._tables.pop(table.match.id).close()
