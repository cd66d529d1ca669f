"""Making a move. A typed move and a tapped one both end in `submit`."""

import logging
from functools import partial
from itertools import takewhile

from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import NotYourTurnError
from bot.rules import Game, Move
from bot.storage.errors import StorageUnavailableError
from bot.text import Message, msg
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.post import Post, small
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.play import notices
from cogs.play.board import pick_in
from cogs.shared import choices, phrases
from cogs.shared.controls import PICK, PLAY, TYPED
from cogs.shared.phrases import WELCOME_BACK
from cogs.shared.picker import confirm_move, picker

log = logging.getLogger(__name__)


async def submit(
    parts: Parts, request: Request, match: Match, step: int, move: str | Move, *, confirmed: bool = False
) -> None:
    """Play on the board that was at `step`, or first ask for confirmation if the player prefers that."""
    services, actor = parts.services, request.actor
    turns.check_turn(match, actor, step)
    if not confirmed and (preferences := await services.people.preferences(actor.id)).confirm_moves:
        game, confirm = await services.games.of(match), partial(PLAY.id, match.id, match.step)
        caption = _caption(match, actor.id)
        question = await confirm_move(game, preferences, move, pick_in(match), confirm, caption=caption)
        await _ask(parts, request, match, question)
        return
    ends_vacation = match.turn.is_mover_away(services.transactions.now())
    played = await services.play.move(match, actor, move, step)
    own_moves = _own_moves(match, await services.games.of(played))
    done = msg("You played **{move}** in {match}.", move=own_moves, match=phrases.own_match(played, actor.id))
    await parts.publisher.answer(request, played, done)
    if ends_vacation:
        await request.send_private(WELCOME_BACK)
    if not (played.waits_on(actor.id) or played.is_against_computer or request.has_one_match):
        await _offer_next_match(parts, request, played)


class MovesCog(ParlourCog):
    @handles(PICK)
    async def pick(self, request: Request, match_id: int, step: int, choice: str) -> None:
        match = await self.find_to_play(request, match_id)
        _check_tap(match, request.actor, step)
        game = await self.services.games.of(match)
        if move := choices.whole_move(game, choice):
            await submit(self.parts, request, match, step, move)
        else:
            preferences = await self.services.people.preferences(request.actor.id)
            chosen, caption = choices.decode(choice), _caption(match, request.actor.id)
            question = await picker(game, preferences, chosen, pick_in(match), caption=caption)
            await _ask(self.parts, request, match, question)

    @handles(TYPED)
    async def typed(self, request: Request, match_id: int, step: int, move: str) -> None:
        await submit(self.parts, request, await self.find_to_play(request, match_id), step, move)

    @handles(PLAY)
    async def confirm(self, request: Request, match_id: int, step: int, move: str) -> None:
        match = await self.find_to_play(request, match_id)
        await submit(self.parts, request, match, step, move, confirmed=True)


def _check_tap(match: Match, actor: Actor, step: int) -> None:
    """Refuse a tap out of turn. The answer is also where an opponent can give more time.

    In a conversation it is the only way: they may have no commands, and get no reminder to answer.
    """
    try:
        turns.check_turn(match, actor, step)
    except NotYourTurnError as error:
        if match.clock and match.policy.more_time and not phrases.is_partners_turn(match, actor.id):
            raise QuestionError(notices.while_waiting(match, error.message)) from error
        raise


async def _ask(parts: Parts, request: Request, match: Match, question: Post) -> None:
    await parts.publisher.destinations.borrow_token(request, match)
    await request.show_private(question)


def _caption(match: Match, user_id: int) -> Message:
    return small(msg("In {match}", match=phrases.own_match(match, user_id)))


def _own_moves(before: Match, game: Game) -> str:
    """List the moves that the mover has added since `before`, without the forced passes of others."""
    added = range(len(before.moves), len(game.moves))
    own = takewhile(lambda index: game.positions[index].seat == before.seat, added)
    return " ".join(str(game.moves[index]) for index in own)


async def _offer_next_match(parts: Parts, request: Request, played: Match) -> None:
    try:
        waiting = await parts.services.play.waiting_on(request.actor, besides=played.id)
    except StorageUnavailableError as error:
        # The move is stored, so the player must not be told that something was not saved.
        log.warning("The next match could not be looked up: %s", error)
        return
    if waiting:
        await request.send_private(notices.next_match(waiting, request.actor.id))
