"""Which of the computer's levels a member has beaten, and which one to offer them next."""

from bot.engine import LEVELS
from bot.matches.computer import levels_sql
from bot.matches.model.match import Match, Result, Terms
from bot.matches.store import MatchStore
from bot.people.model import NO_SERVER
from bot.people.privacy import Privacy
from bot.rules import GAMES, Form, Side, find_form
from bot.storage.transactions import Transaction, Transactions


class Levels:
    """A level is beaten by a win from the usual start, without hints or takebacks."""

    def __init__(self, transactions: Transactions, store: MatchStore, privacy: Privacy) -> None:
        self._transactions = transactions
        store.record_results_with(_record_result)
        privacy.register(levels_sql.MEMBER_TABLES)

    def note_start(self, transaction: Transaction, match: Match) -> None:
        """Let a new match against the computer count, if it begins from the usual start."""
        if match.form.parse_position(match.terms.start) == match.form.parse_position():
            levels_sql.add_unaided(transaction.db, match.id)

    async def note_help(self, match_id: int) -> None:
        """Keep a match from counting. Call it before the member gets any help with that match."""
        async with self._transactions.begin() as transaction:
            levels_sql.remove_unaided(transaction.db, match_id)

    async def suited_to(self, user_id: int, form: Form) -> int:
        """Return the level above the highest that the member has beaten in this variant, anywhere."""
        highest = await levels_sql.highest_beaten(self._transactions.reader, user_id, form)
        return min(highest + 1, max(LEVELS))

    async def suited_match(self, user_id: int, form: Form) -> tuple[Terms, Side]:
        """Return the terms, and the member's side, for someone who asks only to play the computer."""
        return Terms(form, None, level=await self.suited_to(user_id, form)), Side.WHITE

    async def beaten_by(self, user_id: int, server_id: int) -> dict[Form, list[int]]:
        """Return the levels that a member has beaten in this server, or in a DM those from everywhere."""
        where = None if server_id == NO_SERVER else server_id
        beaten = await levels_sql.beaten(self._transactions.reader, user_id, where)
        return {
            find_form(game, variant): beaten[game, variant]
            for game, kind in GAMES.items()
            for variant in kind.variants
            if (game, variant) in beaten
        }


def level_after(match: Match) -> int | None:
    """Return the level to offer after a match: one up after a win and one down after a loss, if it exists."""
    if match.terms.level is None or match.result is None or match.result.winner is None:
        return None
    level = match.terms.level + (1 if _winning_member(match, match.result.winner) else -1)
    return level if level in LEVELS else None


def again_at_level(match: Match, user_id: int, level: int) -> tuple[Terms, Side] | None:
    """Return the terms and the member's side to play a match again at a level, or None if it can't be."""
    if level not in LEVELS or not match.is_against_computer:
        return None
    return match.terms._replace(level=level), Side.of_seat(match.seat_of(user_id))


def _winning_member(match: Match, winner: Side) -> int | None:
    return next((player.id for player in match.team(winner) if player.is_member), None)


async def _record_result(transaction: Transaction, match: Match, result: Result) -> Match:
    if match.is_against_computer and result.winner and (user_id := _winning_member(match, result.winner)):
        levels_sql.add_win_if_unaided(transaction.db, match, user_id)
    return match
