"""Signing in to the live board: a ticket from Discord is exchanged, once, for a browser's own secret."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.live import sign_ins_sql
from bot.matches.model.match import Match
from bot.matches.restores import Restores
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.storage.connection import Connection, from_millis
from bot.storage.transactions import Transaction, Transactions

TICKET_LASTS = timedelta(minutes=10)
SIGN_IN_LASTS = timedelta(days=30)
# Permissions are checked in Discord. This bounds how long a watcher who has lost them can go on watching.
OPENED_FOR = timedelta(days=1)
# A member's oldest ticket, or sign-in, makes room for a new one.
MOST_EACH = 10
EXPIRY_JOB = "sign-ins"
_MOST_FAMILIAR = 10_000
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class SignIn(NamedTuple):
    """One browser's sign-in. `actor` is its member, in the place where they last asked for a link.

    If that `is_recent`, the member still counts as seeing that place.
    """

    digest: str
    actor: Actor
    is_recent: bool = True


class SignIns:
    """Only the digests of tickets and secrets are stored, so a copy of the database lets nobody in."""

    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy, restores: Restores
    ) -> None:
        self._transactions = transactions
        self._restores = restores
        self._listeners: list[Callable[[int, str | None], None]] = []
        self._familiar: LRUCache[str, None] = LRUCache(_MOST_FAMILIAR)
        scheduler.register(EXPIRY_JOB, self._delete_expired)
        privacy.register(sign_ins_sql.MEMBER_TABLES, self._sign_out_everywhere)

    def on_signing_out(self, listener: Callable[[int, str | None], None]) -> None:
        """Call `listener` with a member's id and the digest that has ended, or None if all of theirs have."""
        self._listeners.append(listener)

    async def issue_ticket(self, actor: Actor, match: Match | None = None) -> str:
        """Return a new ticket. `match` is one that the actor has been found to see, and may now watch."""
        async with self._transactions.begin(actor) as transaction:
            if match and not match.has_player(actor.id):
                sign_ins_sql.note_opened(transaction.db, actor.id, match.id, transaction.now)
            transaction.schedule(Job(EXPIRY_JOB, 0, _next_midnight(transaction.now)))
            return self._add(transaction, actor, TICKET_LASTS, is_ticket=True)

    async def redeem(self, ticket: str, held: list[str]) -> tuple[SignIn, str] | None:
        """Use a ticket up, and return the sign-in and its secret, or None if the ticket is no good.

        If one of the secrets that the browser has `held` is the same member's, that one is renewed.
        """
        # A made-up ticket must not cost a transaction, which moves would wait for.
        if await self._find(self._transactions.reader, ticket, is_ticket=True) is None:
            return None
        async with self._transactions.begin() as transaction:
            db = transaction.db
            if (found := await self._find(db, ticket, is_ticket=True)) is None:
                return None
            sign_ins_sql.delete(db, found.digest)
            for secret in held:
                if (earlier := await self._find(db, secret)) and earlier.actor.id == found.actor.id:
                    sign_ins_sql.renew(db, earlier.digest, found.actor, transaction.now + SIGN_IN_LASTS)
                    break
            else:
                secret = self._add(transaction, found.actor, SIGN_IN_LASTS, is_ticket=False)
        return SignIn(_digest(secret), found.actor), secret

    async def find(self, secret: str) -> SignIn | None:
        return await self._find(self._transactions.reader, secret)

    def is_familiar(self, secret: str) -> bool:
        """Say, without reading the database, whether a ticket or secret was lately good. It admits nobody."""
        return _digest(secret) in self._familiar

    async def refresh(self, sign_in: SignIn) -> SignIn | None:
        """Return a sign-in as it stands now, or None if it has expired or been ended since it was found."""
        return await self._get(self._transactions.reader, sign_in.digest, is_ticket=False)

    async def has_opened(self, user_id: int, match_id: int) -> bool:
        """Say whether a member has lately asked in Discord for a link to a match."""
        since = max(self._transactions.now() - OPENED_FOR, self._valid_since)
        return await sign_ins_sql.has_opened(self._transactions.reader, user_id, match_id, since)

    async def sign_out(self, sign_in: SignIn) -> None:
        async with self._transactions.begin() as transaction:
            sign_ins_sql.delete(transaction.db, sign_in.digest)
        self._tell(sign_in.actor.id, sign_in.digest)

    @property
    def _valid_since(self) -> datetime:
        # A backup holds sign-ins that have ended since, and numbers of matches that will be given out again.
        return self._restores.latest or _LONG_AGO

    def _add(self, transaction: Transaction, actor: Actor, lasts: timedelta, *, is_ticket: bool) -> str:
        secret, db, now = secrets.token_urlsafe(32), transaction.db, transaction.now
        sign_ins_sql.add(db, _digest(secret), actor, now, now + lasts, is_ticket=is_ticket)
        sign_ins_sql.keep_latest(db, actor.id, MOST_EACH, is_ticket=is_ticket)
        self._familiar[_digest(secret)] = None
        return secret

    async def _find(self, db: Connection, secret: str, *, is_ticket: bool = False) -> SignIn | None:
        return await self._get(db, _digest(secret), is_ticket=is_ticket)

    async def _get(self, db: Connection, digest: str, *, is_ticket: bool) -> SignIn | None:
        now = self._transactions.now()
        row = await sign_ins_sql.get(db, digest, self._valid_since, now, is_ticket=is_ticket)
        if row is None:
            self._familiar.pop(digest, None)
            return None
        self._familiar[digest] = None
        actor = Actor(row["user_id"], row["name"], row["server_id"], channel_id=row["channel_id"])
        linked_at = from_millis(row["expires_at"]) - SIGN_IN_LASTS
        return SignIn(row["digest"], actor, is_recent=now - linked_at < OPENED_FOR)

    async def _sign_out_everywhere(self, transaction: Transaction, user_id: int) -> None:
        transaction.after_commit.append(partial(self._tell, user_id, None))

    def _tell(self, user_id: int, digest: str | None) -> None:
        for listener in self._listeners:
            listener(user_id, digest)

    async def _delete_expired(self, job: Job) -> datetime | None:
        async with self._transactions.begin() as transaction:
            now = transaction.now
            is_any_left = await sign_ins_sql.delete_expired(transaction.db, now, now - OPENED_FOR)
        return _next_midnight(now) if is_any_left else None


def _digest(secret: str) -> str:
    # The secrets are random and long, so a quick hash with no salt is enough.
    return sha256(secret.encode(errors="replace")).hexdigest()


def _next_midnight(now: datetime) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
