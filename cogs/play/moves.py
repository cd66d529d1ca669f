"""Making a move. A typed move and a tapped one both end in `submit`."""

from contextlib import suppress
from functools import partial

from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import NotYourTurnError
from bot.rules import Move
from bot.storage.errors import StorageUnavailableError
from bot.text import Message, msg
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.post import small
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.play import notices
from cogs.play.board import pick_in
from cogs.shared import choices, phrases
from cogs.shared.controls import PICK, PLAY, TYPED
from cogs.shared.phrases import WELCOME_BACK
from cogs.shared.picker import confirm_move, picker


async def submit(
    parts: Parts,
    request: Request,
    match: Match,
    step: int,
    move: str | Move,
    *,
    confirmed: bool = False,
    is_only: bool = False,
) -> None:
    """Play on the board that was at `step`, or first ask for confirmation if the player prefers that."""
    services, actor = parts.services, request.actor
    turns.check_turn(match, actor, step)
    if not confirmed and (preferences := await services.people.preferences(actor.id)).confirm_moves:
        game, confirm = await services.games.of(match), partial(PLAY.id, match.id, match.step)
        caption = _caption(match, actor.id)
        question = await confirm_move(game, preferences, move, pick_in(match), confirm, caption=caption)
        await request.show_private(question)
        return
    played = await services.play.submit(match, actor, move, step, is_only_match=is_only)
    name, moves = phrases.own_match(played.match, actor.id), " ".join(map(str, played.moves))
    done = msg("You played **{move}** in {match}.", move=moves, match=name)
    await parts.presenter.answer(request, played.match, done)
    if played.has_ended_vacation:
        await request.send_private(WELCOME_BACK)
    if played.waiting:
        # The move is stored, so the player must not be told that something was not saved.
        with suppress(StorageUnavailableError):
            board_ids = await services.announcements.board_ids(played.waiting[:1])
            await request.send_private(notices.next_match(played.waiting, actor.id, board_ids))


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
            await request.show_private(question)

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


def _caption(match: Match, user_id: int) -> Message:
    return small(msg("In {match}", match=phrases.own_match(match, user_id)))
