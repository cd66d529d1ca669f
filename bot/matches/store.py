"""Storing each change to a match in one transaction, together with all that follows from it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.jobs import Job
from bot.matches import damaged_sql, matches_sql
from bot.matches.clocks import clocks_sql
from bot.matches.clocks.model import CLOCK_JOB, CLOCKS, DEADLINE_MOVED_JOB, WORTH_TELLING
from bot.matches.clocks.turn_clock import Absence, Banks, TurnClock
from bot.matches.held_messages import HeldMessages
from bot.matches.jobs import (
    COMPUTER_JOB,
    PLAYED_AGAIN_JOB,
    Announcement,
    announcement_payload,
    announcements_after,
    job_for,
    work_after,
)
from bot.matches.model.match import Match, Origin, Place, Player, Policy, Result, Terms
from bot.matches.plans import plans_sql
from bot.matches.watchers import MatchEvent, Watchers
from bot.people import people_sql
from bot.people.model import Actor
from bot.people.vacations import vacations_sql
from bot.people.vacations.model import Vacation
from bot.refusals import NotFoundError
from bot.storage.transactions import Transaction, Transactions, record_activity
from bot.text import msg

# Returns the match as it should be at that time, or the very same object if nothing is to change.
Change = Callable[[Match, datetime], Match]
# Writes what has to commit together with a result, and returns the match with anything that it added.
Recorder = Callable[[Transaction, Match, Result], Awaitable[Match]]

# Writes what has to commit together with a change. It is given the match as it was before.
Consequence = Callable[[Transaction, Match], Awaitable[None]]
# Takes a changed match further before it is stored, by what the same transaction reads.
Sequel = Callable[[Transaction, Match], Awaitable[Match]]


class MatchStore:
    def __init__(self, transactions: Transactions, watchers: Watchers, held: HeldMessages) -> None:
        self._held = held
        self._transactions = transactions
        self._watchers = watchers
        self._recorders: list[Recorder] = []
        self._subscribers: list[tuple[str, str | None]] = []

    def record_results_with(self, recorder: Recorder) -> None:
        """Run `recorder` inside the transaction of every result. Prefer `subscribe`, which delays no move."""
        self._recorders.append(recorder)

    def subscribe(self, job_kind: str, *, origin: str | None = None) -> None:
        """Have a job of this kind commit with every result, or with those of one kind of origin.

        Its subject is the match, and its payload holds the `origin_id`. It is stored again whenever a
        referee changes that result.
        """
        self._subscribers.append((job_kind, origin))

    async def get(self, match_id: int) -> Match | None:
        return await matches_sql.get(self._transactions.reader, match_id)

    async def start(
        self,
        transaction: Transaction,
        *,
        server_id: int,
        terms: Terms,
        user_ids: Sequence[int],
        place: Place,
        origin: Origin,
        policy: Policy,
        rematch_of: int | None = None,
        card_id: int | None = None,
    ) -> Match:
        """Store a new match. `user_ids` are in the order of the seats. A match has one rematch at most.

        `card_id` is a message in its channel that can serve as its start card.
        """
        clock, seat = CLOCKS.get(terms.clock or ""), terms.form.parse_position(terms.start).seat
        banks = Banks((clock.time,) * terms.form.seats) if clock and clock.is_bank else None
        turn = TurnClock(
            clock, seat, transaction.now, banks, waits_for_vacations=policy.waits_for_vacations(clock)
        )
        match = Match(
            id=0,
            server_id=server_id,
            terms=terms,
            origin=origin,
            policy=policy,
            players=tuple(map(Player, user_ids)),
            place=place,
            started_at=transaction.now,
            turn=turn.next_turn(seat, transaction.now, policy.first_move_limit(clock)),
            started_by=transaction.interaction_id,
            seat=seat,
        )
        if clock:
            for vacation in await vacations_sql.under_way(transaction.db, user_ids, transaction.now):
                match = note_vacation(match, vacation, transaction.now)
        match = await matches_sql.add(transaction.db, match)
        if card_id:
            matches_sql.set_card(transaction.db, match.id, card_id)
        _schedule_jobs(transaction, None, match, self._held)
        if rematch_of and (earlier := await matches_sql.get(transaction.db, rematch_of)):
            earlier.check_not_played_again()
            matches_sql.set_rematch(transaction.db, earlier.id, match.id)
            transaction.schedule(job_for(PLAYED_AGAIN_JOB, earlier, transaction.now))
            self.publish(transaction, earlier.id)
        self.publish(transaction, match.id, match)
        return match

    async def change(
        self,
        match: Match,
        actor: Actor | None,
        change: Change,
        then: Consequence | None = None,
        *,
        sequel: Sequel | None = None,
        flush: bool = True,
    ) -> Match:
        """Apply a change in a transaction of its own, and return the match as stored.

        If another change came first, this one is judged again against the match as that one left it.
        `then` runs even if nothing changes. Without `flush`, a power cut can undo the transaction.
        """
        while True:
            try:
                async with self._transactions.begin(actor, flush=flush) as transaction:
                    changed = change(match, transaction.now)
                    if sequel:
                        changed = await sequel(transaction, changed)
                    if actor and changed is not match and _has_new_name(match, actor):
                        people_sql.remember_name(transaction.db, actor)
                        changed = _with_name(changed, actor)
                    saved = match if changed is match else await self.save(transaction, match, changed)
                    if then:
                        await then(transaction, match)
                    if actor is None and flush:
                        record_activity(transaction.db, transaction.now)
                return saved
            except matches_sql.ConflictError:
                current = await self.get(match.id)
                if current is None:
                    raise NotFoundError(msg("That match has been deleted.")) from None
                match = current

    async def save(self, transaction: Transaction, before: Match, changed: Match) -> Match:
        """Store a change as part of a transaction, which fails with ConflictError if another came first."""
        match = _stamp(before, replace(changed, version=before.version + 1), transaction.interaction_id)
        matches_sql.update(transaction.db, match)
        _schedule_jobs(transaction, before, match, self._held)
        if match.result or len(match.moves) < len(before.moves):
            plans_sql.clear(transaction.db, match.id)
        if result := match.result:
            transaction.cancel(CLOCK_JOB, match.id)
            for record in self._recorders:
                match = await record(transaction, match, result)
            self._tell_subscribers(transaction, match)
        self.publish(transaction, match.id, match)
        return match

    async def change_clocks(
        self, transaction: Transaction, scope: clocks_sql.Scope, change: Callable[[TurnClock], TurnClock]
    ) -> None:
        """Change the clocks of many open matches at once, and see that each has a job to watch it."""
        async for match_id, turn in clocks_sql.clocks_in(transaction.db, scope):
            clocks_sql.put(transaction.db, match_id, change(turn))
            self.publish(transaction, match_id)
        # A job that now runs too early postpones itself to the new deadline.
        clocks_sql.schedule_for_each(transaction.db, scope, CLOCK_JOB, transaction.now)
        transaction.wake_at = transaction.now

    async def give_back(
        self, transaction: Transaction, scope: clocks_sql.Scope, since: datetime, until: datetime
    ) -> None:
        """Give an outage back to many clocks, and have their boards corrected if it was long enough."""
        await self.change_clocks(transaction, scope, lambda turn: turn.give_back(since, until))
        if until - since >= WORTH_TELLING:
            self.correct_boards(transaction, scope)

    def correct_boards(self, transaction: Transaction, scope: clocks_sql.Scope) -> None:
        moved = scope.where("clock IS NOT NULL AND given_back > 0")
        clocks_sql.schedule_for_each(transaction.db, moved, DEADLINE_MOVED_JOB, transaction.now)

    def save_correction(self, transaction: Transaction, corrected: Match) -> None:
        """Store a finished match's new result. No recorder runs, so the caller puts their records right."""
        match = replace(corrected, version=corrected.version + 1)
        matches_sql.update(transaction.db, match)
        self._tell_subscribers(transaction, match)
        self.publish(transaction, match.id, match)

    async def close_damaged(self, transaction: Transaction, match_id: int) -> None:
        """End a match that can't be played on, with no result.

        Only the subscribers to its origin hear of that, since they may be waiting for it. They must be able
        to do without reading the match.
        """
        row = await damaged_sql.close(transaction.db, match_id, transaction.now)
        plans_sql.clear(transaction.db, match_id)
        for kind in (CLOCK_JOB, DEADLINE_MOVED_JOB, COMPUTER_JOB, *Announcement):
            transaction.cancel(kind, match_id)
        for kind, origin in self._subscribers:
            if origin == row["origin"]:
                job = Job(kind, match_id, transaction.now, row["version"], server_id=row["server_id"])
                transaction.schedule(job._replace(payload={"origin_id": row["origin_id"]}))
        self.publish(transaction, match_id)

    def publish(self, transaction: Transaction, match_id: int, match: Match | None = None) -> None:
        """Have the match's watchers told when the transaction has committed."""
        event = MatchEvent(match_id, match, transaction.interaction_id)
        transaction.after_commit.append(partial(self._watchers.publish, event))

    def _tell_subscribers(self, transaction: Transaction, match: Match) -> None:
        for kind, origin in self._subscribers:
            if origin in (None, match.origin.kind):
                job = job_for(kind, match, transaction.now)
                transaction.schedule(job._replace(payload={"origin_id": match.origin.id}))


def note_vacation(match: Match, vacation: Vacation, now: datetime) -> Match:
    """Record that a player's vacation has begun, has a new length, or is over."""
    seat, until = match.seat_of(vacation.user_id), vacation.ends_at
    return match.with_turn(match.turn.with_absence(Absence(seat, vacation.starts_at, until, until <= now)))


def _has_new_name(match: Match, actor: Actor) -> bool:
    # From the bot's DM, a member's name is not the one that they have in the match's server.
    return match.server_id == actor.server_id and match.players[match.seat_of(actor.id)].name != actor.name


def _with_name(match: Match, actor: Actor) -> Match:
    players = (each._replace(name=actor.name) if each.id == actor.id else each for each in match.players)
    return replace(match, players=tuple(players))


def _stamp(before: Match, match: Match, interaction_id: int | None) -> Match:
    """Record the interaction behind a new step or offer, so that controls from before it are refused."""
    if interaction_id is None:
        return match
    offers = tuple(
        offer._replace(made_by=interaction_id) if offer.number == match.version else offer
        for offer in match.offers
    )
    return replace(
        match, offers=offers, stepped_by=interaction_id if match.step != before.step else match.stepped_by
    )


def _schedule_jobs(transaction: Transaction, before: Match | None, match: Match, held: HeldMessages) -> None:
    for job in work_after(before, match, transaction.now):
        transaction.schedule(job)
    for kind in announcements_after(before, match):
        job = job_for(kind, match, transaction.now)._replace(payload=announcement_payload(transaction.now))
        # An interaction posts its own change, so the scheduler need not race it.
        transaction.schedule(held.held_if_seen(job, match), wake=transaction.interaction_id is None)
