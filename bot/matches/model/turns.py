"""Making moves, taking them back, and telling when that was last done."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.matches.clocks.turn_clock import Shown
from bot.matches.model.match import LastStep, Match, Offer, OfferKind, Result
from bot.people.model import COMPUTER, Actor
from bot.refusals import NotYourTurnError, OutdatedError
from bot.rules import PASS, Game, Move
from bot.text import msg

# For this long after a move or an ending, a command may still be meant for that match.
RECENT = timedelta(minutes=10)


def check_turn(match: Match, actor: Actor, step: int) -> None:
    """Refuse unless this player is to move on the board that they saw, which was at `step`."""
    check_step(match, actor, step)
    if not match.waits_on(actor.id):
        raise NotYourTurnError(
            msg("It isn't your turn: {seat} to move.", seat=match.form.seat_name(match.seat))
        )


def check_step(match: Match, actor: Actor, step: int) -> None:
    """Refuse unless the actor plays in this running match, and saw it as it stands, at `step`."""
    match.active_seat_of(actor.id)
    if step != match.step or actor.predates(match.stepped_by):
        raise OutdatedError(
            msg("That board is out of date, so nothing changed. Use the newest, or `/match board`.")
        )


def play(
    match: Match, game: Game, move: str | Move, now: datetime, *, held_back: bool = False
) -> tuple[Match, Game]:
    """Play the mover's move and any passes that it forces. Raises MoveError."""
    after = game.play(move)
    while after.must_pass:
        after = after.play(PASS)
    added = tuple(map(str, after.moves[len(game.moves) :]))
    elapsed = (now - match.started_at) // timedelta(milliseconds=1)
    seats_moved = match.seats_moved | {position.seat for position in after.positions[len(game.moves) : -1]}
    outcome, ends_turn = after.outcome, not after.is_mid_turn
    turn = match.turn.after_move(len(added), now, ends_turn=ends_turn, ends_game=outcome is not None)
    if ends_turn:
        limit = None if after.seat in seats_moved else match.policy.first_move_limit(match.clock)
        turn = turn.next_turn(after.seat, now, limit)
    unshown = _moves_not_yet_shown(match, game)
    held_back = held_back or (unshown > 0 and match.last_step.held_back)
    played = replace(
        match,
        turn=turn.stand(Shown.NOT_YET, now),
        step=match.step + 1,
        moves=match.moves + added,
        move_times=match.move_times + (elapsed,) * len(added),
        seat=after.seat,
        seats_moved=seats_moved,
        offers=() if outcome else tuple(_offer_after_move(offer, match.seat) for offer in match.offers),
        last_step=LastStep(played=len(added) + unshown, held_back=held_back),
        result=Result(outcome.winner, outcome.code, outcome.reason, now) if outcome else None,
    )
    return played, after


def take_back(match: Match, game: Game, keeps: int, now: datetime) -> Match:
    """Return to the position after `keeps` moves, with the clocks as they were then."""
    movers = [position.seat for position in game.positions[keeps:-1]]
    return replace(
        match,
        turn=match.turn.after_takeback(movers).next_turn(movers[0], now, None),
        step=match.step + 1,
        moves=match.moves[:keeps],
        move_times=match.move_times[: -len(movers)],
        seat=movers[0],
        offers=tuple(offer._replace(open=False) for offer in match.offers),
        last_step=LastStep(undone=match.moves[keeps:]),
    )


def start_of_last_turn(game: Game, seat: int) -> int | None:
    """Count the moves before the last turn in which this seat had a choice. None if it has had none."""
    for index in reversed(range(len(game.moves))):
        if game.positions[index].seat == seat and not game.moves[index].is_pass:
            while index and game.positions[index - 1].seat == seat:
                index -= 1
            return index
    return None


def _moves_not_yet_shown(match: Match, game: Game) -> int:
    """Count the computer's moves just before this one of its own. One board shows them all together."""
    previous = match.players[game.positions[-1 - match.last_step.played].seat]
    return match.last_step.played if previous.id == match.mover.id == COMPUTER else 0


def _offer_after_move(offer: Offer, mover: int) -> Offer:
    # A takeback names its moves, so any move outdates it. A draw is declined by playing on.
    survives = offer.kind is OfferKind.DRAW and mover in offer.agreed
    return offer if survives else offer._replace(open=False)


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
