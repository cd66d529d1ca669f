"""Making a move. Typing it and tapping it are two doors into `submit`."""

import logging
import re

from discord.app_commands import Choice

from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.rules import Game, Move
from bot.rules.notation import simplify
from bot.storage.errors import StorageUnavailableError
from cogs.base import ParlourCog, Parts, control
from cogs.kit.controls import MOST_OPTIONS
from cogs.kit.request import Request
from cogs.kit.verbs import Verb, control_id
from cogs.messages import choices, notices
from cogs.messages.picker import confirm_move, picker

log = logging.getLogger(__name__)

# What a control id has room for. The longest move takes 35.
_LONGEST_TYPED = 60


async def submit(
    parts: Parts, request: Request, match: Match, step: int, move: str | Move, *, confirmed: bool = False
) -> None:
    """Play on the board that was at `step`, after asking if the player likes to be asked."""
    service, actor = parts.service, request.actor
    turns.check_turn(match, actor.id, step)
    if not confirmed and (preferences := await service.members.preferences(actor.id)).confirm_moves:
        await request.show(await confirm_move(match, await service.games.of(match), preferences, move))
        return
    played = await service.play.move(match, actor, move, step)
    await parts.publisher.answer(request, played, f"You played **{played.moves[len(match.moves)]}**.")
    if not played.waits_on(actor.id):
        await _offer_next(parts, request, played)


def typed_again(match: Match, text: str) -> str:
    """The control that tries typed text in one match. Text is never cut: a part could be another move."""
    text = simplify(text)
    return control_id(Verb.TYPED, match.id, match.step, text if len(text.encode()) <= _LONGEST_TYPED else "")


def suggest_moves(games: list[Game], typed: str) -> list[Choice[str]]:
    """The legal moves that begin with what was typed, and then those that hold it."""
    wanted = _squares(simplify(typed))
    moves = {str(move): move for game in games for move in game.legal_moves()}
    fitting = [name for name in moves if wanted in _squares(name)]
    fitting.sort(key=lambda name: (not _squares(name).startswith(wanted), name))
    return [Choice(name=_label(moves[name]), value=name) for name in fitting[:MOST_OPTIONS]]


class Moves(ParlourCog):
    @control(Verb.PICK)
    async def pick(self, request: Request, match_id: int, step: int, choice: str) -> None:
        match = await self.service.play.find(request.actor, match_id)
        turns.check_turn(match, request.actor.id, step)
        game = await self.service.games.of(match)
        if move := choices.whole_move(game, choice):
            await submit(self.parts, request, match, step, move)
        else:
            preferences = await self.service.members.preferences(request.actor.id)
            await request.show(await picker(match, game, preferences, choices.decode(choice)))

    @control(Verb.TYPED)
    async def typed(self, request: Request, match_id: int, step: int, move: str) -> None:
        await submit(self.parts, request, await self.service.play.find(request.actor, match_id), step, move)

    @control(Verb.PLAY)
    async def confirm(self, request: Request, match_id: int, step: int, move: str) -> None:
        match = await self.service.play.find(request.actor, match_id)
        await submit(self.parts, request, match, step, move, confirmed=True)


async def _offer_next(parts: Parts, request: Request, played: Match) -> None:
    try:
        waiting = await parts.service.play.waiting_on(request.actor, besides=played.id)
    except StorageUnavailableError as error:
        # The move is stored, so the player must not hear that something was not.
        log.warning("The next match could not be looked up: %s", error)
        return
    if waiting:
        await request.tell(notices.next_match(waiting, request.actor.id))


def _squares(text: str) -> str:
    """Without whatever stands between squares. The p and the s are for "pass"."""
    return re.sub(r"[^a-hps0-9]", "", text)


def _label(move: Move) -> str:
    # A phone may send this label for the value, and a remark in brackets is read past.
    return f"{move} (takes {move.captured.bit_count()})" if move.captured else str(move)
