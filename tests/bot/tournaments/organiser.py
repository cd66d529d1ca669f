"""Running tournaments through `Services` alone, with the real scheduler."""

import asyncio

from bot.matches.clocks import deadlines
from bot.matches.model import endings
from bot.people.model import Actor
from bot.referee.corrections import RECALCULATION_JOB
from bot.referee.model import Verdict
from bot.rules import find_form
from bot.servers.model import Channel
from bot.tournaments import jobs
from bot.tournaments.model import Format
from bot.tournaments.service import Proposal
from tests.bot.helpers import jobs_of, play, show
from tests.bot.referee.helpers import CALL, REFEREE, SERVER

_KINDS = (
    RECALCULATION_JOB,
    jobs.CHANNEL_JOB,
    jobs.START_JOB,
    jobs.RESULT_JOB,
    jobs.ADVANCE_JOB,
    jobs.PLACES_JOB,
)


def member(user_id):
    return Actor(user_id, f"P{user_id}", SERVER)


def running(event):
    return [pairing for pairing in event.pairings if pairing.is_running]


class Organiser:
    def __init__(self, services, clock):
        self.services, self.clock, self.lookup = services, clock, services.tournament_lookup
        self.tournaments, self.entries = services.tournaments, services.tournament_entries
        # The tournament that was last started.
        self.latest = 1

    async def create(self, kind, players, by=REFEREE, game="julgonu", channel=5, **options):
        proposal = Proposal("Cup", Format(kind), find_form(game), **{"clock": "10m"} | options)
        tournament = await self.tournaments.create(by, Channel(channel), proposal)
        for user_id in range(1, players + 1):
            await self.entries.join(member(user_id), tournament.id)
        return tournament.id

    async def start(self, kind, players, **options):
        self.latest = await self.create(kind, players, **options)
        await self.tournaments.start(REFEREE, self.latest)
        return await self.settled()

    async def settled(self, tournament_id=None):
        """Run the tournaments' jobs that are due, and return the tournament as they leave it."""
        self.services.scheduler.resume()
        async with asyncio.timeout(60):
            while await self._has_jobs_due():  # noqa: ASYNC110 (the scheduler has no such event)
                await asyncio.sleep(0.005)
        self.services.scheduler.pause()
        return await self.lookup.get(tournament_id or self.latest)

    async def _has_jobs_due(self):
        # In a transaction, so that no job can hand over to another between two of these reads.
        async with self.services.database.transaction(flush=False):
            return any([await jobs_of(self.services, kind, self.clock.now) for kind in _KINDS])

    def player(self, event, number):
        return member(event.by_number[number].user_id)

    async def titles(self, user_id):
        return (await self.lookup.titles(REFEREE, user_id, None, 3))[0]

    async def show(self, pairing):
        return await show(self.services, await self.services.matches.get(pairing.match_id))

    async def move(self, pairing):
        match = await self.show(pairing)
        return await play(self.services, match, str((await self.services.games.of(match)).legal_moves()[0]))

    async def win(self, pairing, winner):
        """Play a move, and then have the other player resign."""
        match = await self.move(pairing)
        loser = match.players[int(winner == pairing.white)]
        await self.services.play.act(match, member(loser.id), endings.resign)
        return await self.settled()

    async def time_out(self, pairing):
        """Let this match's deadline pass. No other has been shown, so no other clock runs."""
        match = await self.show(pairing)
        self.clock.now = match.deadline
        await self.services.matches.change(match, None, deadlines.tick)
        return await self.settled()

    async def finish_round(self, event):
        """White wins every running match."""
        for pairing in running(event):
            await self.win(pairing, pairing.white)
        return await self.settled()

    async def finish(self, event):
        while event.tournament.is_current:
            event = await self.finish_round(event)
        return event

    async def rule(self, pairing, verdict):
        """Give a match a result. `effects` is what the question and the receipt then said of the bracket."""
        refereeing = self.services.refereeing
        asked = await refereeing.propose_result(CALL, pairing.match_id, Verdict(verdict))
        self.effects = asked.effect, (await refereeing.confirm(REFEREE, asked.id)).effect
        return await self.settled()

    async def suspend_and_void(self, user_id):
        refereeing = self.services.refereeing
        await refereeing.confirm(REFEREE, (await refereeing.propose_voiding(CALL, user_id)).id)
        return await self.settled()
