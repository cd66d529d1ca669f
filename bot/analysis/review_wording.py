"""A review in words that any front end can show. Each judgement says whether it is exact or an estimate."""

from collections.abc import Sequence

from bot.analysis.wording import certainty, standing
from bot.engine import Course, Judgement, Review, TurningPoint
from bot.engine.analysis import AHEAD, SMALLEST_MISTAKE, are_as_good, cost, mover_of
from bot.engine.course import spells_behind
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.rules import Game, GameKind, Move, Side
from bot.rules.wording import describe_move
from bot.text import Message, join, lines, msg, plural, sentences

# The verdict names only the longest spells in which a side trailed, and none of fewer moves than this.
_MOST_SPELLS, _SHORTEST_SPELL = 3, 3
# A picture's description has a limited length.
_MOST_NAMED = 100


def summary(
    game: Game, review: Review, players: Sequence[Message], seat: int | None, ending: str | None = None
) -> Message:
    """Sum a review up, beginning with the play of the reader's `seat`. `players` has each seat's name."""
    own_side = None if seat is None else Side.of_seat(seat)
    first = own_side or review.loser or Side.WHITE
    point = main_point(game, review, seat)
    story = [
        verdict(game.form.kind, review, ending),
        describe_mistake(game, point, players) if point else None,
    ]
    if own_side and own_side is not review.loser:
        # The verdict is about the other side's play.
        story.reverse()
    return lines(
        _tally(game, review, first, is_own=first is own_side),
        *story,
        _tally(game, review, first.other, is_own=False),
        _unchecked(review.unchecked),
    )


def main_point(game: Game, review: Review, seat: int | None) -> TurningPoint | None:
    """Choose the first mistake to show: the key move, or else the costliest. A `seat` gets only its own."""
    points = [each for each in review.mistakes if seat in (None, game.positions[each.number - 1].seat)]
    return max(
        points, key=lambda each: (each == review.key_move, cost(game, each), each.number), default=None
    )


def _tally(game: Game, review: Review, side: Side, *, is_own: bool) -> Message:
    name = game.form.kind.side_name(side)
    who = msg("Your side, {side}", side=name) if is_own else name
    count = sum(mover_of(game, point) is side for point in review.mistakes)
    best, choices = count_best_moves(game, review, side)
    if not choices:
        return msg("**{side}** never had a choice of moves.", side=name)
    return sentences(
        plural("**{who}**: {count} mistake.", "**{who}**: {count} mistakes.", count, who=who),
        plural(
            "The best move was played on {best} of {count} turn that gave a choice.",
            "The best move was played on {best} of {count} turns that gave a choice.",
            choices,
            best=best,
        ),
    )


def count_best_moves(game: Game, review: Review, side: Side) -> tuple[int, int]:
    """Return how many of a side's moves were the best or as good, and how many were not forced."""
    mistakes = {point.number for point in review.mistakes}
    steps = zip(game.positions, game.moves, review.judgements, review.judgements[1:], strict=False)
    were_best = [
        number not in mistakes and (played == before.best or are_as_good(before, after))
        for number, (position, played, before, after) in enumerate(steps, start=1)
        if position.side is side and len(position.moves()) > 1
    ]
    return sum(were_best), len(were_best)


def _unchecked(count: int) -> Message | None:
    words = plural(
        "{count} more move may be a mistake, but this game has too many to check.",
        "{count} more moves may be mistakes, but this game has too many to check.",
        count,
    )
    return words if count else None


def verdict(kind: GameKind, review: Review, ending: str | None = None) -> Message:
    """Tell what the chart shows: when each side trailed, and how the game was lost.

    `ending` is the result's code.
    """
    first = review.loser or Side.WHITE
    trailing = [words for side in (first.other, first) if (words := _trailing(kind, review, side))]
    start = _uneven_start(kind, review)
    if review.loser:
        return sentences(start, *trailing, _how_it_was_lost(kind, review, review.loser, ending))
    return sentences(start, *trailing) if trailing else msg("Neither side trailed for long.")


def _uneven_start(kind: GameKind, review: Review) -> Message | None:
    """Explain a lead that the chart shows before any move, which is neither player's doing."""
    start = review.judgements[0]
    if abs(start.advantage) < AHEAD or review.course is Course.LOST_FROM_START:
        return None
    side = kind.side_name(Side.WHITE if start.advantage > 0 else Side.BLACK)
    return msg("The starting position favours {side} ({certainty}).", side=side, certainty=certainty(start))


def _trailing(kind: GameKind, review: Review, side: Side) -> Message | None:
    spells = spells_behind(review.judgements, side)
    if side is review.loser and review.course not in (Course.GAVE_UP_WIN, Course.GAVE_UP_EARLY):
        # The spell in which the game was lost has a sentence of its own.
        spells = spells[:-1]
    spells = [(max(first, 1), last) for first, last in spells if last - max(first, 1) + 1 >= _SHORTEST_SPELL]
    longest = sorted(spells, key=lambda spell: spell[0] - spell[1])[:_MOST_SPELLS]
    moves = ", ".join(f"{first}\N{EN DASH}{last}" for first, last in sorted(longest))
    if not moves:
        return None
    if side is review.loser and spells[-1][1] < len(review.judgements) - 1:
        return msg(
            "{side} trailed over moves {moves}, but caught up.", side=kind.side_name(side), moves=moves
        )
    return msg("{side} trailed over moves {moves}.", side=kind.side_name(side), moves=moves)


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
    fell = None
    # A side that was behind before any move did not fall behind.
    if spells_behind(review.judgements, loser)[-1][0] > 0:
        fell = msg("{side} fell behind for good at **move {number}**.", side=side, number=first)
    if fell and first == last:
        return fell
    if key_move is None or key_move.number == first:
        return sentences(fell, msg("By move {last} the game had slipped away.", last=last))
    worst = msg(
        "By move {last} the game had slipped away, and the worst mistake on the way was **move {number}**.",
        last=last,
        number=key_move.number,
    )
    return sentences(fell, worst)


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


def mistakes_around(review: Review, number: int) -> tuple[TurningPoint | None, TurningPoint | None]:
    """Return the nearest mistakes before and after move `number`."""
    earlier = (point for point in reversed(review.mistakes) if point.number < number)
    later = (point for point in review.mistakes if point.number > number)
    return next(earlier, None), next(later, None)


def describe_mistake(game: Game, point: TurningPoint, players: Sequence[Message]) -> Message:
    """Name a mistake and the better move. `players` has each seat's name."""
    before = game.positions[point.number - 1]
    placed = before.placing_side() if point.played.is_placement else None
    played = describe_move(game.form, players[before.seat], point.played, placed)
    return sentences(msg("**Move {number}**:", number=point.number), played, _better(point))


def mistake_caption(game: Game, point: TurningPoint) -> Message:
    """Name a mistake and the better move, in few enough words to draw under a board."""
    played = msg(
        "❌ Move {number}, {seat}: {move}",
        number=point.number,
        seat=game.form.seat_name(game.positions[point.number - 1].seat),
        move=point.played,
    )
    return lines(played, join(" ", ["💡", _better(point)]))


def _better(point: TurningPoint) -> Message:
    if point.better.is_pass:
        return msg("Better was to **pass**.")
    return msg("Better was **{move}**.", move=point.better)


def describe_punishment(point: TurningPoint, line: Sequence[Move], shown: int) -> Message:
    """Say how much of the line that punishes a mistake is on the board."""
    return lines(
        msg("❌ Move {number}: {move}", number=point.number, move=point.played),
        msg(
            "What follows, {shown} of {total}: {moves}",
            shown=shown,
            total=len(line),
            moves=", ".join(map(str, line[:shown])),
        )
        if shown
        else _punishment(line),
    )


def describe_cost(kind: GameKind, review: Review, point: TurningPoint) -> Message:
    """Say how the game stood before and after a mistake, and how it is punished."""
    return lines(_change(kind, point), _punishment(review.punishments[point.number]))


def describe_mark(game: Game, review: Review, number: int) -> Message | None:
    """Say what is wrong with a move, if it is a mistake or if the chart falls there all the same."""
    if point := review.mistake_at(number):
        return sentences(msg("❌ This is a mistake."), _better(point))
    if number:
        before, after = review.judgements[number - 1 : number + 1]
        mover = game.positions[number - 1].side
        fall = before.advantage_for(mover) - after.advantage_for(mover)
        if before.best == game.moves[number - 1] and fall >= SMALLEST_MISTAKE:
            return msg("The chart falls here, but I found no better move.")
    return None


def describe_chart(game: Game, review: Review) -> Message:
    kind, judgements = game.form.kind, review.judgements
    marked = ", ".join(str(point.number) for point in review.mistakes[:_MOST_NAMED])
    more = "…" if len(review.mistakes) > _MOST_NAMED else ""
    return sentences(
        plural(
            "A chart of the advantage over {count:,} move.",
            "A chart of the advantage over {count:,} moves.",
            len(game.moves),
        ),
        msg("At the start, {standing}.", standing=standing(kind, judgements[0])),
        msg("At the end, {standing}.", standing=standing(kind, judgements[-1])),
        msg("Marked as mistakes: {moves}.", moves=marked + more) if marked else None,
    )


def overruled_note(game: Game, match: Match) -> Message | None:
    """Say which result is reviewed, if a referee has given a match another than the one on its board."""
    result, outcome = match.result, game.outcome
    if result and outcome and (result.void or result.winner is not outcome.winner):
        return msg("This review goes by the result on the board.")
    return None


def _change(kind: GameKind, point: TurningPoint) -> Message:
    was, became = standing(kind, point.before), standing(kind, point.after)
    if became == was and not point.after.exact and abs(point.after.advantage) >= AHEAD:
        leader = kind.side_name(Side.WHITE if point.after.advantage > 0 else Side.BLACK)
        has_grown = abs(point.after.advantage) > abs(point.before.advantage)
        became = (
            msg("a greater lead for {side}", side=leader)
            if has_grown
            else msg("a smaller lead for {side}", side=leader)
        )
    return lines(
        msg("Before: {standing} ({certainty}).", standing=was, certainty=certainty(point.before)),
        msg("After: {standing} ({certainty}).", standing=became, certainty=certainty(point.after)),
    )


def _punishment(moves: Sequence[Move]) -> Message | None:
    if not moves:
        return None
    return msg(
        "This sequence punishes the mistake: {moves}.", moves=join(", ", [str(move) for move in moves])
    )


def how_sure(judgements: Sequence[Judgement]) -> Message:
    exact, total = sum(judgement.exact for judgement in judgements), len(judgements)
    if exact == total:
        return msg("I worked out every position exactly.")
    if exact == 0:
        return msg("I could only estimate each position.")
    return msg(
        "I am certain of {exact:,} of the {total:,} positions. The rest are estimates.",
        exact=exact,
        total=total,
    )
