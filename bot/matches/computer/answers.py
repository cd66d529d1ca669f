"""The computer's answers to a member who offers a draw or asks for a takeback."""

from datetime import datetime
from functools import partial

from bot.engine import accepts_draw
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.levels import Levels
from bot.matches.model import offers, turns
from bot.matches.model.match import Match, OfferKind
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import Game, Side
from bot.text import msg
from bot.workers import Workers

# The answer is searched on a budget of positions, which takes about this long.
_DRAW_SECONDS = 0.2


class DrawDeclinedError(RefusedError):
    """The computer plays on. The offer counts towards the member's limit."""

    def __init__(self) -> None:
        super().__init__(msg("The computer declines the draw: it still hopes to win."))


class ComputerAnswers:
    """Each answer is to the board that was at `step`, and is stored only if the match is still there."""

    def __init__(self, store: MatchStore, fair_play: FairPlay, levels: Levels, workers: Workers) -> None:
        self._store = store
        self._fair_play = fair_play
        self._levels = levels
        self._workers = workers

    async def draw(self, match: Match, game: Game, actor: Actor, step: int) -> Match:
        """End the match as a draw if the computer cannot expect to win. Raises DrawDeclinedError."""

        def answer(current: Match, now: datetime, *, accepted: bool) -> Match:
            return offers.answer_draw_at_once(
                current, _check_board(current, actor, step), now, accepted=accepted
            )

        seat = _check_board(match, actor, step)
        offers.check_limit(match, seat, OfferKind.DRAW)
        # The answer shows who the computer thinks is ahead.
        await self._fair_play.check_answer(actor, game)
        side = Side.of_seat(seat).other
        decide = partial(accepts_draw, game, side, match.terms.level or 1)
        accepted = await self._workers.think(lambda _: decide, _DRAW_SECONDS)
        match = await self._store.change(match, actor, partial(answer, accepted=accepted))
        if not accepted:
            raise DrawDeclinedError
        return match

    async def takeback(self, match: Match, game: Game, actor: Actor, step: int) -> Match:
        """Take back the member's last turn. The match then no longer counts towards a level."""

        def grant(current: Match, now: datetime) -> Match:
            seat = _check_board(current, actor, step)
            return turns.take_back(current, game, offers.moves_kept(current, game, seat), now)

        # A takeback that is refused must leave the match counting.
        offers.moves_kept(match, game, _check_board(match, actor, step))
        await self._levels.note_help(match.id)
        return await self._store.change(match, actor, grant)


def _check_board(match: Match, actor: Actor, step: int) -> int:
    """Return the member's seat, if the match is running and still at `step`."""
    turns.check_step(match, actor, step)
    return match.seat_of(actor.id)
