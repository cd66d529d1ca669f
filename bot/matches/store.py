"""Storing each change to a match in one transaction, together with all that follows from it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.jobs import Job
from bot.matches import damaged_sql, matches_sql
from bot.matches.clocks import clocks_sql
from bot.matches.clocks.model import CLOCK_JOB, DEADLINE_MOVED_JOB, Banks
from bot.matches.jobs import (
    COMPUTER_JOB,
    PLAYED_AGAIN_JOB,
    Announcement,
    announcement_payload,
    announcements_after,
    job_for,
    work_after,
)
from bot.matches.model.match import Match, Place, Player, Result, Terms
from bot.matches.model.policy import Origin, Policy
from bot.matches.model.timekeeping import note_vacation
from bot.matches.watchers import Happening, MatchEvent, Watchers
from bot.people import people_sql
from bot.people.model import Actor
from bot.people.vacations import vacations_sql
from bot.refusals import NotFoundError
from bot.storage import activity
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg

# Returns the match as it should be at that time, or the very same object if nothing is to change.
Change = Callable[[Match, datetime], Match]
# Writes what has to commit together with a result, and returns the match with anything that it added.
Recorder = Callable[[Transaction, Match, Result], Awaitable[Match]]

# Writes what has to commit together with a change. It is given the match as it was before.
Consequence = Callable[[Transaction, Match], Awaitable[None]]


class MatchStore:
    def __init__(self, transactions: Transactions, watchers: Watchers) -> None:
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
    ) -> Match:
        """Store a new match. `user_ids` are in the order of the seats. A match has one rematch at most."""
        match = Match(
            id=0,
            server_id=server_id,
            terms=terms,
            origin=origin,
            policy=policy,
            players=tuple(map(Player, user_ids)),
            place=place,
            started_at=transaction.now,
            turn_started_at=transaction.now,
            started_by=transaction.interaction_id,
            seat=terms.form.parse_position(terms.start).seat,
        )
        match = await matches_sql.add(transaction.db, await _with_clocks_set(transaction, match))
        _schedule_jobs(transaction, None, match)
        if rematch_of and (earlier := await matches_sql.get(transaction.db, rematch_of)):
            earlier.check_not_played_again()
            matches_sql.set_rematch(transaction.db, earlier.id, match.id)
            transaction.schedule(job_for(PLAYED_AGAIN_JOB, earlier, transaction.now))
            self.publish(transaction, earlier.id, Happening.OTHER)
        self.publish(transaction, match.id, Happening.STARTED, match)
        return match

    async def change(
        self, match: Match, actor: Actor | None, change: Change, then: Consequence | None = None
    ) -> Match:
        """Apply a change in a transaction of its own, and return the match as stored.

        If another change came first, this one is judged again against the match as that one left it.
        """
        while True:
            try:
                async with self._transactions.begin(actor) as transaction:
                    changed = change(match, transaction.now)
                    if changed is match:
                        return match
                    saved = await self.save(transaction, match, changed)
                    if then:
                        await then(transaction, match)
                    if actor is None:
                        activity.record(transaction.db, transaction.now)
                    elif _has_new_name(match, actor):
                        people_sql.remember_name(transaction.db, actor)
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
        _schedule_jobs(transaction, before, match)
        if result := match.result:
            transaction.cancel(CLOCK_JOB, match.id)
            for record in self._recorders:
                match = await record(transaction, match, result)
            self._tell_subscribers(transaction, match)
        self.publish(transaction, match.id, _happening(before, match), match)
        return match

    def save_correction(self, transaction: Transaction, corrected: Match) -> None:
        """Store a finished match's new result. No recorder runs, so the caller puts their records right."""
        match = replace(corrected, version=corrected.version + 1)
        matches_sql.update(transaction.db, match)
        self._tell_subscribers(transaction, match)
        self.publish(transaction, match.id, Happening.CORRECTED, match)

    async def close_damaged(self, transaction: Transaction, match_id: int) -> None:
        """End a match that can't be played on, with no result.

        Only the subscribers to its origin hear of that, since they may be waiting for it. They must be able
        to do without reading the match.
        """
        row = await damaged_sql.close(transaction.db, match_id, transaction.now)
        for kind in (CLOCK_JOB, DEADLINE_MOVED_JOB, COMPUTER_JOB, *Announcement):
            transaction.cancel(kind, match_id)
        for kind, origin in self._subscribers:
            if origin == row["origin"]:
                job = Job(kind, match_id, transaction.now, row["version"], server_id=row["server_id"])
                transaction.schedule(job._replace(payload={"origin_id": row["origin_id"]}))
        self.publish(transaction, match_id, Happening.ENDED)

    def publish(
        self, transaction: Transaction, match_id: int, what: Happening, match: Match | None = None
    ) -> None:
        """Have the match's watchers told when the transaction has committed."""
        event = MatchEvent(match_id, what, match, transaction.interaction_id)
        transaction.after_commit.append(partial(self._watchers.publish, event))

    def _tell_subscribers(self, transaction: Transaction, match: Match) -> None:
        for kind, origin in self._subscribers:
            if origin in (None, match.origin.kind):
                job = job_for(kind, match, transaction.now)
                transaction.schedule(job._replace(payload={"origin_id": match.origin.id}))


async def _with_clocks_set(transaction: Transaction, match: Match) -> Match:
    """Fill a new match's banks, and tell it of any player who is on vacation."""
    if match.clock is None:
        return match
    if match.clock.is_bank:
        match = replace(match, banks=Banks((match.clock.time,) * match.form.seats))
    user_ids = [player.id for player in match.players]
    for vacation in await vacations_sql.under_way(transaction.db, user_ids, transaction.now):
        match = note_vacation(match, vacation, transaction.now)
    return match


def _happening(before: Match, match: Match) -> Happening:
    if match.result:
        return Happening.ENDED
    if match.step != before.step:
        return Happening.MOVED
    return Happening.CLOCK if match.offers == before.offers else Happening.OTHER


def _has_new_name(match: Match, actor: Actor) -> bool:
    # From the bot's DM, a member's name is not the one that they have in the match's server.
    return match.server_id == actor.server_id and match.players[match.seat_of(actor.id)].name != actor.name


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


def _schedule_jobs(transaction: Transaction, before: Match | None, match: Match) -> None:
    for job in work_after(before, match, transaction.now):
        transaction.schedule(job)
    # A request posts its own change, and the scheduler sweeps after each job, so these need not wake it.
    for kind in announcements_after(before, match):
        job = job_for(kind, match, transaction.now)._replace(payload=announcement_payload(transaction.now))
        if kind is Announcement.BOARD and before and before.step == match.step and not match.result:
            clocks_sql.renew_board(transaction.db, job)
        else:
            transaction.schedule(job, wake=False)
