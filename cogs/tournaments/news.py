"""Posting a tournament's card, rounds, standings and end, and noticing when its channel shuts or opens."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

import discord

from bot.jobs import MOST_ATTEMPTS, Job, PassingError
from bot.people.model import DELETED
from bot.storage.errors import StorageUnavailableError
from bot.tournaments.jobs import CARD_JOB, NEWS_JOB, NO_SHOW_JOB, REMINDER_JOB, REMOVAL_JOB, SEASON_JOB
from bot.tournaments.model import Departure, Status, Tournament
from bot.tournaments.service import CARD_PATIENCE
from bot.tournaments.standings import Table
from cogs.base import ParlourCog, Parts
from cogs.framework.post import Post
from cogs.tournaments import messages, season_messages
from cogs.tournaments.card import card
from cogs.tournaments.drawn_tables import drawn_page
from cogs.tournaments.tables import Page

_WAIT_FOR_CORRECTIONS = timedelta(seconds=2)


class TournamentNewsCog(ParlourCog):
    """Each job posts what is still owed, so one that fails halfway is simply run again."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        services = parts.services
        self._channels = parts.channels
        self._languages = services.languages
        self._now = services.transactions.now
        self._tournaments = services.tournaments
        self._lookup = services.tournament_lookup
        self._tournament_channels = services.tournament_channels
        self._seasons = services.seasons
        for kind, handler in (
            (CARD_JOB, self._show_card),
            (REMOVAL_JOB, self._take_down),
            (REMINDER_JOB, self._remind),
            (NEWS_JOB, self._show_news),
            (NO_SHOW_JOB, self._tell_no_shows),
            (SEASON_JOB, self._crown),
        ):
            services.scheduler.register(kind, handler, most_attempts=MOST_ATTEMPTS)

    @ParlourCog.listener("on_guild_channel_update")
    @ParlourCog.listener("on_guild_channel_delete")
    @ParlourCog.listener("on_thread_update")
    @ParlourCog.listener("on_thread_delete")
    @ParlourCog.listener("on_guild_role_update")
    @ParlourCog.listener("on_member_update")
    async def on_channel_changed(
        self, changed: discord.Thread | discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await self._look_at_channels(changed.guild.id, changed.id)

    @ParlourCog.listener("on_guild_available")
    @ParlourCog.listener("on_guild_join")
    async def on_server_back(self, server: discord.Guild) -> None:
        await self._look_at_channels(server.id)

    async def _look_at_channels(self, server_id: int, channel_id: int = 0) -> None:
        # A stored job looks again in any case, only later.
        with suppress(StorageUnavailableError):
            await self._tournament_channels.note_change(server_id, channel_id)

    async def _show_card(self, job: Job) -> datetime | None:
        if (roster := await self._lookup.get_roster(job.subject_id)) is None:
            return None
        tournament = roster.tournament
        is_commands_answer = tournament.made_by and not tournament.cards_retired
        if tournament.card_id:
            await self._edit(tournament, tournament.card_id, card(roster))
        elif is_commands_answer and self._now() < tournament.created_at + CARD_PATIENCE:
            return tournament.created_at + CARD_PATIENCE
        elif tournament.is_current and (
            message_id := await self._send(tournament, card(roster), f"card {tournament.cards_retired}")
        ):
            await self._tournaments.note_card(tournament, message_id)
        return None

    async def _take_down(self, job: Job) -> None:
        channel_id, message_id = job.payload["channel_id"], job.subject_id
        if moved_to := job.payload["moved_to"]:
            await self._channels.edit(
                channel_id, message_id, messages.moved(job.payload["name"], moved_to), job.server_id
            )
        else:
            await self._channels.delete(job.server_id, channel_id, message_id)

    async def _remind(self, job: Job) -> None:
        roster = await self._lookup.get_roster(job.subject_id)
        if roster and roster.tournament.status is Status.OPEN and self._now() < roster.tournament.date:
            for part, post in enumerate(messages.reminders(roster)):
                await self._send(roster.tournament, post, f"reminder {roster.tournament.starts_at} {part}")

    async def _show_news(self, job: Job) -> None:
        if (table := await self._lookup.get_table(job.subject_id)) is None:
            return
        told = await self._announce_leavers(table)
        is_new_round = told.status is Status.RUNNING and told.announced_round < told.round
        if is_new_round and await self._send(told, messages.new_rounds(table.event), f"round {told.round}"):
            told = replace(told, announced_round=told.round)
            await self._tournaments.note_news(told)
        if told.status is Status.RUNNING and told.round and not told.standings_id:
            post = messages.shared_standings(table, await self._first_page(table))
            message_id = await self._send(told, post, f"standings {told.cards_retired}")
            told = replace(told, standings_id=message_id)
            await self._tournaments.note_news(told)
        await self._announce_result(table, told)
        # The edit comes last, so that its failure holds up no announcement.
        if message_id := table.event.tournament.standings_id:
            await self._edit(
                told, message_id, messages.shared_standings(table, await self._first_page(table))
            )

    async def _announce_leavers(self, table: Table) -> Tournament:
        told = table.event.tournament
        gone = [each for each in table.event.entrants if each.departure is Departure.LEFT_SERVER]
        numbers = tuple(each.number for each in gone)
        new = [each for each in gone if each.number not in told.announced_leavers]
        if new and await self._send(told, messages.leavers(told, new), f"leavers {numbers}"):
            told = replace(told, announced_leavers=numbers)
            await self._tournaments.note_news(told)
        return told

    async def _announce_result(self, table: Table, told: Tournament) -> None:
        """Post the end, a new winner, or a corrected table. Referees announce a cancellation."""
        has_ended, winners = told.status in (Status.FINISHED, Status.CALLED_OFF), table.event.winners
        is_first = has_ended and told.announced_winners is None
        if has_ended and told.announced_winners != winners:
            post = messages.ending(table, await self._first_page(table))
            told = replace(told, announced_winners=winners)
        elif told.announced_corrections < told.corrections:
            post = messages.correction(table, await self._first_page(table))
        else:
            return
        is_finished = told.status is Status.FINISHED
        if is_finished and told.season_id:
            post = messages.with_season(post, await self._seasons.table_in(told.channel_id, told.season_id))
        if await self._send(told, post, f"result {told.announced_winners} {told.corrections}"):
            note = self._tournaments.note_result if is_first and is_finished else self._tournaments.note_news
            await note(replace(told, announced_corrections=told.corrections))

    async def _crown(self, job: Job) -> datetime | None:
        if (crowning := await self._seasons.crowning_due(job.subject_id)) is None:
            return None
        season = crowning.table.season
        if await self._seasons.is_being_corrected(season, job):
            return self._now() + _WAIT_FOR_CORRECTIONS
        post, nonce = (
            season_messages.crowned(crowning),
            _nonce("season", season.id, season.created_at, season.announcements),
        )
        for channel_id in crowning.channel_ids:
            if await self._channels.send(channel_id, post, nonce, server_id=season.server_id):
                await self._seasons.note_announced(crowning)
                return None
        raise PassingError("None of the season's channels takes messages.")

    async def _tell_no_shows(self, job: Job) -> None:
        if (event := await self._lookup.get(job.payload["tournament_id"])) is None:
            return
        for pairing in event.pairings:
            if pairing.match_id == job.subject_id and pairing.no_show:
                entrant = event.by_number[pairing.no_show]
                if entrant.user_id != DELETED and (post := messages.after_no_show(event.tournament, entrant)):
                    await self._send(event.tournament, post, f"no-show {job.subject_id} {entrant.departure}")

    async def _first_page(self, table: Table) -> Page:
        tournament = table.event.tournament
        language = await self._languages.of_channel(tournament.server_id, tournament.channel_id)
        return await drawn_page(table, language)

    async def _send(self, tournament: Tournament, post: Post, occasion: str) -> int | None:
        nonce = _nonce(tournament.id, tournament.created_at, occasion)
        sent = await self._channels.send(tournament.channel_id, post, nonce, server_id=tournament.server_id)
        if sent is None:
            await self._tournament_channels.must_wait(tournament)
        return sent

    async def _edit(self, tournament: Tournament, message_id: int, post: Post) -> None:
        if not await self._channels.edit(tournament.channel_id, message_id, post, tournament.server_id):
            await self._tournament_channels.must_wait(tournament)


def _nonce(*identity: object) -> str:
    return hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()
