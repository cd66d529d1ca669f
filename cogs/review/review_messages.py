"""The messages of a review, whether of a match or of an imported game."""

from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from discord import ButtonStyle

from bot.analysis import review_wording as wording
from bot.engine import Review, TurningPoint
from bot.matches import names
from bot.matches.model.match import Match
from bot.people.model import Actor, Preferences
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.text import Language, Message, join, lines, msg, small
from bot.workers import FEW_MOVES, Workers
from cogs.framework.components import Button
from cogs.framework.post import Post, Upload
from cogs.records.file_messages import caption_of
from cogs.shared import live_buttons, phrases
from cogs.shared.controls import (
    OVERVIEW,
    PUNISHMENT,
    REPLAY,
    SHARE_MOMENT,
    TURNING_POINT,
    explore_button,
    import_source,
    match_source,
    retry_move_button,
    share_button,
)
from cogs.shared.pictures import board_picture, board_text
from rendering import render_advantage_chart

_BAR_LENGTH = 10


class Subject(NamedTuple):
    """`source` names the game in controls, `players` its seats, and `ending` is a result's code."""

    source: str
    game: Game
    caption: Message
    players: list[Message]
    own_seat: int | None = None
    ending: str | None = None

    @property
    def own_side(self) -> Side | None:
        return None if self.own_seat is None else Side.of_seat(self.own_seat)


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
    seat = match.seat_of(viewer) if match.has_player(viewer) else None
    return Subject(match_source(match.id), game, caption, players, seat, ending)


def _of_import(imported: ImportedGame, game: Game) -> Subject:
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
    """Show the summary and the chart, and offer the mistake that matters most to the reader."""
    game, source, judgements = subject.game, subject.source, review.judgements
    values = [judgement.advantage for judgement in judgements]
    draw = partial(
        render_advantage_chart,
        values,
        side_names=game.form.kind.side_names,
        marked=[point.number for point in review.mistakes],
        language=language,
    )
    chart = await workers.compute(actor.id, draw, is_small=len(values) <= FEW_MOVES)
    main = wording.main_point(game, review, subject.own_seat)
    shown = main.number - 1 if main else 0
    rows = [[Button(msg("Replay"), REPLAY.id(source, 0, "open")), explore_button(source, shown)]]
    if main:
        see = Button(msg("See move {number}", number=main.number), TURNING_POINT.id(source, main.number))
        retry = replace(retry_move_button(source, shown), style=ButtonStyle.success)
        share = Button(msg("Share move {number}", number=main.number), SHARE_MOMENT.id(source, main.number))
        rows.insert(0, [retry, see, share])
    # A phone shows only the text's last lines above the chart, so the summary comes last.
    text = lines(
        subject.caption,
        small(wording.how_sure(judgements)),
        wording.summary(game, review, subject.players, subject.own_seat, subject.ending),
    )
    post = Post(text, rows, [Upload("advantage.png", chart, wording.describe_chart(game, review))])
    return live_buttons.with_live_button(post, live_buttons.GAME.id(source, shown))


async def turning_point(
    subject: Subject, review: Review, point: TurningPoint, preferences: Preferences
) -> Post:
    """Show the position before a mistake, with the move that was played and the better one."""
    source, before = subject.source, subject.game.rewind(point.number - 1)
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
        before,
        preferences,
        subject.own_side,
        played=point.played,
        hint=point.better,
        caption=wording.mistake_caption(subject.game, point),
        marks=marks,
    )
    position = (source, point.number - 1)
    has_line = bool(review.punishments[point.number])
    rows = [
        _between_mistakes(source, review, point),
        [
            replace(retry_move_button(*position), style=ButtonStyle.success),
            Button(msg("See what follows"), PUNISHMENT.id(source, point.number, 1, "next"), enabled=has_line),
            Button(msg("Review"), OVERVIEW.id(source)),
        ],
        [
            Button(msg("Replay from here"), REPLAY.id(*position, "open")),
            explore_button(*position),
            share_button(SHARE_MOMENT.id(source, point.number)),
        ],
    ]
    return live_buttons.with_live_button(Post(text, rows, [picture]), live_buttons.GAME.id(*position))


def _between_mistakes(source: str, review: Review, point: TurningPoint) -> list[Button]:
    if len(review.mistakes) == 1:
        return []
    earlier, later = wording.mistakes_around(review, point.number)
    return [
        Button(label, TURNING_POINT.id(source, (target or point).number), style, enabled=target is not None)
        for label, target, style in (
            (msg("Previous mistake"), earlier, ButtonStyle.secondary),
            (msg("Next mistake"), later, ButtonStyle.primary),
        )
    ]


async def punishment(
    subject: Subject, review: Review, point: TurningPoint, shown: int, preferences: Preferences
) -> Post:
    """Show the position after a mistake and the first `shown` moves of the line that punishes it."""
    source, line = subject.source, review.punishments[point.number]
    shown = min(shown, len(line))
    game = reduce(Game.play, line[:shown], subject.game.rewind(point.number))
    caption = wording.describe_punishment(point, line, shown)
    picture = await board_picture(
        game, preferences, subject.own_side, wrong=None if shown else point.played, caption=caption
    )
    step = partial(PUNISHMENT.id, source, point.number)
    buttons = [
        Button(msg("Back"), step(max(shown - 1, 0), "back"), enabled=shown > 0),
        Button(msg("Next"), step(shown + 1, "next"), ButtonStyle.primary, enabled=shown < len(line)),
        Button(msg("See move {number}", number=point.number), TURNING_POINT.id(source, point.number)),
    ]
    return Post(lines(caption, board_text(game, preferences)), [buttons], [picture])
