"""Playing the computer from a position in a line, or from just before a mistake."""

from collections.abc import Callable

from bot.analysis.advice import Advice, check_allows_help
from bot.analysis.lines import Lines
from bot.analysis.model import Mistake
from bot.analysis.reviews import ReportProgress, Reviews
from bot.engine import Review
from bot.limits import MemberLimits
from bot.matches.admission import start_text
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.levels import Levels
from bot.matches.computer.opponent import ComputerOpponent
from bot.matches.games import GameCache
from bot.matches.model.match import Match, Terms
from bot.matches.play import Play
from bot.people.model import Actor
from bot.records.archive import FoundGame
from bot.refusals import RefusedError
from bot.rules import Game, Side
from bot.servers.model import Channel
from bot.text import msg

# Describes the channel with this id, in which the new match is to be played.
FindChannel = Callable[[int], Channel]


class Practice:
    """Each way to start is a long task, so the second tap of a double tap starts no second match."""

    def __init__(
        self,
        play: Play,
        games: GameCache,
        computer: ComputerOpponent,
        levels: Levels,
        fair_play: FairPlay,
        reviews: Reviews,
        lines: Lines,
        advice: Advice,
        limits: MemberLimits,
    ) -> None:
        self._play = play
        self._games = games
        self._computer = computer
        self._levels = levels
        self._fair_play = fair_play
        self._reviews = reviews
        self._lines = lines
        self._advice = advice
        self._limits = limits

    async def play_from(
        self, actor: Actor, find_channel: FindChannel, line_id: int, shown: int, checksum: int | None = None
    ) -> Match:
        """Start a match after a line's first moves, with the member on the side to move."""
        with self._limits.long_task(actor, quick=True):
            _, game, source = await self._lines.board(actor, line_id, shown, checksum)
            return await self._start(actor, find_channel, game, source, game.side)

    async def retry_move(
        self, actor: Actor, find_channel: FindChannel, found: FoundGame, shown: int
    ) -> tuple[Match, Mistake | None]:
        """Start a match after a game's first moves, with the member on the side that moved next."""
        whole, source = found.game, found.match
        shown = min(shown, len(whole.moves))
        game = whole.rewind(shown)
        with self._limits.long_task(actor, quick=True):
            match = await self._start(actor, find_channel, game, source, game.side)
        if shown == len(whole.moves):
            return match, None
        is_own = source is not None and source.players[game.seat].id == actor.id
        return match, Mistake(shown + 1, whole.moves[shown], game.seat, is_own)

    async def retry_match(
        self, actor: Actor, find_channel: FindChannel, match_id: int, report: ReportProgress
    ) -> tuple[Match, Mistake | None]:
        """Start a match from before the mistake that lost the member another, or else from its start."""
        source = await self._play.find(actor, match_id)
        seat, shown = source.seat_of(actor.id), 0
        with self._limits.long_task(actor):
            whole = await self._games.of(source, actor.id)
            if source.moves:
                shown = _moves_before_mistake(
                    whole, await self._reviews.of(actor, FoundGame(whole, source), report), seat
                )
            match = await self._start(actor, find_channel, whole.rewind(shown), source, Side.of_seat(seat))
        return match, Mistake(shown + 1, whole.moves[shown], seat, is_own=True) if shown else None

    async def _start(
        self, actor: Actor, find_channel: FindChannel, game: Game, source: Match | None, side: Side
    ) -> Match:
        """Start a match from the last position of `game`, beside the match `source` that it branches from.

        The computer keeps the level that it had in that match, or else takes the one that suits the member.
        """
        check_allows_help(source)
        await self._fair_play.check_start(actor, game)
        level = source.terms.level if source else None
        level = level or await self._levels.suited_to(actor.id, game.form)
        terms = Terms(game.form, None, level=level, start=start_text(game))
        await self._refuse_duplicate(actor, terms, side)
        # A second match from the usual start gives nothing away about the first.
        if terms.start:
            await self._advice.note_help(actor, game, source)
        channel = find_channel(source.place.channel_id if source else actor.channel_id)
        return await self._computer.start_match(actor, channel, terms, side)

    async def _refuse_duplicate(self, actor: Actor, terms: Terms, side: Side) -> None:
        for match in await self._play.open_of(actor):
            is_untouched = match.seat_of(actor.id) not in match.seats_moved
            if match.terms == terms and match.side_of(actor.id) is side and is_untouched:
                raise RefusedError(
                    msg(
                        "You have started from this position already, in match #{number}. `/games` shows it.",
                        number=match.id,
                    )
                )


def is_lost_to_computer(match: Match) -> bool:
    winner = match.result.winner if match.result else None
    if winner is None or not match.is_against_computer:
        return False
    return not any(player.is_member for player in match.team(winner))


def _moves_before_mistake(game: Game, review: Review, seat: int) -> int:
    """Count the moves before the mistake that lost a seat the game, or else its last one. Without any, 0."""
    for point in filter(None, [review.key_move, *reversed(review.turning_points)]):
        if game.positions[point.number - 1].seat == seat:
            return point.number - 1
    return 0
