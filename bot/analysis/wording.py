"""The computer's judgements, views and hints, in words that any front end can show."""

from bot.analysis.evaluation import Evaluation
from bot.analysis.model import Mistake
from bot.engine import Hint, Judgement
from bot.engine.analysis import AHEAD, WINNING, are_as_good
from bot.rules import Form, Game, GameKind, Move, Side
from bot.rules.move import plain_name
from bot.text import Message, bold, bullet, join, lines, msg, plural, sentences, small, verbatim


def standing(kind: GameKind, judgement: Judgement) -> Message:
    """Say how a position stands, like "a clear lead for White"."""
    if judgement.winner and judgement.moves_to_end:
        return plural(
            "a win for {side} in {count:,} move",
            "a win for {side} in {count:,} moves",
            judgement.moves_to_end,
            side=kind.side_name(judgement.winner),
        )
    if judgement.winner:
        return msg("a win for {side}", side=kind.side_name(judgement.winner))
    if judgement.exact:
        return msg("a draw with best play")
    if abs(judgement.advantage) < AHEAD:
        return msg("about level")
    leader = kind.side_name(Side.WHITE if judgement.advantage > 0 else Side.BLACK)
    if abs(judgement.advantage) >= WINNING:
        return msg("a clear lead for {side}", side=leader)
    return msg("a small lead for {side}", side=leader)


def certainty(judgement: Judgement) -> Message:
    return msg("certain") if judgement.exact else msg("estimate")


def describe_evaluation(game: Game, evaluation: Evaluation) -> Message:
    """Name the best move, or list every move's result in a solved position. Then give the best lines."""
    kind, hint = game.form.kind, evaluation.hint
    if evaluation.results:
        heading = msg("How play could go on:")
        return lines(_every_result(kind, evaluation.results), heading, describe_variations(game, evaluation))
    return lines(
        msg(
            "My view: {standing} ({certainty}).",
            standing=standing(kind, hint.judgement),
            certainty=certainty(hint.judgement),
        ),
        describe_best(hint),
        describe_variations(game, evaluation),
    )


def describe_best(hint: Hint) -> Message:
    return msg("Best is **{move}**: it {reason}.", move=hint.move, reason=hint.reason)


def describe_variations(game: Game, evaluation: Evaluation, most_moves: int | None = None) -> Message:
    """Give each of the best moves a line of text: what follows it, and how the game then stands."""
    kind, (best, *others) = game.form.kind, evaluation.variations
    ratings = [_compared(kind, other.judgement, best.judgement) for other in others]
    rated = zip(evaluation.variations, [standing(kind, best.judgement), *ratings], strict=True)
    return lines(*(_line(variation.moves[:most_moves], rating) for variation, rating in rated))


def _line(moves: tuple[Move, ...], rating: Message) -> Message:
    first, *rest = (verbatim(str(move)) for move in moves)
    return join(": ", [join(", ", [bold(first), *rest]), rating])


def _compared(kind: GameKind, judgement: Judgement, best: Judgement) -> Message:
    if are_as_good(best, judgement):
        return msg("just as good")
    words = standing(kind, judgement)
    return msg("not quite as good") if words == standing(kind, best) else words


def _every_result(kind: GameKind, results: dict[Move, Judgement]) -> Message:
    groups: dict[Message, list[Message]] = {}
    for move, judgement in results.items():
        length = judgement.moves_to_end
        item = msg("{move} in {length}", move=move, length=length) if length else verbatim(str(move))
        groups.setdefault(_result(kind, judgement), []).append(item)
    items = [bullet(join(": ", [bold(result), join(", ", moves)])) for result, moves in groups.items()]
    has_lengths = any(judgement.winner for judgement in results.values())
    return lines(
        msg("Every move's result with perfect play:"),
        *items,
        small(msg("“In 5” means that the game ends in five moves, counting both sides."))
        if has_lengths
        else None,
    )


def _result(kind: GameKind, judgement: Judgement) -> Message:
    if judgement.winner:
        return kind.winner_line(judgement.winner)
    if judgement.exact:
        return msg("Drawn")
    return msg("Not settled in time, because a draw rule may come first")


def describe_hint(hint: Hint) -> Message:
    if hint.move.is_pass:
        return msg("Try **passing**: it {reason}.", reason=hint.reason)
    return msg("Try **{move}**: it {reason}.", move=plain_name(hint.move), reason=hint.reason)


def hint_footnote(game: Game, hint: Hint) -> Message:
    """Say how the game stands, and what the hint has cost."""
    return sentences(_outlook(game, hint.judgement), msg("A win with hints doesn't count in `/stats`."))


def arrow_on(move: Move | None) -> Message | None:
    """Describe the arrow that suggests a move. A pass has none."""
    return msg("An arrow suggests {move}.", move=move) if move and not move.is_pass else None


def _outlook(game: Game, judgement: Judgement) -> Message:
    """Say how the game stands. A loss is blamed on the position, because the suggestion did not cause it."""
    if not judgement.exact:
        return msg("My estimate: {standing}.", standing=standing(game.form.kind, judgement))
    if judgement.winner is None:
        return msg("With best play this is a draw.")
    moves = judgement.moves_to_end or 0
    if judgement.winner is game.side:
        return msg("With best play it wins in {moves}, counting both sides' moves.", moves=moves)
    return plural(
        "A perfect opponent could still win in {count} move, but the lower levels make mistakes.",
        "A perfect opponent could still win in {count} moves, but the lower levels make mistakes.",
        moves,
    )


def describe_retry(form: Form, mistake: Mistake) -> Message:
    """Name the move that is tried again. If it was someone else's, name the side that the member takes."""
    if mistake.is_own:
        return msg(
            "You are back before move {number}, where you played **{move}**.",
            number=mistake.number,
            move=mistake.move,
        )
    return msg(
        "You take over as **{seat}**, to find a better move {number} than **{move}**.",
        seat=form.seat_name(mistake.seat),
        number=mistake.number,
        move=mistake.move,
    )
