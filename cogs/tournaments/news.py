"""Posting a tournament's card, rounds, standings and end, and keeping them up to date."""

import hashlib
from dataclasses import replace
from datetime import datetime

from bot.jobs import Job
from bot.people.model import DELETED
from bot.tournaments.jobs import CARD_JOB, NEWS_JOB, NO_SHOW_JOB
from bot.tournaments.model import Status, Tournament
from bot.tournaments.service import CARD_PATIENCE
from bot.tournaments.standings import Table
from cogs.base import Parts
from cogs.framework.post import Post
from cogs.tournaments import messages
from cogs.tournaments.card import card

# About a day of tries.
_MOST_ATTEMPTS = 30


class News:
    """Each job posts what is still owed, so one that fails halfway is simply run again."""

    def __init__(self, parts: Parts) -> None:
        services = parts.services
        self._channels = parts.channels
        self._now = services.transactions.now
        self._tournaments = services.tournaments
        self._lookup = services.tournament_lookup
        self._tournament_channels = services.tournament_channels
        services.scheduler.register(CARD_JOB, self._show_card, most_attempts=_MOST_ATTEMPTS)
        services.scheduler.register(NEWS_JOB, self._show_news, most_attempts=_MOST_ATTEMPTS)
        services.scheduler.register(NO_SHOW_JOB, self._tell_no_shows, most_attempts=_MOST_ATTEMPTS)

    async def _show_card(self, job: Job) -> datetime | None:
        if (roster := await self._lookup.get_roster(job.subject_id)) is None:
            return None
        tournament = roster.tournament
        if tournament.card_id:
            await self._edit(tournament, tournament.card_id, card(roster))
        elif tournament.made_by and self._now() < tournament.created_at + CARD_PATIENCE:
            return tournament.created_at + CARD_PATIENCE
        elif tournament.is_current and (message_id := await self._send(tournament, card(roster), "card")):
            await self._tournaments.note_card(tournament.id, message_id)
        return None

    async def _show_news(self, job: Job) -> None:
        if (table := await self._lookup.get_table(job.subject_id)) is None:
            return
        told = table.event.tournament
        is_new_round = told.status is Status.RUNNING and told.announced_round < told.round
        if is_new_round and await self._send(told, messages.new_rounds(table.event), f"round {told.round}"):
            told = replace(told, announced_round=told.round)
            await self._tournaments.note_news(told)
        if told.status is Status.RUNNING and told.round and not told.standings_id:
            message_id = await self._send(told, messages.shared_standings(table), "standings")
            told = replace(told, standings_id=message_id)
            await self._tournaments.note_news(told)
        await self._announce_result(table, told)
        # The edit comes last, so that its failure holds up no announcement.
        if message_id := table.event.tournament.standings_id:
            await self._edit(told, message_id, messages.shared_standings(table))

    async def _announce_result(self, table: Table, told: Tournament) -> None:
        """Post the end, a new winner, or a corrected table. Referees announce a cancellation."""
        has_ended, winners = told.status in (Status.FINISHED, Status.CALLED_OFF), table.event.winners
        if has_ended and told.announced_winners != winners:
            post, told = messages.ending(table), replace(told, announced_winners=winners)
        elif told.announced_corrections < told.corrections:
            post = messages.correction(table)
        else:
            return
        if await self._send(told, post, f"result {told.announced_winners} {told.corrections}"):
            await self._tournaments.note_news(replace(told, announced_corrections=told.corrections))

    async def _tell_no_shows(self, job: Job) -> None:
        if (event := await self._lookup.get(job.payload["tournament_id"])) is None:
            return
        for pairing in event.pairings:
            if pairing.match_id == job.subject_id and pairing.no_show:
                entrant = event.by_number[pairing.no_show]
                if entrant.user_id != DELETED and (post := messages.after_no_show(event.tournament, entrant)):
                    await self._send(event.tournament, post, f"no-show {job.subject_id} {entrant.departure}")

    async def _send(self, tournament: Tournament, post: Post, occasion: str) -> int | None:
        identity = (tournament.id, tournament.created_at, occasion)
        nonce = hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()
        sent = await self._channels.send(tournament.channel_id, post, nonce, server_id=tournament.server_id)
        if sent is None:
            await self._tournament_channels.must_wait(tournament)
        return sent

    async def _edit(self, tournament: Tournament, message_id: int, post: Post) -> None:
        if not await self._channels.edit(tournament.channel_id, message_id, post, tournament.server_id):
            await self._tournament_channels.must_wait(tournament)
