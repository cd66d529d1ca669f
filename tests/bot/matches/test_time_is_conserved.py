"""No sequence of moves, takebacks, outages, gifts and vacations creates or loses time.

Seeded random sequences go through the model, and through the services and SQLite. After each step, the
banks and the deadline must be those of a ledger that counts every unit of time by itself.
"""

import random
from collections import Counter
from datetime import timedelta

import pytest

from bot.matches.clocks import clocks_sql, deadlines
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model import turns
from bot.matches.model.match import CASUAL, OfferKind, Origin, Place, Terms
from bot.matches.posts import Posted
from bot.matches.store import note_vacation
from bot.people.model import Actor
from bot.people.vacations.model import Vacation
from bot.refusals import LimitError
from bot.rules import find_form, new_game
from bot.servers import servers_sql
from tests.bot.matches.time_ledger import RULES, Ledger

SERVER = 9
# Turns of one move, of two moves, of two moves at the start only, and four seats.
FORMS = [("loa", "standard"), ("loa", "parachute"), ("foxhounds", "standard"), ("loa", "four-player")]


def actor(seat):
    return Actor(seat + 1, "Player", SERVER)


class InModel:
    """Changes a match as a value."""

    def __init__(self, services, clock, match):
        self.services, self.clock, self.match = services, clock, match
        self.vacations = {}

    async def move(self, game, move):
        self.match, _ = turns.play(self.match, game, move, self.clock.now)

    async def take_back(self, game, seat):
        self.match = turns.take_back(self.match, game, turns.start_of_last_turn(game, seat), self.clock.now)

    async def outage(self, since, until, rng):
        self.match = self.match.with_turn(self.match.turn.give_back(since, until))

    async def change(self, change):
        self.match = change(self.match, self.clock.now)

    async def leave(self, seat, days):
        self.vacations[seat] = Vacation(0, seat + 1, self.clock.now, self.clock.now + timedelta(days=days))
        self.match = note_vacation(self.match, self.vacations[seat], self.clock.now)

    async def come_back(self, seat):
        ended = self.vacations[seat]._replace(ends_at=self.clock.now)
        self.match = note_vacation(self.match, ended, self.clock.now)

    async def read(self):
        self.match = deadlines.see_board(self.match, self.match.step, Shown.AT_HOME, self.clock.now)
        return self.match


class InServices(InModel):
    """Changes a match as members and outages do, and reads it from the database after each step."""

    async def move(self, game, move):
        await self.services.play.move(self.match, actor(self.match.seat), move, self.match.step)

    async def take_back(self, game, seat):
        play = self.services.play
        match = await play.offer(self.match, actor(seat), OfferKind.TAKEBACK, self.match.step)
        number = match.open_offer(OfferKind.TAKEBACK).number
        for other in set(range(match.form.seats)) - {seat}:
            match = await play.answer(match, actor(other), number, accept=True)

    async def outage(self, since, until, rng):
        scopes = [clocks_sql.EVERYWHERE, clocks_sql.on_shard(0, 2), clocks_sql.in_server(SERVER)]
        async with self.services.transactions.begin() as transaction:
            await self.services.matches.give_back(transaction, rng.choice(scopes), since, until)

    async def change(self, change):
        await self.services.matches.change(self.match, None, change)

    async def leave(self, seat, days):
        await self.services.vacations.take(actor(seat), days)

    async def come_back(self, seat):
        assert await self.services.vacations.end(actor(seat))

    async def read(self):
        """Also have the board posted, or its clock would not run."""
        self.match, posts, pending = await self.services.announcements.showing(self.match.id)
        for job in pending:
            await self.services.announcements.mark_posted(job, self.match, Posted(self.match.place, posts))
        self.match = await self.services.matches.get(self.match.id)
        return self.match


class Run:
    """One random sequence. Each step is taken by both the bot and the ledger."""

    def __init__(self, bot, rules, rng):
        self.bot, self.rules, self.rng = bot, rules, rng
        form = bot.match.form
        self.games, self.ledger = [new_game(form.kind.key, form.variant)], Ledger(rules, form.seats)
        self.unit, self.start, self.seats = timedelta(seconds=rules.unit_seconds), bot.clock.now, form.seats
        self.seen = Counter()

    async def play(self, steps):
        kinds = [self.wait, self.move, self.outage, self.vacation, self.take_back, self.gift, self.grant]
        await self.bot.read()
        for step in self.rng.choices(kinds, [10, 7, 5, 3, 2, 1, 1], k=steps):
            await step()
            match, ledger = await self.bot.read(), self.ledger
            if match.result:
                return
            if self.rules.increment:
                held = list(match.turn.banks_with(match.turn.held))
                assert held == [bank * self.unit for bank in ledger.banks], step.__name__
            if ledger.left:
                assert match.deadline == self.at(ledger.deadline), step.__name__
            else:
                assert match.deadline <= self.at(ledger.now), step.__name__
                self.seen["out of time"] += 1

    def at(self, unit):
        return self.start + unit * self.unit

    async def wait(self):
        self.ledger.now += self.rng.randint(0, self.rng.choice([3, 20, 20, 20, 2 * self.rules.time]))
        self.bot.clock.now = self.at(self.ledger.now)

    async def move(self):
        game = self.games[-1]
        move = self.rng.choice(game.legal_moves())
        await self.bot.move(game, move)
        for played in (await self.bot.read()).moves[len(game.moves) :]:
            self.games.append(self.games[-1].play(played))
        self.seen["move on vacation"] += self.ledger.is_away(game.seat)
        self.seen["half a turn"] += self.games[-1].is_mid_turn
        self.ledger.come_back(game.seat)
        if not self.games[-1].is_mid_turn:
            self.ledger.finish_turn(len(game.moves), self.games[-1].seat)

    async def take_back(self):
        seat = self.rng.randrange(self.seats)
        keeps = turns.start_of_last_turn(self.games[-1], seat)
        if keeps is not None:
            await self.bot.take_back(self.games[-1], seat)
            del self.games[keeps + 1 :]
            self.ledger.take_back(keeps, seat)
            self.seen["takeback"] += 1

    async def outage(self):
        """End an outage that began at any earlier time. Some are noticed only a while after their end."""
        until = self.ledger.now - self.rng.choice([0, 0, self.rng.randint(0, 15)])
        units = set(range(until - self.rng.randint(1, 30), until))
        await self.bot.outage(self.at(min(units)), self.at(until), self.rng)
        self.seen["two outages"] += bool(units & self.ledger.down)
        self.seen["outage on vacation"] += bool(units & self.ledger.away[self.ledger.seat])
        self.ledger.down |= units

    async def vacation(self):
        seat, days = self.rng.randrange(self.seats), self.rng.randint(1, 3)
        if self.ledger.is_away(seat):
            await self.bot.come_back(seat)
            self.ledger.come_back(seat)
        else:
            await self.bot.leave(seat, days)
            self.ledger.leave(seat, timedelta(days=days) // self.unit)
            self.seen["vacation too late"] += seat == self.ledger.seat and not self.ledger.left

    async def gift(self):
        giver = actor((self.ledger.seat + 1) % self.seats).id
        room = (self.rules.cap or 2 * self.rules.time) - self.ledger.left
        if 10 * room < self.rules.gift:
            with pytest.raises(LimitError):
                deadlines.give_time(self.bot.match, giver, self.bot.clock.now)
            return
        await self.bot.change(lambda match, now: deadlines.give_time(match, giver, now))
        self.ledger.add(min(room, self.rules.gift))
        self.seen["gift"] += 1

    async def grant(self):
        units = self.rng.randint(1, 40)
        await self.bot.change(lambda match, now: deadlines.grant_time(match, units * self.unit, now))
        self.ledger.add(units)


async def new_match(services, form, clock_key):
    async with services.transactions.begin() as transaction:
        servers_sql.remember(transaction.db, SERVER)
        transaction.db.queue("DELETE FROM vacations")
        transaction.db.queue("DELETE FROM matches")
        return await services.matches.start(
            transaction,
            server_id=SERVER,
            terms=Terms(form, clock_key),
            user_ids=range(1, form.seats + 1),
            place=Place(5),
            origin=Origin("challenge"),
            policy=CASUAL,
        )


@pytest.mark.parametrize(
    ("driver", "runs", "clock_key"),
    [*((InModel, 16, key) for key in RULES), *((InServices, 4, key) for key in ("10m+10s", "7d+1d", "3d"))],
)
async def test_no_sequence_creates_or_loses_time(services, clock, clock_key, driver, runs):
    services.outages.note_shard_up(0)
    await services.outages.settle()
    seen = Counter()
    for seed in range(runs):
        match = await new_match(services, find_form(*FORMS[seed % len(FORMS)]), clock_key)
        run = Run(driver(services, clock, match), RULES[clock_key], random.Random(f"{clock_key} {seed}"))
        await run.play(70)
        seen += run.seen
    hard_cases = {"half a turn", "takeback", "two outages", "outage on vacation", "move on vacation", "gift"}
    if driver is InModel:
        hard_cases |= {"out of time", "vacation too late"}
    assert hard_cases <= set(seen)
