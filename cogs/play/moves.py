"""Making a move, and suggesting one to type. A typed move and a tapped one both end in `submit`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from discord.app_commands import Choice

from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import NotYourTurnError
from bot.rules import Game, Move
from bot.rules.notation import simplify
from bot.storage.errors import StorageUnavailableError
from bot.text import ENGLISH, Language, Message, join, lines, msg, plural, small, term, word
from bot.text.escaping import for_message
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.components import MOST_OPTIONS
from cogs.framework.post import shorten
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.presenter import notices
from cogs.presenter.board import pick_in
from cogs.shared import move_controls, phrases
from cogs.shared.controls import PICK, PLAY, TYPED
from cogs.shared.phrases import WELCOME_BACK
from cogs.shared.picker import confirm_move, picker

# What a control id has room for. The longest move takes 35.
_LONGEST_TYPED = 60
_NAMED_MATCH = re.compile(r"\([^()]*#([0-9]{1,15})(?![0-9])[^()#]*\)\s*$")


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
    await parts.presenter.answer(request, played.match, done, is_move=True)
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
        if move := move_controls.whole_move(game, choice):
            await submit(self.parts, request, match, step, move)
        else:
            preferences = await self.services.people.preferences(request.actor.id)
            chosen, caption = move_controls.decode(choice), _caption(match, request.actor.id)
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


def suggest_moves(
    games: Mapping[int, Game], typed: str, language: Language = ENGLISH, *, name_match: bool = False
) -> list[Choice[str]]:
    """List the legal moves of these matches that begin with what was typed, and then those that hold it."""
    wanted = _squares(simplify(typed))
    moves = [(str(move), match_id, move) for match_id, game in games.items() for move in game.legal_moves()]
    fitting = [each for each in moves if wanted in _squares(each[0])]
    fitting.sort(key=lambda each: (not _squares(each[0]).startswith(wanted), each))
    return [
        _choice(move, match_id if name_match else None, language)
        for _, match_id, move in fitting[:MOST_OPTIONS]
    ]


def match_named_in(text: str) -> str | None:
    """Return the match that a suggested move was offered for, if its label names one."""
    named = _NAMED_MATCH.search(text)
    return named[1] if named else None


def typed_again(match: Match, text: str) -> str:
    """Return the control that tries typed text in a match. Long text is dropped: a part could be a move."""
    text = simplify(text)
    return TYPED.id(match.id, match.step, text if len(text.encode()) <= _LONGEST_TYPED else "")


@contextmanager
def named_in_questions(text: str) -> Iterator[None]:
    """Add a typed move to any question about which match it is for, since the answer plays it."""
    try:
        yield
    except QuestionError as question:
        typed = for_message(shorten(_NAMED_MATCH.sub("", text).strip(), _LONGEST_TYPED))
        asked = lines(question.post.text, msg("The move to play is **{move}**.", move=typed))
        raise QuestionError(replace(question.post, text=asked)) from question


def _squares(text: str) -> str:
    """Keep only the letters and digits of squares, and the p and the s of "pass"."""
    return re.sub(r"[^a-hps0-9]", "", text)


def _choice(move: Move, match_id: int | None, language: Language) -> Choice[str]:
    # A phone may send the label for the value. The rules skip a remark in brackets, and `match_named_in`
    # reads the match's number back.
    captures = plural("takes {count}", "takes {count}", move.captured.bit_count()) if move.captured else None
    # Translators: Keep the # before the number, and use no brackets. This label is read back.
    match = term("suggested move", "match #{number}", number=match_id) if match_id else None
    remark = word(join(", ", [captures, match]), language)
    label = f"{move} ({remark})" if remark else str(move)
    return Choice(name=label, value=label if match_id else str(move))
