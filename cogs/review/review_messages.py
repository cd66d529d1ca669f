"""The messages of a review. Each judgement says whether it is exact or an estimate."""

import asyncio
from collections.abc import Sequence

from bot.engine import Judgement, Review, TurningPoint
from bot.people.model import Preferences
from bot.rules import GameKind, Move
from bot.text import Language, Message, join, msg, plural
from cogs.framework.components import Button
from cogs.framework.post import Post, Upload, lines, sentences, small
from cogs.review.judgements import certainty, standing
from cogs.review.subjects import Subject
from cogs.review.verdicts import verdict
from cogs.shared import phrases
from cogs.shared.buttons import explore_button, retry_move_button
from cogs.shared.controls import REPLAY, TURNING_POINT
from cogs.shared.pictures import board_picture, board_text
from rendering import render_advantage_chart

_BAR_LENGTH = 10


def progress(done: float) -> Message:
    """Show how much of a review is made, from 0 to 1."""
    return msg("Reviewing… {bar}", bar=("▰" * int(_BAR_LENGTH * done)).ljust(_BAR_LENGTH, "▱"))


def main_point(review: Review) -> TurningPoint | None:
    """Choose the turning point that is shown unasked: the one that explains the loss, or else the last."""
    return review.key_move or next(reversed(review.turning_points), None)


async def overview(subject: Subject, review: Review, language: Language) -> Post:
    """Show the verdict and the chart, with a button for each turning point besides the main one."""
    kind, judgements = subject.game.form.kind, review.judgements
    numbers = [point.number for point in review.turning_points]
    course = verdict(subject, review)
    values = [judgement.advantage for judgement in judgements]
    chart = await asyncio.to_thread(
        render_advantage_chart, values, side_names=kind.side_names, marked=numbers, language=language
    )
    alt_text = sentences(
        plural(
            "A chart of the advantage over {count:,} move.",
            "A chart of the advantage over {count:,} moves.",
            len(subject.game.moves),
        ),
        msg("At the start, {standing}.", standing=standing(kind, judgements[0])),
        msg("At the end, {standing}.", standing=standing(kind, judgements[-1])),
    )
    main = main_point(review)
    others = [
        Button(msg("Move {number}", number=point.number), TURNING_POINT.id(subject.source, point.number))
        for point in review.turning_points
        if point != main
    ]
    # Each turning point's message has its own button to explore, so only a review without any needs one here.
    buttons = others if review.turning_points else [explore_button(subject.source, 0)]
    # A phone shows only this message at first, so it repeats the gist of the one before it.
    mistake = _mistake(subject, main) if main else None
    above = msg("Scroll up to see it on the board.") if main else None
    text = lines(subject.caption, course, mistake, small(sentences(above, _how_sure(judgements))))
    return Post(text, [buttons], [Upload("advantage.png", chart, alt_text)])


async def turning_point(
    subject: Subject, review: Review, point: TurningPoint, preferences: Preferences
) -> Post:
    """Show the position before a mistake, with the move that was played and the better one."""
    before = await asyncio.to_thread(subject.game.rewind, point.number - 1)
    text = lines(
        _mistake(subject, point),
        _change(before.form.kind, point),
        _punishment(review.punishments[point.number]),
        board_text(before, preferences),
    )
    marks = msg(
        "The move that was played is {played}, and the better one is {better}.",
        played=point.played,
        better=point.better,
    )
    picture = await board_picture(
        before, preferences, subject.own_side, played=point.played, hint=point.better, marks=marks
    )
    replay = Button(msg("Replay from here"), REPLAY.id(subject.source, point.number - 1, "open"))
    position = (subject.source, point.number - 1)
    return Post(text, [[retry_move_button(*position), explore_button(*position), replay]], [picture])


def _mistake(subject: Subject, point: TurningPoint) -> Message:
    game = subject.game
    before = game.positions[point.number - 1]
    placed = before.placing_side() if point.played.is_placement else None
    played = phrases.describe_move(game.form, subject.players[before.seat], point.played, placed)
    if point.better.is_pass:
        better = msg("Better was to **pass**.")
    else:
        better = msg("Better was **{move}**.", move=point.better)
    return sentences(msg("**Move {number}**:", number=point.number), played, better)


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


def _how_sure(judgements: Sequence[Judgement]) -> Message:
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
