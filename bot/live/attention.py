"""Which players have their match in view on the live board. Chat need not tell them what they can see."""

import asyncio
from collections.abc import Callable, Hashable

# A page that is in view says so every three seconds. After this long without that, its player has gone.
LAPSES_AFTER_SECONDS = 8.0


class Attention:
    """Nothing here is stored. After a restart nobody has a match in view until their page says so."""

    def __init__(self) -> None:
        # For each match and player, the pages that show it, each with the timer that forgets it.
        self._pages: dict[tuple[int, int], dict[Hashable, asyncio.TimerHandle]] = {}
        self._listeners: list[Callable[[int, int], None]] = []

    def has_in_view(self, match_id: int, user_id: int) -> bool:
        return (match_id, user_id) in self._pages

    def on_leaving(self, listener: Callable[[int, int], None]) -> None:
        """Call `listener` with a match's id and a player's, when the last of their pages stops showing it."""
        self._listeners.append(listener)

    def arrive(self, match_id: int, user_id: int, page: Hashable) -> None:
        """Note that a page shows a match to one of its players. It has to say so again before that lapses."""
        pages = self._pages.setdefault((match_id, user_id), {})
        if page in pages:
            pages[page].cancel()
        loop = asyncio.get_running_loop()
        pages[page] = loop.call_later(LAPSES_AFTER_SECONDS, self.leave, match_id, user_id, page)

    def leave(self, match_id: int, user_id: int, page: Hashable) -> None:
        pages = self._pages.get((match_id, user_id), {})
        if page not in pages:
            return
        pages.pop(page).cancel()
        if not pages:
            del self._pages[match_id, user_id]
            for listener in self._listeners:
                listener(match_id, user_id)
