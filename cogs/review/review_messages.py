"""The messages of a review, whether of a match or of an imported game."""

from functools import partial
from typing import NamedTuple

from bot.analysis import review_wording as wording
from bot.engine import Review, TurningPoint
from bot.matches import names
from bot.matches.model.match import Match
from bot.people.model import Actor, Preferences
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.text import Language, Message, join, lines, msg, sentences, small
from bot.workers import FEW_MOVES, Workers
from cogs.framework.components import Button
from cogs.framework.post import Post, Upload
from cogs.records.file_messages import caption_of
from cogs.shared import live_buttons, phrases
from cogs.shared.buttons import explore_button, retry_move_button, share_button
from cogs.shared.controls import REPLAY, SHARE_MOMENT, TURNING_POINT, import_source, match_source
from cogs.shared.pictures import board_picture, board_text
from rendering import render_advantage_chart

_BAR_LENGTH = 10


class Subject(NamedTuple):
    """`source` names the game in controls, `players` its seats, and `ending` is a result's code."""

    source: str
    game: Game
    caption: Message
    players: list[Message]
    own_side: Side | None = None
    ending: str | None = None


def subject_of(found: FoundGame, viewer: int) -> Subject:
    game, record = found
    return _of_match(record, game, viewer) if isinstance(record, Match) else _of_import(record, game)


def _of_match(match: Match, game: Game, viewer: int) -> Subject:
    caption = lines(
        msg("Review: {heading}", heading=phrases.heading(match)),
        names.line_up(match),
        phrases.result_line(match, match.result) if match.result else None,
        small(note) if (note := wording.overruled_note(game, match)) else None,
    )
    players = [names.player_at(match, seat) for seat in range(match.form.seats)]
    ending = match.result.code if match.result else None
    return Subject(match_source(match.id), game, caption, players, match.side_of(viewer), ending)


def _of_import(imported: ImportedGame, game: Game) -> Subject:
    if imported.details:
        # The notes on reading the file were shown with the game.
        imported = imported._replace(details=imported.details._replace(notes=()))
    players = [join("", [game.form.seat_name(seat)]) for seat in range(game.form.seats)]
    return Subject(
        import_source(imported.id), game, msg("Review: {heading}", heading=caption_of(imported)), players
    )


def progress(done: float) -> Message:
    """Show how much of a review is made, from 0 to 1."""
    return msg("Reviewing… {bar}", bar=("▰" * int(_BAR_LENGTH * done)).ljust(_BAR_LENGTH, "▱"))


async def overview(
    subject: Subject, review: Review, workers: Workers, actor: Actor, language: Language
) -> Post:
    """Show the verdict and the chart, with a button for each turning point besides the main one."""
    kind, judgements = subject.game.form.kind, review.judgements
    numbers = [point.number for point in review.turning_points]
    course = wording.verdict(kind, review, subject.ending)
    values = [judgement.advantage for judgement in judgements]
    draw = partial(
        render_advantage_chart, values, side_names=kind.side_names, marked=numbers, language=language
    )
    chart = await workers.compute(actor.id, draw, is_small=len(values) <= FEW_MOVES)
    main = wording.main_point(review)
    others = [
        Button(msg("Move {number}", number=point.number), TURNING_POINT.id(subject.source, point.number))
        for point in review.turning_points
        if point != main
    ]
    # Each turning point's message has its own button to explore, so only a review without any needs one here.
    buttons = others if review.turning_points else [explore_button(subject.source, 0)]
    # A phone shows only this message at first, so it repeats the gist of the one before it.
    mistake = wording.describe_mistake(subject.game, main, subject.players) if main else None
    above = msg("Scroll up to see it on the board.") if main else None
    text = lines(subject.caption, course, mistake, small(sentences(above, wording.how_sure(judgements))))
    live = live_buttons.GAME.id(subject.source, main.number - 1 if main else 0)
    rows = live_buttons.rows_with_live_button([buttons], live)
    return Post(
        text, rows, [Upload("advantage.png", chart, wording.describe_chart(subject.game, judgements))]
    )


async def turning_point(
    subject: Subject, review: Review, point: TurningPoint, preferences: Preferences
) -> Post:
    """Show the position before a mistake, with the move that was played and the better one."""
    before = subject.game.rewind(point.number - 1)
    text = lines(
        wording.describe_mistake(subject.game, point, subject.players),
        wording.describe_cost(before.form.kind, review, point),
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
    share = share_button(SHARE_MOMENT.id(subject.source, point.number))
    post = Post(text, [[retry_move_button(*position), explore_button(*position), replay, share]], [picture])
    return live_buttons.with_live_button(post, live_buttons.GAME.id(*position))
