"""A review in words that any front end can show. Each judgement says whether it is exact or an estimate."""

from collections.abc import Sequence

from bot.analysis.wording import certainty, standing
from bot.engine import Course, Judgement, Review, TurningPoint
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.rules import Game, GameKind, Move, Side
from bot.rules.wording import describe_move
from bot.text import Message, join, lines, msg, plural, sentences


def verdict(kind: GameKind, review: Review, ending: str | None = None) -> Message:
    """Say what decided the game, and how many other swings it had. `ending` is the result's code."""
    if review.loser is None:
        return _swings(review) or msg("I found no move that turned the game.")
    return sentences(_how_it_was_lost(kind, review, review.loser, ending), _swings(review))


def _how_it_was_lost(kind: GameKind, review: Review, loser: Side, ending: str | None) -> Message:
    key_move = review.key_move
    side = kind.side_name(loser)
    if review.course is Course.GAVE_UP_WIN:
        return _gave_up_win(side, ending)
    if review.course is Course.GAVE_UP_EARLY:
        return _gave_up_early(side, ending)
    if review.course is Course.LOST_FROM_START:
        return _lost_from_start(kind, review, loser)
    if key_move and not review.stretch:
        return msg("**Move {number}** decided the game against {side}.", number=key_move.number, side=side)
    assert review.stretch, "a loss that no one move decided has a stretch"
    first, last = review.stretch
    if first == last:
        return msg("The game slipped away from {side} at **move {number}**.", side=side, number=first)
    return sentences(
        msg(
            "The game slipped away from {side} over **moves {first} to {last}**.",
            side=side,
            first=first,
            last=last,
        ),
        msg("Move {number} cost the most.", number=key_move.number) if key_move else None,
    )


def _gave_up_win(side: str, ending: str | None) -> Message:
    if ending == EndingCode.RESIGNED:
        return msg("**{side} resigned a won game.**", side=side)
    if ending == EndingCode.OUT_OF_TIME:
        return msg("**{side} ran out of time in a won game.**", side=side)
    if ending in (EndingCode.ADJUDICATED, EndingCode.CORRECTED):
        return msg("**{side} had a won game**, and lost by a referee's ruling.", side=side)
    return msg("**{side} resigned a won game**, or lost it away from the board.", side=side)


def _gave_up_early(side: str, ending: str | None) -> Message:
    if ending == EndingCode.RESIGNED:
        return msg("{side} resigned in a position that was not lost.", side=side)
    return msg("The last position was not lost for {side}.", side=side)


def _lost_from_start(kind: GameKind, review: Review, loser: Side) -> Message:
    winner = kind.side_name(loser.other)
    if review.judgements[0].exact:
        start = msg("With best play this is a win for {side}, and no move let it slip.", side=winner)
    else:
        start = msg("By my estimate this was a win for {side} from the start.", side=winner)
    if review.key_move is None:
        return start
    return sentences(
        start, msg("**Move {number}** gave up the most resistance.", number=review.key_move.number)
    )


def _swings(review: Review) -> Message | None:
    count = review.other_swings
    if review.key_move is None:
        total = plural("The game had {count} big mistake.", "The game had {count} big mistakes.", count)
        return total if count else None
    if count == 0:
        return msg("There was no other big mistake.")
    return plural("There was {count} other big mistake.", "There were {count} other big mistakes.", count)


def main_point(review: Review) -> TurningPoint | None:
    """Choose the turning point that is shown unasked: the one that explains the loss, or else the last."""
    return review.key_move or next(reversed(review.turning_points), None)


def describe_mistake(game: Game, point: TurningPoint, players: Sequence[Message]) -> Message:
    """Name a turning point and the better move. `players` has each seat's name."""
    before = game.positions[point.number - 1]
    placed = before.placing_side() if point.played.is_placement else None
    played = describe_move(game.form, players[before.seat], point.played, placed)
    if point.better.is_pass:
        better = msg("Better was to **pass**.")
    else:
        better = msg("Better was **{move}**.", move=point.better)
    return sentences(msg("**Move {number}**:", number=point.number), played, better)


def describe_cost(kind: GameKind, review: Review, point: TurningPoint) -> Message:
    """Say how the game stood before and after a turning point, and how it is punished."""
    return lines(_change(kind, point), _punishment(review.punishments[point.number]))


def describe_chart(game: Game, judgements: Sequence[Judgement]) -> Message:
    kind = game.form.kind
    return sentences(
        plural(
            "A chart of the advantage over {count:,} move.",
            "A chart of the advantage over {count:,} moves.",
            len(game.moves),
        ),
        msg("At the start, {standing}.", standing=standing(kind, judgements[0])),
        msg("At the end, {standing}.", standing=standing(kind, judgements[-1])),
    )


def overruled_note(game: Game, match: Match) -> Message | None:
    """Say which result is reviewed, if a referee has given a match another than the one on its board."""
    result, outcome = match.result, game.outcome
    if result and outcome and (result.void or result.winner is not outcome.winner):
        return msg("This review goes by the result on the board.")
    return None


def _change(kind: GameKind, point: TurningPoint) -> Message:
    was, became = standing(kind, point.before), standing(kind, point.after)
    if became == was and not point.after.exact:
        has_grown = abs(point.after.advantage) > abs(point.before.advantage)
        became = msg("a greater lead") if has_grown else msg("a smaller lead")
    return lines(
        msg("Before: {standing} ({certainty}).", standing=was, certainty=certainty(point.before)),
        msg("After: {standing} ({certainty}).", standing=became, certainty=certainty(point.after)),
    )


def _punishment(moves: Sequence[Move]) -> Message | None:
    if not moves:
        return None
    return msg("It is punished by {moves}.", moves=join(", ", [str(move) for move in moves]))


def how_sure(judgements: Sequence[Judgement]) -> Message:
    exact, total = sum(judgement.exact for judgement in judgements), len(judgements)
    if exact == total:
        return msg("Every judgement is certain.")
    if exact == 0:
        return msg("Every judgement is an estimate.")
    return msg(
        "I am certain of {exact:,} of the {total:,} positions. The rest are estimates.",
        exact=exact,
        total=total,
    )
