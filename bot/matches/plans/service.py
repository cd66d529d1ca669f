"""Keeping a member's plans, and making their replies in the transaction of the move that they answer.

So a reply is made exactly once, whenever the bot is stopped. Making or dropping a plan changes nothing in
the match and tells no watcher, which leaves nothing for anyone else to notice.
"""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from bot.matches import matches_sql
from bot.matches.games import GameCache
from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.matches.plans import model, plans_sql
from bot.matches.plans.model import MOST_PLANS, Plan, Reply
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import LimitError, NotFoundError
from bot.rules import Game, Move
from bot.servers.sight import Sight
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg

# The page holds ids as JavaScript's numbers, which are exact up to 53 bits.
_ID_BITS = 52


class Listed(NamedTuple):
    """What is left of a plan, as its member is shown it."""

    id: int
    replies: list[Reply]


class Planned(NamedTuple):
    """A new plan's replies, how many plans it `replaced` by disagreeing, and the move to make `by_hand`."""

    replies: list[Reply]
    replaced: int
    by_hand: Move | None


class Plans:
    def __init__(self, transactions: Transactions, games: GameCache, sight: Sight, privacy: Privacy) -> None:
        self._transactions = transactions
        self._games = games
        self._sight = sight
        privacy.register(plans_sql.MEMBER_TABLES)

    async def add(self, actor: Actor, match_id: int, line: Game) -> Planned:
        """Plan the member's replies in a line that goes on from their match. Raises RefusedError.

        It takes the place of any plan that it lengthens, or that has another reply to the same moves.
        """
        async with self._transactions.begin(actor) as transaction:
            db = transaction.db
            match = await matches_sql.get(db, match_id)
            if match is None:
                raise NotFoundError(msg("That match has been deleted."))
            new = Plan(secrets.randbits(_ID_BITS), actor.id, model.moves_to_plan(match, actor.id, line))
            seat, played = match.seat_of(actor.id), len(match.moves)
            own = await _own(db, match_id, actor.id)
            contrary = [plan for plan in own if model.disagrees(plan, line, played, seat)]
            if not any(plan.moves[: len(new.moves)] == new.moves for plan in own):
                outdated = contrary + [plan for plan in own if new.continues(plan.moves)]
                if len(own) - len(outdated) >= MOST_PLANS:
                    raise LimitError(
                        msg("You can keep {most} plans in a match. Drop one first.", most=MOST_PLANS)
                    )
                plans_sql.delete(db, outdated)
                plans_sql.add(db, match_id, new)
        by_hand = line.moves[played] if match.waits_on(actor.id) else None
        return Planned(_replies(line.rewind(played), new, seat), len(contrary), by_hand)

    async def of(self, actor: Actor, match: Match | None) -> list[Listed]:
        """List the member's own plans in a match."""
        if match is None or not model.can_plan(match, actor.id):
            return []
        own = await _own(self._transactions.reader, match.id, actor.id)
        game, seat = await self._games.of(match, actor.id), match.seat_of(actor.id)
        return [Listed(plan.id, _replies(game, plan, seat)) for plan in own if plan.continues(match.moves)]

    async def drop(self, actor: Actor, match_id: int, plan_id: int) -> bool:
        """Drop one of the member's own plans. Return False if it had gone already."""
        async with self._transactions.begin(actor) as transaction:
            found = [plan for plan in await _own(transaction.db, match_id, actor.id) if plan.id == plan_id]
            plans_sql.delete(transaction.db, found)
        return bool(found)

    async def departed(self, match: Match, game: Game, move: str | Move) -> set[int]:
        """Return those who would reply to a move, but have left the server. Raises MoveError.

        Discord is asked only if a reply is due, so the time that a move takes gives no other plan away.
        """
        if not model.is_slow(match) or match.server_id <= 0:
            return set()
        plans, now = await plans_sql.in_match(self._transactions.reader, match.id), self._transactions.now()
        if not plans:
            return set()
        moved, game = turns.play(match, game, move, now)
        _, end = model.play_out(moved, game, plans, now)
        repliers = {match.players[position.seat].id for position in end.positions[len(game.moves) : -1]}
        asked = repliers & {plan.user_id for plan in plans} - {match.mover.id}
        return {user_id for user_id in asked if await self._sight.has_left(match.server_id, user_id)}

    async def follow(self, departed: Collection[int], transaction: Transaction, moved: Match) -> Match:
        """Add the replies to a move that is about to be stored, and drop the plans that are used or left."""
        if not model.is_slow(moved) or not (plans := await plans_sql.in_match(transaction.db, moved.id)):
            return moved
        present = [plan for plan in plans if plan.user_id not in departed]
        match, game = model.play_out(moved, await self._games.of(moved), present, transaction.now)
        self._games.advance(moved, match, game)
        kept = [plan for plan in present if plan.continues(match.moves)]
        plans_sql.delete(transaction.db, (plan for plan in plans if plan not in kept))
        return match


async def _own(db: Connection, match_id: int, user_id: int) -> list[Plan]:
    return [plan for plan in await plans_sql.in_match(db, match_id) if plan.user_id == user_id]


def _replies(game: Game, plan: Plan, seat: int) -> list[Reply]:
    line = game
    for move in plan.moves[len(game.moves) :]:
        line = line.play(move)
    return model.replies_in(line, len(game.moves), seat)
