"""The computer's view of a line: who may have it, and working it out."""

from functools import partial

from bot.analysis.evaluation import Evaluation, evaluate
from bot.analysis.lines import Lines
from bot.analysis.model import Board, allows_help
from bot.config import Settings
from bot.limits import MemberLimits
from bot.matches.computer.fair_play import FairPlay, LiveMatchError
from bot.matches.computer.levels import Levels
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import Game
from bot.text import msg
from bot.workers import Workers


class Advice:
    def __init__(
        self,
        lines: Lines,
        fair_play: FairPlay,
        levels: Levels,
        workers: Workers,
        limits: MemberLimits,
        settings: Settings,
    ) -> None:
        self._lines = lines
        self._fair_play = fair_play
        self._levels = levels
        self._workers = workers
        self._limits = limits
        self._settings = settings

    async def evaluate(
        self, actor: Actor, line_id: int, shown: int, checksum: int | None = None
    ) -> tuple[Board, Evaluation]:
        """Work out the computer's view after a line's first moves. Raises LiveMatchError."""
        with self._limits.long_task(actor, quick=True):
            line, game, match = board = await self._lines.board(actor, line_id, shown, checksum)
            if game.outcome:
                raise RefusedError(msg("The game is over: {reason}.", reason=game.outcome.reason))
            check_allows_help(match)
            await self._fair_play.check_line(actor, game)
            evaluation = await self._workers.think(
                lambda seconds: partial(evaluate, game, seconds), self._settings.think_seconds
            )
            # While the computer was thinking, a match may have reached this position, or the line changed.
            await self._fair_play.check_line(actor, game)
            evaluation = await self._without_help(actor, game, evaluation)
            await self._lines.find(actor, line_id, line.checksum)
            await self.note_help(actor, game, match)
        return board, evaluation

    async def note_help(self, actor: Actor, game: Game, source: Match | None) -> None:
        """Count help with `game` as a hint in each of the member's computer matches that it bears on."""
        helped = set(await self._fair_play.computer_matches_near(actor, game))
        if source and source.has_player(actor.id) and not source.result:
            helped.add(source.id)
        for match_id in helped:
            await self._levels.note_help(match_id)

    async def _without_help(self, actor: Actor, game: Game, evaluation: Evaluation) -> Evaluation:
        whole = evaluation.variations
        cut = await self._fair_play.cut_short(actor, game, [(game.position, each.moves) for each in whole])
        variations = [each._replace(moves=moves) for each, moves in zip(whole, cut, strict=True)]
        return evaluation._replace(variations=variations)


def check_allows_help(source: Match | None) -> None:
    if source and not allows_help(source):
        raise LiveMatchError(
            msg("Match #{number} is still being played, so I can't help with it yet.", number=source.id)
        )
