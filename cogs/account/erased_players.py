"""Taking an erased member off their open challenges' cards, and out of the titles of their threads."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.challenges.model import Status
from bot.matches.erased_players import CARD_JOB, TITLES_JOB, ErasedPlayers
from bot.matches.store import MatchStore
from bot.storage.errors import CorruptMatchError
from bot.text import msg
from cogs.challenges.card import challenge_card
from cogs.delivery.channels import Channels
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post
from cogs.presenter import notices

log = logging.getLogger(__name__)

# A member can have thousands of threads, and renaming them must not crowd out anyone's boards.
TITLES_AT_ONCE = 10
BETWEEN_TITLES = timedelta(minutes=1)
AFTER_FAILURE = timedelta(minutes=10)


class ErasureJobs:
    def __init__(
        self,
        erased: ErasedPlayers,
        matches: MatchStore,
        channels: Channels,
        scheduler: Scheduler,
        now: Callable[[], datetime],
    ) -> None:
        self._erased = erased
        self._matches = matches
        self._channels = channels
        self._now = now
        scheduler.register(CARD_JOB, self._replace_card)
        scheduler.register(TITLES_JOB, self._rename_threads)

    async def _replace_card(self, job: Job) -> datetime | None:
        challenge = await self._erased.challenge(job.subject_id)
        if challenge is None:
            post = Post(msg("This challenge is closed, because a player deleted their data."))
        elif challenge.status is Status.OPEN:
            post = challenge_card(challenge)
        else:
            return None  # Closing it has replaced the card.
        card = job.server_id, job.payload["channel_id"], job.payload["message_id"]
        try:
            await self._channels.set_text(*card, post.text)
            await self._channels.edit_controls(*card, post.rows)
        except DISCORD_FAILURES as error:
            log.info("The card of challenge %s could not be replaced: %r", job.subject_id, error)
            return self._now() + AFTER_FAILURE
        return None

    async def _rename_threads(self, job: Job) -> datetime | None:
        stale = await self._erased.stale_titles(TITLES_AT_ONCE)
        for match_id in stale:
            try:
                with suppress(CorruptMatchError):
                    await self._rename_thread(match_id)
            except DISCORD_FAILURES as error:
                log.info("The thread of match %s could not be renamed: %r", match_id, error)
                await self._erased.title_has_failed(match_id)
                return self._now() + AFTER_FAILURE
            await self._erased.title_is_done(match_id)
        return self._now() + BETWEEN_TITLES if len(stale) == TITLES_AT_ONCE else None

    async def _rename_thread(self, match_id: int) -> None:
        match = await self._matches.get(match_id)
        if match and match.place.home_id and match.place.has_thread:
            # The title without names is one that AutoMod allows, and that no later erasure outdates.
            title = notices.thread_titles(match)[-1]
            await self._channels.threads.rename(match.server_id, match.place.home_id, title)
