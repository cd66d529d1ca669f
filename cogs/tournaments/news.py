"""Posting a tournament's card, rounds, standings and end, and keeping them up to date."""

import asyncio
import hashlib
from dataclasses import replace
from datetime import datetime

from bot.jobs import Job
from bot.tournaments.jobs import CARD_JOB, NEWS_JOB, NO_SHOW_JOB
from bot.tournaments.model import Event, Status, Tournament
from bot.tournaments.service import CARD_PATIENCE, Tournaments
from cogs.base import Parts
from cogs.framework.post import Post
from cogs.play.publisher import MOST_ATTEMPTS
from cogs.tournaments import messages
from cogs.tournaments.card import card


class News:
    """Play never waits for these messages, so a channel that takes none holds up no round."""

    def __init__(self, parts: Parts, tournaments: Tournaments) -> None:
        self._channels = parts.channels
        self._now = parts.services.transactions.now
        self._tournaments = tournaments
        parts.services.scheduler.register(CARD_JOB, self._show_card, most_attempts=MOST_ATTEMPTS)
        parts.services.scheduler.register(NEWS_JOB, self._show_news, most_attempts=MOST_ATTEMPTS)
        parts.services.scheduler.register(NO_SHOW_JOB, self._tell_no_show, most_attempts=MOST_ATTEMPTS)

    async def _show_card(self, job: Job) -> datetime | None:
        if (event := await self._tournaments.get(job.subject_id)) is None:
            return None
        tournament = event.tournament
        if tournament.card_id:
            await self._edit(tournament, tournament.card_id, card(event))
        elif tournament.made_by and self._now() < tournament.created_at + CARD_PATIENCE:
            return tournament.created_at + CARD_PATIENCE
        elif tournament.is_current and (message_id := await self._send(tournament, card(event), "card")):
            await self._tournaments.note_card(tournament.id, message_id)
        return None

    async def _show_news(self, job: Job) -> None:
        if (event := await self._tournaments.get(job.subject_id)) is None:
            return
        tournament = event.tournament
        if tournament.status is Status.RUNNING and tournament.announced_round < tournament.round:
            await self._send(tournament, messages.new_rounds(event), f"round {tournament.round}")
            tournament = replace(tournament, announced_round=tournament.round)
            await self._tournaments.note_news(tournament)
        if tournament.standings_id or (tournament.status is Status.RUNNING and tournament.round):
            tournament = await self._show_standings(
                tournament, await asyncio.to_thread(messages.shared_standings, event)
            )
        if _is_end_news(event):
            occasion = f"end {tournament.announced_winners} {event.winners}"
            await self._send(tournament, await asyncio.to_thread(messages.ending, event), occasion)
            await self._tournaments.note_news(replace(tournament, announced_winners=event.winners))

    async def _tell_no_show(self, job: Job) -> None:
        event = await self._tournaments.get(job.payload["tournament_id"])
        if event and (entrant := event.withdrawn_for_missing(job.subject_id)):
            post = messages.withdrawn_for_no_shows(event.tournament, entrant)
            await self._send(event.tournament, post, f"no-show {job.subject_id}")

    async def _show_standings(self, tournament: Tournament, post: Post) -> Tournament:
        if tournament.standings_id:
            await self._edit(tournament, tournament.standings_id, post)
        else:
            tournament = replace(tournament, standings_id=await self._send(tournament, post, "standings"))
            await self._tournaments.note_news(tournament)
        return tournament

    async def _send(self, tournament: Tournament, post: Post, occasion: str) -> int | None:
        identity = (tournament.id, tournament.created_at, occasion)
        nonce = hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()
        return await self._channels.send(tournament.channel_id, post, nonce, server_id=tournament.server_id)

    async def _edit(self, tournament: Tournament, message_id: int, post: Post) -> None:
        await self._channels.edit(tournament.channel_id, message_id, post, tournament.server_id)


def _is_end_news(event: Event) -> bool:
    # A cancellation is announced as a referee's act.
    has_ended = event.tournament.status in (Status.FINISHED, Status.CALLED_OFF)
    return has_ended and event.tournament.announced_winners != event.winners
