"""A plan, which lines can become one, and playing the replies that are due."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from bot.matches.model import turns
from bot.matches.model.match import LastStep, Match
from bot.refusals import LimitError, OutdatedError, RefusedError
from bot.rules import PASS, Game, MoveError
from bot.text import msg

# For one player in one match. The moves are those still to come, by all seats together.
MOST_PLANS = 10
MOST_MOVES = 20


class Plan(NamedTuple):
    """`moves` begin at the match's start, and end with a whole turn of the planner's."""

    id: int
    user_id: int
    moves: tuple[str, ...]

    def continues(self, moves: tuple[str, ...]) -> bool:
        return len(self.moves) > len(moves) and self.moves[: len(moves)] == moves


class Reply(NamedTuple):
    """One planned turn, and the moves that have to come between it and the planned turn before."""

    after: tuple[str, ...]
    moves: tuple[str, ...]


def can_plan(match: Match | None, user_id: int) -> bool:
    return match is not None and match.result is None and match.has_player(user_id) and is_slow(match)


def is_slow(match: Match) -> bool:
    return match.clock is not None and match.clock.is_slow


def replies_in(line: Game, played: int, seat: int) -> list[Reply]:
    """List the turns that would be made for a seat, in a line whose first moves have been `played`.

    A turn that is under way is not among them: its player makes that one by hand. Nor is a forced pass.
    """
    replies, since = [], played
    for mover, group in groupby(range(played, len(line.moves)), lambda index: line.positions[index].seat):
        indexes = list(group)
        first, end = indexes[0], indexes[-1] + 1
        if mover == seat and first > played and line.positions[first].moves() != [PASS]:
            replies.append(Reply(_names(line, since, first), _names(line, first, end)))
            since = end
    return replies


def moves_to_plan(match: Match, user_id: int, line: Game) -> tuple[str, ...]:
    """Return a line's moves as far as the member's last reply in it. Raises RefusedError."""
    seat, played = match.active_seat_of(user_id), len(match.moves)
    if not is_slow(match):
        raise RefusedError(msg("Replies can be planned only in a match whose clock is counted in days."))
    if _names(line, 0, played) != match.moves:
        raise OutdatedError(
            msg(
                "This line doesn't go on from the match as it stands, so nothing was planned. "
                "Go back to the match's latest move, and play on from there."
            )
        )
    replies = replies_in(line, played, seat)
    if not replies:
        raise RefusedError(
            msg(
                "There is no reply to plan yet. On this board, play the move that you expect from your "
                "opponent, and then your reply. Then tap **Plan this**."
            )
        )
    while line.must_pass:
        line = line.play(PASS)
    if line.seat == seat and line.is_mid_turn and not line.outcome:
        raise RefusedError(msg("Finish your turn on this board, and then tap **Plan this**."))
    replies = replies_in(line, played, seat)
    ahead = sum(len(reply.after) + len(reply.moves) for reply in replies)
    if ahead > MOST_MOVES:
        raise LimitError(
            msg("A plan can look {most} moves ahead at most. Step back, and plan less.", most=MOST_MOVES)
        )
    return _names(line, 0, played + ahead)


def disagrees(plan: Plan, line: Game, played: int, seat: int) -> bool:
    """Say whether a plan and a line give different replies to the same moves."""
    pairs = enumerate(zip(plan.moves, map(str, line.moves), strict=False))
    fork = next((index for index, (old, new) in pairs if old != new), None)
    if fork is None or line.positions[fork].seat != seat:
        return False
    return any(position.seat != seat for position in line.positions[played:fork])


def play_out(match: Match, game: Game, plans: Sequence[Plan], now: datetime) -> tuple[Match, Game]:
    """Follow the move that has just been made with every planned reply that is due, whoever's it is."""
    if game.is_mid_turn:
        return match, game
    while not match.result:
        due = next((p for p in plans if p.user_id == match.mover.id and p.continues(match.moves)), None)
        if due is None:
            break
        try:
            after, game = turns.play(match, game, due.moves[len(match.moves)], now)
        except MoveError:
            # A damaged plan must not get the opponent's move refused.
            break
        # One board shows all of these moves. The planner was not there, so their vacation goes on.
        played = match.last_step.played + after.last_step.played
        turn = after.turn._replace(absences=match.turn.absences)
        match = replace(after, turn=turn, last_step=LastStep(played))
    return match, game


def _names(game: Game, start: int, end: int) -> tuple[str, ...]:
    return tuple(map(str, game.moves[start:end]))
