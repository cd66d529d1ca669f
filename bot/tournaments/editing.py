"""Changing a tournament's terms before it starts, and its name or channel at any time."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.people.model import Actor
from bot.referee.model import ActKind
from bot.refusals import OutdatedError, RefusedError
from bot.servers.model import Channel
from bot.servers.presence import Presence
from bot.servers.referees import Referees
from bot.servers.service import Servers
from bot.servers.sight import Sight, Venue
from bot.servers.time_zones import TimeZones
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.text.markup import channel_links, mention
from bot.tournaments import jobs, times, tournaments_sql
from bot.tournaments.changes import log_act, remove_message, retire_card
from bot.tournaments.event import Roster
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.model import Status, Tournament
from bot.tournaments.service import check_terms


class Edit(NamedTuple):
    """What a referee wants changed. Whatever is None stays. `starts` is as typed."""

    name: str | None = None
    starts: str | None = None
    clock: str | None = None
    rounds: int | None = None
    channel: Channel | None = None

    @property
    def changes_terms(self) -> bool:
        return (self.starts, self.clock, self.rounds) != (None, None, None)

    def check_not_empty(self) -> None:
        if self == Edit():
            raise RefusedError(msg("Say what to change: `name`, `starts`, `clock`, `rounds` or `channel`."))


class TournamentEditor:
    def __init__(
        self,
        transactions: Transactions,
        lookup: TournamentLookup,
        referees: Referees,
        servers: Servers,
        sight: Sight,
        presence: Presence,
        time_zones: TimeZones,
    ) -> None:
        self._transactions = transactions
        self._lookup = lookup
        self._referees = referees
        self._servers = servers
        self._sight = sight
        self._presence = presence
        self._time_zones = time_zones

    async def edit(self, actor: Actor, tournament_id: int, edit: Edit) -> Tournament:
        """Make all of the changes or none. Entrants stay, and so do matches that have begun."""
        await self._referees.check(actor)
        edit.check_not_empty()
        self._servers.check_clock(edit.clock)
        roster, starts_at = await self._lookup.find(actor, tournament_id), None
        if edit.starts is not None:
            zone = await self._time_zones.of(actor.server_id)
            starts_at = times.read_start(edit.starts, self._transactions.now(), zone)
        if edit.channel and edit.channel.id != roster.tournament.channel_id:
            await self._check_may_move(actor, roster, edit.channel)
        async with self._transactions.begin(actor) as transaction:
            roster = await self._lookup.find(actor, tournament_id, transaction)
            before, after = roster.tournament, _edited(roster.tournament, edit, starts_at)
            if after != before:
                await log_act(transaction, ActKind.EDIT, actor, replace(roster, tournament=after))
            tournaments_sql.set_terms(transaction.db, after)
            if after.starts_at != before.starts_at:
                await jobs.schedule_start(transaction, after)
            if after.channel_id != before.channel_id:
                await _leave_channel(transaction, before, after.channel_id)
            await jobs.schedule(transaction, after, jobs.CARD_JOB, jobs.ADVANCE_JOB)
        return after

    async def _check_may_move(self, actor: Actor, roster: Roster, channel: Channel) -> None:
        server_id, there = actor.server_id, channel_links([channel.id])
        if not await self._sight.can_enter(actor, channel.id):
            raise RefusedError(msg("You can move a tournament only to a channel that you can see."))
        await self._servers.check_match_may_start(server_id, channel)
        if not await self._presence.is_open(server_id, channel.id):
            raise RefusedError(
                msg("I can't post in {channel}, so the tournament stays where it is.", channel=there)
            )
        tournament = roster.tournament
        if not tournament.is_current or await self._sight.may_repeat(
            Venue(server_id, channel.id), tournament.channel_id
        ):
            return
        # Every player must see the new channel, or their clock would run for boards that they can't see.
        for user_id in (roster.by_number[number].user_id for number in roster.active):
            can_view = await self._sight.can_view(server_id, user_id, channel.id)
            if not can_view and await self._sight.is_member(server_id, user_id):
                raise RefusedError(
                    msg(
                        "{member} plays in it and can't see {channel}. Let them in, or withdraw them first.",
                        member=mention(user_id),
                        channel=there,
                    )
                )


def _edited(before: Tournament, edit: Edit, starts_at: datetime | None) -> Tournament:
    if edit.changes_terms and before.status is not Status.OPEN:
        raise OutdatedError(
            msg("That tournament has started or is over, so only its `name` and `channel` can change.")
        )
    after = replace(
        before,
        name=before.name if edit.name is None else " ".join(edit.name.split()),
        clock=edit.clock or before.clock,
        rounds_asked=edit.rounds or before.rounds_asked,
        channel_id=edit.channel.id if edit.channel else before.channel_id,
    )
    check_terms(after)
    # The rest of a series follows the new time.
    return replace(after, starts_at=starts_at, series_starts_at=None) if starts_at else after


async def _leave_channel(transaction: Transaction, tournament: Tournament, new_channel_id: int) -> None:
    """Have the card point to the new channel, and take down standings that would go stale."""
    retire_card(transaction, tournament, moved_to=new_channel_id)
    if tournament.standings_id and tournament.is_current:
        remove_message(transaction, tournament, tournament.standings_id)
    tournaments_sql.forget_standings(transaction.db, tournament.id)
    await jobs.schedule(transaction, tournament, jobs.CHANNEL_JOB)
