"""What a player does in a running match: finding it, moving, offering, resigning and claiming."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from bot.matches import matches_sql
from bot.matches.clocks.outages import Outages
from bot.matches.clocks.uptime import Uptime
from bot.matches.computer.answers import ComputerAnswers
from bot.matches.games import GameCache
from bot.matches.model import endings, offers, turns
from bot.matches.model.match import Match, OfferKind
from bot.matches.plans.service import Plans
from bot.matches.store import MatchStore
from bot.people.model import COMPUTER, Actor
from bot.people.privacy import Privacy
from bot.people.vacations.service import Vacations
from bot.refusals import NotFoundError, OutdatedError, RefusedError
from bot.rules import Move
from bot.servers.presence import Presence
from bot.servers.sight import Sight, Venue
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg

# Something that a member, given by id, does to a match without touching the board, such as `resign`.
Action = Callable[[Match, int, datetime], Match]

# Other members' moves wait for the transaction in which an erased member leaves these matches.
MOST_LEFT_AT_ONCE = 100
_NEVER = datetime.max.replace(tzinfo=UTC)


class Played(NamedTuple):
    """What has followed from a member's move."""

    match: Match
    # Their own moves, without any passes that these forced on others, or any planned replies.
    moves: tuple[Move, ...]
    has_ended_vacation: bool
    # If their turn is over, the other matches in which they keep a person waiting, most urgent first.
    waiting: list[Match]


class Play:
    """Each change takes the match as the caller last read it, and returns it as stored."""

    def __init__(
        self,
        transactions: Transactions,
        store: MatchStore,
        games: GameCache,
        computer: ComputerAnswers,
        outages: Outages,
        presence: Presence,
        sight: Sight,
        privacy: Privacy,
        uptime: Uptime,
        vacations: Vacations,
        plans: Plans,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._games = games
        self._computer = computer
        self._uptime = uptime
        self._vacations = vacations
        self._plans = plans
        self._outages = outages
        self._presence = presence
        self._sight = sight
        privacy.register(matches_sql.MEMBER_TABLES, self._leave_all)

    async def find(self, actor: Actor, match_id: int) -> Match:
        """Return a match that the actor may see. Raises NotFoundError."""
        match = await self._store.get(match_id)
        if match is None or not await self._sight.sees(actor, venue_of(match)):
            raise NotFoundError(
                msg("There is no match #{number} here. `/games` and `/history` list yours.", number=match_id)
            )
        if actor.predates(match.started_by):
            raise OutdatedError(
                msg("That match was lost when I was restored from a backup. `/games` lists your open ones.")
            )
        return match

    async def open_of(self, actor: Actor, player_id: int | None = None) -> list[Match]:
        """List a player's open matches, or the actor's: those that wait on them first, then by deadline."""
        player_id = player_id or actor.id
        found = await matches_sql.open_of(self._transactions.reader, player_id, actor)
        visible = await only_seen(self._sight, actor, found)
        return sorted(visible, key=lambda match: (not match.waits_on(player_id), *_urgency(match)))

    async def waiting_on(self, actor: Actor, besides: int) -> list[Match]:
        """List the other matches in which the actor keeps a person waiting, the nearest deadline first."""
        found = await matches_sql.waiting_on(self._transactions.reader, actor, besides)
        return sorted(found, key=_urgency)

    async def open_anywhere(self, user_id: int) -> list[Match]:
        """List a member's own open matches in every server and conversation, in the order of `open_of`."""
        found = await matches_sql.open_anywhere(self._transactions.reader, user_id)
        return sorted(found, key=lambda match: (not match.waits_on(user_id), *_urgency(match)))

    async def last_finished(self, user_id: int, most: int) -> list[Match]:
        """List the member's own matches that ended last, wherever they were played, the latest first."""
        return await matches_sql.last_finished(self._transactions.reader, user_id, most)

    async def next_anywhere(self, user_id: int, besides: int) -> Match | None:
        """Return the most urgent of the other matches in which a member keeps a person waiting."""
        others = (match for match in await self.open_anywhere(user_id) if match.id != besides)
        return next(
            (each for each in others if each.waits_on(user_id) and not each.is_against_computer), None
        )

    async def open_at(self, server_id: int, home_id: int) -> list[Match]:
        return await matches_sql.open_at(self._transactions.reader, server_id, home_id)

    async def in_thread(self, actor: Actor) -> Match | None:
        """Return the match whose own thread the actor is in."""
        match = await matches_sql.in_thread(self._transactions.reader, actor.channel_id)
        return match if match and await self._sight.sees(actor, venue_of(match)) else None

    async def submit(
        self, match: Match, actor: Actor, move: str | Move, step: int, *, is_only_match: bool = False
    ) -> Played:
        """Like `move`, and say what follows. `is_only_match` spares the look for the member's next match."""
        was_away = match.turn.is_mover_away(self._transactions.now())
        after = await self.move(match, actor, move, step)
        game, waiting = await self._games.of(after), []
        added = range(len(match.moves), len(game.moves))
        own = takewhile(lambda index: game.positions[index].seat == match.seat, added)
        if not (is_only_match or after.waits_on(actor.id) or after.is_against_computer):
            # The move is stored, so its player must not hear that something has failed.
            with suppress(StorageUnavailableError):
                waiting = await self.waiting_on(actor, besides=after.id)
        return Played(after, tuple(game.moves[index] for index in own), was_away, waiting)

    async def move(
        self, match: Match, actor: Actor | None, move: str | Move, step: int, *, held_back: bool = False
    ) -> Match:
        """Play on the board that was at `step`; without an actor, for the computer. Raises MoveError."""
        mover = actor or Actor(COMPUTER, "", match.server_id)
        turns.check_turn(match, mover, step)
        if actor:
            await self._check_remote_new_turn(match, actor)
        game = await self._games.of(match)

        def play(current: Match, now: datetime) -> Match:
            turns.check_turn(current, mover, step)
            if current.turn.banks:
                current = self._uptime.with_time_owed(current, now)
            played, after = turns.play(current, game, move, now, held_back=held_back)
            self._games.advance(current, played, after)
            return played

        add_replies = partial(self._plans.follow, await self._plans.departed(match, game, move))
        return await self._store.change(match, actor, play, then=self._end_vacation, sequel=add_replies)

    async def act(self, match: Match, actor: Actor, action: Action) -> Match:
        await self._check_remote_change(match, actor)
        return await self._store.change(match, actor, lambda current, now: action(current, actor.id, now))

    async def act_on_deadline(self, match: Match, actor: Actor, action: Action, step: int) -> Match:
        """Claim the win or give more time, for the turn that was overdue at `step` and for no later one."""
        await self._check_remote_change(match, actor)

        def act(current: Match, now: datetime) -> Match:
            changed = action(current, actor.id, now)
            if step != current.step or actor.predates(current.stepped_by):
                raise OutdatedError(msg("That notice is about an earlier turn, so nothing changed."))
            return changed

        return await self._store.change(match, actor, act)

    async def offer(self, match: Match, actor: Actor, kind: OfferKind, step: int) -> Match:
        """Offer a draw or ask for a takeback, on the board at `step`. The computer answers at once."""
        await self._check_remote_change(match, actor)
        game = await self._games.of(match)
        if match.is_against_computer:
            answer = self._computer.draw if kind is OfferKind.DRAW else self._computer.takeback
            return await answer(match, game, actor, step)

        def make(current: Match, now: datetime) -> Match:
            turns.check_step(current, actor, step)
            return offers.make(current, game, actor.id, kind, now)

        return await self._store.change(match, actor, make)

    async def answer(self, match: Match, actor: Actor, number: int, *, accept: bool) -> Match:
        takeback = match.open_offer(OfferKind.TAKEBACK)
        if accept and takeback and takeback.number == number:
            await self._check_remote_new_turn(match, actor)
        else:
            await self._check_remote_change(match, actor)
        # Only a takeback uses the game, and a takeback lapses as soon as the game changes.
        game = await self._games.of(match)

        def respond(current: Match, now: datetime) -> Match:
            if any(offer.number == number and actor.predates(offer.made_by) for offer in current.offers):
                raise OutdatedError(msg("That offer was lost when I was restored from a backup."))
            if accept:
                return offers.accept(current, game, actor.id, number, now)
            return offers.decline(current, actor.id, number)

        return await self._store.change(match, actor, respond)

    async def _check_remote_change(self, match: Match, actor: Actor) -> None:
        """Refuse a change from the bot's DM if the server is out of reach, or the player has left it."""
        if not match.is_remote_for(actor) or match.result:
            return
        if await self._outages.stops_clock_of(match):
            raise RefusedError(
                msg(
                    "I can't reach the server of match #{number}, so nothing changed. "
                    "Its clock is stopped until I can.",
                    number=match.id,
                )
            )
        if not await self._sight.is_member(match.server_id, actor.id):
            raise RefusedError(
                msg(
                    "You are no longer in the server of match #{number}, so you can't play it.",
                    number=match.id,
                )
            )

    async def _check_remote_new_turn(self, match: Match, actor: Actor) -> None:
        """Also refuse to begin a turn from the bot's DM that its player can't be told of."""
        if not match.is_remote_for(actor):
            return
        await self._check_remote_change(match, actor)
        if match.clock and not match.result and not await self._has_open_channel(match):
            raise RefusedError(
                msg(
                    "I can't post in the channel of match #{number}, so your opponent would not see this, "
                    "and nothing changed. Use `/match board` in its server.",
                    number=match.id,
                )
            )

    async def _has_open_channel(self, match: Match) -> bool:
        """Say whether the bot can post where the match started, or else in its home."""
        place = match.place
        for channel_id in (place.channel_id, place.home_id):
            if channel_id and await self._presence.is_open(match.server_id, channel_id):
                return True
        return False

    async def _end_vacation(self, transaction: Transaction, before: Match) -> None:
        """End the vacation of whoever has just moved, if they were on one."""
        if before.turn.is_mover_away(transaction.now):
            await self._vacations.end_in(transaction, before.mover.id)

    async def _leave_all(self, transaction: Transaction, user_id: int) -> bool:
        """Give up some of a member's open matches, and return whether there are more."""
        found = await matches_sql.open_anywhere(transaction.db, user_id)
        for match in found[:MOST_LEFT_AT_ONCE]:
            await self._store.save(transaction, match, endings.leave(match, user_id, transaction.now))
        return len(found) > MOST_LEFT_AT_ONCE


def venue_of(match: Match) -> Venue:
    place = match.place
    # A match's own thread is as visible as the channel that holds it.
    moved_to = None if place.has_thread or place.home_id == place.channel_id else place.home_id
    return Venue(match.server_id, place.channel_id, [player.id for player in match.players], moved_to)


async def only_seen(sight: Sight, actor: Actor, matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if await sight.sees(actor, venue_of(match))]


def _urgency(match: Match) -> tuple[datetime, int]:
    return match.deadline or _NEVER, match.id
