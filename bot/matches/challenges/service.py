"""Making a challenge or a rematch, and starting its match when it is accepted."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.config import Settings
from bot.jobs import Job
from bot.matches.admission import admit, check_available, has_too_many_open, with_checked_start
from bot.matches.challenges import challenges_sql, invitations
from bot.matches.challenges.model import Card, Challenge, Guest, Status, arrange_slots
from bot.matches.model.match import CASUAL, COMPETITIVE, Match, Origin, Place, Terms
from bot.matches.store import MatchStore
from bot.people import people_sql
from bot.people.model import DELETED, Actor
from bot.people.privacy import Privacy
from bot.refusals import LimitError, OutdatedError, RefusedError
from bot.rules import Side
from bot.servers.model import Channel
from bot.servers.service import Servers
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.text.markup import mention

ORIGIN = "challenge"
EXPIRY_JOB = "challenge"
# Brings a challenge's card up to date. Its payload holds the `card`, and the `match_id` once it is accepted.
CARD_JOB = "challenge card"
# The job is left this long to the tap that caused it, whose answer usually replaces the card.
_CARD_PATIENCE = timedelta(minutes=1)
# Posts a card for a rematch that was asked for on the live board, unless it is accepted there first.
REMATCH_CARD_JOB = "rematch card"
_TIME_TO_ACCEPT_LIVE = timedelta(seconds=8)


class Progress(NamedTuple):
    """A challenge after someone acted on it, whom to ping about it, and its match if that has begun."""

    challenge: Challenge
    ping: tuple[int, ...] = ()
    match: Match | None = None


class Challenges:
    def __init__(
        self,
        transactions: Transactions,
        store: MatchStore,
        servers: Servers,
        privacy: Privacy,
        settings: Settings,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._servers = servers
        self._settings = settings
        privacy.register(challenges_sql.MEMBER_TABLES)

    async def make(
        self, actor: Actor, channel: Channel, terms: Terms, side: Side | None, guests: Sequence[Guest | None]
    ) -> Progress:
        """Challenge the `guests`, in the order of the slots. Terms without a clock get the server's."""
        invitations.check_guests(actor, terms, guests)
        self._servers.check_clock(terms.clock)
        channel = await self._servers.channel_for_match(actor, channel)
        terms = with_checked_start(terms)
        if terms.rated and side:
            raise RefusedError(msg("In a rated match the bot assigns the sides. Leave `side` out."))
        if terms.clock is None:
            terms = terms._replace(clock=(await self._servers.settings(actor.server_id)).clock)
        async with self._transactions.begin(actor) as transaction:
            return await self._issue(transaction, actor, channel.id, terms, side, guests)

    async def rematch(self, actor: Actor, match: Match, channel: Channel) -> Progress:
        """Ask for the same terms with sides swapped, or accept if another player has asked already."""
        if match.is_remote_for(actor):
            raise RefusedError(msg("Ask for a rematch in the server where the match was played."))
        channel = await self._servers.channel_for_match(actor, channel)
        seat = match.seat_of(actor.id)
        match.check_not_played_again()
        if match.has_player(DELETED):
            raise RefusedError(msg("One of the players has deleted their data, so there can be no rematch."))
        async with self._transactions.begin(actor) as transaction:
            self._store.publish(transaction, match.id)
            asked = await challenges_sql.open_rematch(transaction.db, match.id)
            if asked and asked.server_id == actor.server_id:
                return await self._accept(transaction, actor, asked)
            side, invited = Side.of_seat(seat).other, invitations.others_in_slot_order(match, seat)
            terms = match.terms._replace(
                clock=match.terms.clock and self._servers.offered_clock(match.terms.clock)
            )
            progress = await self._issue(transaction, actor, channel.id, terms, side, invited, match.id)
            # In a conversation the bot can post no card. There, the result's own button accepts.
            if actor.interaction_id is None and not actor.is_in_conversation:
                job = Job(REMATCH_CARD_JOB, progress.challenge.id, transaction.now + _TIME_TO_ACCEPT_LIVE)
                transaction.schedule(
                    job._replace(payload={"pings": bool(progress.ping)}, server_id=actor.server_id)
                )
            return progress

    async def accept(self, actor: Actor, challenge_id: int, clicked: Card | None = None) -> Progress:
        async with self._transactions.begin(actor) as transaction:
            challenge = await _find(transaction.db, actor, challenge_id, clicked)
            return await self._accept(transaction, actor, challenge)

    async def close(
        self, actor: Actor, challenge_id: int, clicked: Card | None, *, withdraw: bool
    ) -> Challenge:
        """Withdraw a challenge, or else decline it."""
        async with self._transactions.begin(actor) as transaction:
            challenge = await _find(transaction.db, actor, challenge_id, clicked)
            challenge = challenge.withdraw(actor.id) if withdraw else challenge.decline(actor.id)
            await challenges_sql.update(transaction.db, challenge)
            await _schedule_card(transaction, challenge, after=_CARD_PATIENCE)
            if challenge.rematch_of:
                self._store.publish(transaction, challenge.rematch_of)
        return challenge

    async def open_rematch(self, match_id: int) -> Challenge | None:
        return await challenges_sql.open_rematch(self._transactions.reader, match_id)

    async def get(self, challenge_id: int) -> Challenge | None:
        return await challenges_sql.get(self._transactions.reader, challenge_id)

    async def sent_to(self, actor: Actor) -> list[Challenge]:
        """List the challenges that wait for the actor's answer, the oldest first."""
        found = await challenges_sql.with_guest(self._transactions.reader, actor.id, actor.server_id)
        return [challenge for challenge in found if challenge.awaits(actor.id)]

    async def open_of(self, actor: Actor) -> list[Challenge]:
        """List the open challenges that the actor has made, the oldest first."""
        made = await challenges_sql.made_by(self._transactions.reader, actor.id, actor.server_id)
        return [challenge for challenge in made if challenge.status is Status.OPEN]

    async def set_card(self, challenge_id: int, card: Card) -> None:
        async with self._transactions.begin() as transaction:
            challenges_sql.set_card(transaction.db, challenge_id, card)

    async def ask_for_card(self, challenge: Challenge, match: Match | None) -> None:
        """Have a challenge's card brought up to date now."""
        async with self._transactions.begin(flush=False) as transaction:
            await _schedule_card(transaction, challenge, match)

    async def note_card_shown(self, shown: Challenge) -> None:
        """Cancel the job for a card that is up to date, unless the challenge has changed again."""
        async with self._transactions.begin(flush=False) as transaction:
            stored = await challenges_sql.get(transaction.db, shown.id)
            if stored and (stored.status, stored.slots) == (shown.status, shown.slots):
                transaction.cancel(CARD_JOB, shown.id)

    async def expire(self, challenge_id: int) -> Challenge | None:
        """Close a challenge whose time is up. Returns it, unless it was closed in another way before."""
        async with self._transactions.begin() as transaction:
            challenge = await challenges_sql.get(transaction.db, challenge_id)
            if challenge is None or challenge.status not in (Status.OPEN, Status.EXPIRED):
                return None
            challenge = replace(challenge, status=Status.EXPIRED)
            await challenges_sql.update(transaction.db, challenge)
        return challenge

    async def remove(self, challenge_id: int) -> None:
        async with self._transactions.begin() as transaction:
            challenges_sql.delete(transaction.db, challenge_id)

    async def _issue(
        self,
        transaction: Transaction,
        actor: Actor,
        channel_id: int,
        terms: Terms,
        side: Side | None,
        invited: Sequence[Guest | None],
        rematch_of: int | None = None,
    ) -> Progress:
        db = transaction.db
        challenge = Challenge(
            id=0,
            server_id=actor.server_id,
            channel_id=channel_id,
            terms=terms,
            side=side,
            slots=arrange_slots(actor.id, invited, terms.form.seats),
            created_at=transaction.now,
            rematch_of=rematch_of,
            made_by=actor.interaction_id,
        )
        for guest in challenge.members[1:]:
            await invitations.check_willing(db, actor.id, guest)
            await check_available(db, guest, actor.server_id)
        await admit(transaction, actor, self._settings.max_open_matches)
        earlier = await challenges_sql.made_by(db, actor.id, actor.server_id)
        still_open = [old for old in earlier if old.status is Status.OPEN]
        replaced = invitations.withdraw_repeated(challenge, still_open)
        most = self._settings.max_open_challenges
        if replaced:
            await challenges_sql.update(db, replaced)
            await _schedule_card(transaction, replaced)
        elif len(still_open) >= most:
            raise LimitError(
                plural(
                    "You have {count} challenge open, which is the most. Withdraw one first.",
                    "You have {count} challenges open, which is the most. Withdraw one first.",
                    most,
                )
            )
        challenge = await challenges_sql.add(db, challenge)
        transaction.schedule(Job(EXPIRY_JOB, challenge.id, challenge.expires_at, server_id=actor.server_id))
        return Progress(challenge, invitations.guests_to_ping(challenge, earlier))

    async def _accept(self, transaction: Transaction, actor: Actor, challenge: Challenge) -> Progress:
        db = transaction.db
        await self._servers.check_sees(actor, challenge.channel_id)
        challenge = challenge.accept(actor.id)
        if await people_sql.refuses(db, challenge.challenger, actor.id):
            raise RefusedError(msg("You can't take a seat in this challenge."))
        await admit(transaction, actor, self._settings.max_open_matches)
        await challenges_sql.update(db, challenge)
        match = None if challenge.status is Status.OPEN else await self._start_match(transaction, challenge)
        await _schedule_card(transaction, challenge, match, after=_CARD_PATIENCE)
        return Progress(challenge, match=match)

    async def _start_match(self, transaction: Transaction, challenge: Challenge) -> Match:
        db, card = transaction.db, challenge.card
        for member in challenge.members:
            await check_available(db, member, challenge.server_id)
            if await has_too_many_open(db, member, challenge.server_id, self._settings.max_open_matches):
                raise LimitError(
                    msg(
                        "{member} has too many matches open to start another. Try again later.",
                        member=mention(member),
                    )
                )
        card_id = card.message_id if card and card.channel_id == challenge.channel_id else None
        return await self._store.start(
            transaction,
            server_id=challenge.server_id,
            terms=challenge.terms,
            user_ids=challenge.seating(await invitations.challengers_side(db, challenge)),
            place=Place(challenge.channel_id),
            card_id=card_id,
            origin=Origin(ORIGIN, challenge.id),
            policy=COMPETITIVE if challenge.terms.rated else CASUAL,
            rematch_of=challenge.rematch_of,
        )


async def _schedule_card(
    transaction: Transaction, challenge: Challenge, match: Match | None = None, after: timedelta = timedelta()
) -> None:
    # In a conversation, only the answer to a tap can change a message.
    if challenge.card and not challenge.is_in_conversation:
        payload = {"card": challenge.card, "match_id": match.id if match else None}
        # A change that was made on the live board has no tap to answer.
        due_at = transaction.now + after if transaction.interaction_id else transaction.now
        await transaction.schedule_anew(
            Job(CARD_JOB, challenge.id, due_at, payload=payload, server_id=challenge.server_id)
        )


async def _find(db: Connection, actor: Actor, challenge_id: int, clicked: Card | None) -> Challenge:
    challenge = await challenges_sql.get(db, challenge_id)
    if challenge is None or challenge.server_id != actor.server_id or actor.predates(challenge.made_by):
        raise OutdatedError(msg("This challenge has expired. Make a new one."))
    # The card is unknown if the bot stopped between posting it and storing that.
    return replace(challenge, card=challenge.card or clicked)
