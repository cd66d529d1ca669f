"""A suggested move, and the reason for it in a few words.

Every reason is checked against the rules or a proof. Each is a phrase that follows the move's name,
as in "b2-b3 takes two stones".
"""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.advice import advise
from bot.engine.analysis import Judgement, judge, judgement_of
from bot.engine.games.reasons import Reasons, reasons_for
from bot.rules import PASS, Game, Move, Position, Side
from bot.text import Message, msg


class Hint(NamedTuple):
    """`judgement` is of the position in which `move` is suggested."""

    move: Move
    reason: Message
    judgement: Judgement


def hint(game: Game, seconds: float | None = None, *, nodes: int | None = None) -> Hint:
    """Suggest a move and say why. Blocks. Raises ValueError for a finished game.

    It is the move that a review would name, unless `seconds` or `nodes` sets another budget, as in `judge`.
    """
    if game.outcome:
        raise ValueError(f"There is no move to suggest. The game is over: {game.outcome.reason}.")
    if seconds is None and nodes is None:
        return hint_from(game, judgement_of(game.side, *advise(game)))
    return hint_from(game, judge(game, seconds or 0, nodes=nodes))


def hint_from(game: Game, judgement: Judgement) -> Hint:
    """Give the reason for the best move of a judgement."""
    assert judgement.best is not None
    return Hint(judgement.best, explain(game, judgement.best) or _outlook(game, judgement), judgement)


def explain(game: Game, move: Move) -> Message | None:
    """Name the most important thing that a legal move does, or return None if nothing stands out."""
    side, before, reasons = game.side, game.position, reasons_for(game)
    played = game.play(move)
    after = played.position
    if played.outcome:
        if played.outcome.winner is None:
            return msg("draws the game")
        return msg("wins the game") if played.outcome.winner is side else None

    was_facing, now_facing = _with_turn(before, side.other), _with_turn(after, side.other)
    is_safe = not _winning_move(now_facing)
    if is_safe and (threat := _winning_move(was_facing)):
        return reasons.stops(was_facing, threat)
    if move.captured:
        return reasons.takes(move.captured.bit_count())
    if len(game.legal_moves()) == 1:
        return msg("is the only legal move")
    if not is_safe:
        return None
    next_turn = _with_turn(after, side)
    if threat := _winning_move(next_turn):
        return reasons.threatens(next_turn, threat)
    return reasons.achieves(before, after) or _about_captures(before, after, reasons)


def _about_captures(before: Position, after: Position, reasons: Reasons) -> Message | None:
    side = before.side
    now_facing = _with_turn(after, side.other)
    if _largest_capture(now_facing):
        if after.side is not side and all(_is_repaid(after, reply) for reply in after.moves()):
            return msg("forces an exchange that wins more than it gives up")
        return None
    if capture := _largest_capture(_with_turn(before, side.other)):
        return msg("avoids the capture {move}", move=str(capture))
    if reasons.values_captures and (capture := _largest_capture(_with_turn(after, side))):
        return msg("threatens the capture {move}", move=str(capture))
    return None


def _outlook(game: Game, judgement: Judgement) -> Message:
    """Give the search's own reason for a move that does nothing in particular."""
    if judgement.winner is game.side:
        return msg("keeps a forced win")
    if judgement.winner:
        return msg("is the toughest defence that I can find")
    return msg("holds the draw") if judgement.exact else msg("leads to the best position that I can find")


def _with_turn(position: Position, side: Side) -> Position:
    """Return the position with `side` to move, as if the other side had passed."""
    if position.side is side:
        return position
    if PASS in position.moves():
        return position.after(PASS)
    return replace(position, seat=(position.seat + 1) % position.seats)


def _moves(position: Position) -> list[Move]:
    return [] if position.outcome() else position.moves()


def _winning_move(position: Position) -> Move | None:
    for move in _moves(position):
        if (outcome := position.after(move).outcome()) and outcome.winner is position.side:
            return move
    return None


def _largest_capture(position: Position) -> Move | None:
    captures = (move for move in _moves(position) if move.captured)
    return max(captures, key=lambda move: move.captured.bit_count(), default=None)


def _is_repaid(position: Position, capture: Move) -> bool:
    """Return whether the move is a capture, and the answer to it takes more without losing another piece."""
    after = position.after(capture)
    answer = _largest_capture(after)
    if not capture.captured or not answer or _largest_capture(after.after(answer)):
        return False
    return answer.captured.bit_count() > capture.captured.bit_count()
