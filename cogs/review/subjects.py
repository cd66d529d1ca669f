"""What the messages of a review need to know about its game, whether it is a match's or an imported one."""

from typing import NamedTuple

from bot.matches.model.match import Match
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.rules.gamefile import result_for
from bot.text import Message, join, msg
from cogs.framework.post import lines, small
from cogs.records.file_messages import caption_of
from cogs.shared import names, phrases
from cogs.shared.sources import import_source, match_source


class Subject(NamedTuple):
    """`source` names the game in controls, `players` names each seat, and `ending` is a match's code."""

    source: str
    game: Game
    caption: Message
    players: list[Message]
    own_side: Side | None = None
    ending: str | None = None


def of_match(match: Match, game: Game, viewer: int) -> Subject:
    caption = lines(
        msg("Review: {heading}", heading=phrases.heading(match)),
        names.line_up(match),
        phrases.result_line(match, match.result) if match.result else None,
        small(msg("This review goes by the result on the board.")) if _is_overruled(match, game) else None,
    )
    players = [names.player_at(match, seat) for seat in range(match.form.seats)]
    ending = match.result.code if match.result else None
    return Subject(match_source(match.id), game, caption, players, match.side_of(viewer), ending)


def of_import(imported: ImportedGame, game: Game) -> Subject:
    if imported.details:
        # The notes on reading the file were shown with the game.
        imported = imported._replace(details=imported.details._replace(notes=()))
    players = [join("", [game.form.seat_name(seat)]) for seat in range(game.form.seats)]
    return Subject(
        import_source(imported.id), game, msg("Review: {heading}", heading=caption_of(imported)), players
    )


def winner_of(imported: ImportedGame) -> Side | None:
    """Return the winner that the game's file names, if any."""
    result = imported.details.result if imported.details else None
    return next((side for side in Side if result_for(side) == result), None)


def _is_overruled(match: Match, game: Game) -> bool:
    """Say whether a referee has given a match another result than the one on its board."""
    result, outcome = match.result, game.outcome
    return bool(result and outcome and (result.void or result.winner is not outcome.winner))
