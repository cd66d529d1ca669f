"""Which match a member has just been busy with. It follows from stored times, and so survives a restart."""

from datetime import datetime, timedelta

from bot.matches.model.match import Match
from bot.rules import Game

# For this long after a move or an ending, a command may still be meant for that match.
RECENT = timedelta(minutes=10)


def last_change(match: Match) -> datetime:
    """Return the time of the ending, or else of the latest move or takeback, or else of the start."""
    if match.result:
        return match.result.ended_at
    if match.last_step.undone:
        return match.turn.began_at
    return _time_of_move(match, len(match.moves) - 1) or match.started_at


def last_action(match: Match, game: Game, user_id: int) -> datetime | None:
    """Return when a player last moved in a running match, or saw moves taken back. None if never."""
    if match.last_step.undone:
        return match.turn.began_at
    seat = match.seat_of(user_id)
    own = [index for index in range(len(match.moves)) if game.positions[index].seat == seat]
    return _time_of_move(match, own[-1]) if own else None


def _time_of_move(match: Match, index: int) -> datetime | None:
    index -= len(match.moves) - len(match.move_times)
    return match.started_at + timedelta(milliseconds=match.move_times[index]) if index >= 0 else None
