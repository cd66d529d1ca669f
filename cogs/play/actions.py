"""What players do besides moving and offering: showing the board, leaving, claiming and giving time."""

from discord import app_commands

from bot.matches import names
from bot.matches.clocks import deadlines
from bot.matches.clocks.turn_clock import Lateness
from bot.matches.model import endings
from bot.matches.model.match import Match
from bot.matches.play import Action
from bot.refusals import RefusedError
from bot.text import Message, lines, msg
from cogs.base import WHICH_OPEN_MATCH, ParlourCog, handles, open_match_option, subcommand, takes_request
from cogs.framework.components import confirmation
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.presenter.clock_lines import gift
from cogs.shared import phrases
from cogs.shared.controls import ABORT, BOARD, CLAIM, GIVE_TIME, MORE_TIME, RESIGN


class ActionsCog(ParlourCog):
    @subcommand("match", "board", msg("Show the board and its controls, only to you"))
    @app_commands.describe(match=WHICH_OPEN_MATCH)
    @app_commands.autocomplete(match=ParlourCog.suggest_any_match)
    @takes_request
    async def board_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.to_watch(request, match, lambda each: BOARD.id(each.id))
        await self.show_board(request, found.id)

    @subcommand("match", "resign", msg("Give up a match"))
    @open_match_option
    @takes_request
    async def resign_command(self, request: Request, match: str | None = None) -> None:
        guess = await self.finder.guess(request, match, lambda each: RESIGN.id(each.id, False))
        await self._ask_to_resign(request, guess.match, guess.doubt)

    @subcommand("match", "abort", msg("Call off a match in which not everyone has moved yet"))
    @open_match_option
    @takes_request
    async def abort_command(self, request: Request, match: str | None = None) -> None:
        guess = await self.finder.guess(request, match, lambda each: ABORT.id(each.id, True))
        if guess.is_explicit:
            await self.abort(request, guess.match.id, confirmed=True)
        else:
            await self._ask_to_abort(request, guess.match, guess.doubt)

    @subcommand(
        "match", "time", msg("Give your opponent another turn's time, or a minute to a day on a time bank")
    )
    @open_match_option
    @takes_request
    async def time_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: GIVE_TIME.id(each.id, each.step))
        await self.give_time(request, found.id, found.step)

    @handles(BOARD)
    async def show_board(self, request: Request, match_id: int) -> None:
        match = await self.find_to_watch(request, match_id)
        is_playing = match.has_player(request.actor.id) and not match.result
        is_here = is_playing and not match.is_remote_for(request.actor)
        if is_here and await self.presenter.homes.should_move(match, request.actor):
            await self.presenter.bring_here(request, match)
            # The notice with the Claim win button was in the old home, and only a private board has another.
            if match.turn.lateness is not Lateness.OVERDUE or match.waits_on(request.actor.id):
                return
        await self.presenter.show_own_board(request, match)

    @handles(RESIGN)
    async def resign(self, request: Request, match_id: int, confirmed: bool) -> None:
        match = await self.find_to_play(request, match_id)
        if confirmed:
            await self._leave(request, match, endings.resign)
        else:
            await self._ask_to_resign(request, match)

    @handles(ABORT)
    async def abort(self, request: Request, match_id: int, confirmed: bool) -> None:
        match = await self.find_to_play(request, match_id)
        if confirmed or _is_untouched(match, request.actor.id):
            await self._leave(request, match, endings.abort)
        else:
            await self._ask_to_abort(request, match)

    @handles(CLAIM)
    async def claim_win(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.act_on_deadline(match, request.actor, deadlines.claim_win, step)
        player = names.name_of(match.players[match.seat_of(request.actor.id)])
        await request.replace_clicked(
            msg("⌛ {player} claimed the win on time in match #{number}.", player=player, number=match.id)
        )
        await self.presenter.answer(request, match, msg("Done."))

    @handles(GIVE_TIME)
    async def give_time(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.act_on_deadline(match, request.actor, deadlines.give_time, step)
        await self.presenter.answer(request, match, _given(match))

    @handles(MORE_TIME)
    async def answer_notice(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.act_on_deadline(match, request.actor, deadlines.give_more_time, step)
        await request.replace_clicked(_given(match))
        await self.presenter.answer(request, match, msg("Done."))

    async def _leave(self, request: Request, match: Match, action: Action) -> None:
        """Resign or abort, and say which it was: resigning very early is an abort."""
        match = await self.services.play.act(match, request.actor, action)
        name = phrases.own_match(match, request.actor.id)
        if match.result and match.result.void:
            done = msg("You aborted {match}. It has no result.", match=name)
        else:
            done = msg("You resigned {match}.", match=name)
        await self.presenter.answer(request, match, done)

    async def _ask_to_resign(self, request: Request, match: Match, doubt: Message | None = None) -> None:
        match.active_seat_of(request.actor.id)
        name, confirm = phrases.own_match(match, request.actor.id), RESIGN.id(match.id, True)
        if endings.resigning_aborts(match):
            await self.services.ratings.check_abort_limit(match, request.actor.id)
            question = msg(
                "Resign {match}? Not everyone has moved, so it is aborted, with no result.", match=name
            )
            # This confirms an abort, so that a move made meanwhile cannot turn it into a loss.
            confirm = ABORT.id(match.id, True)
        elif match.form.seats > 2:
            question = msg("Resign {match}? It is a loss for your team.", match=name)
        else:
            question = msg("Resign {match}? It is a loss for you.", match=name)
        await request.send_private(Post(lines(doubt, question), [confirmation(confirm)]))

    async def _ask_to_abort(self, request: Request, match: Match, doubt: Message | None = None) -> None:
        match.active_seat_of(request.actor.id)
        name = phrases.own_match(match, request.actor.id)
        if doubt and not match.can_abort:
            # The usual refusal advises resigning, which is bad advice about a match that was not meant.
            raise RefusedError(lines(doubt, msg("Your {match}, can't be aborted.", match=name)))
        endings.check_abort(match, request.actor.id)
        await self.services.ratings.check_abort_limit(match, request.actor.id)
        question = msg("Abort {match}? It ends with no result.", match=name)
        await request.send_private(Post(lines(doubt, question), [confirmation(ABORT.id(match.id, True))]))


def _is_untouched(match: Match, user_id: int) -> bool:
    """Return whether this is a match against the computer in which the member has no move to lose."""
    return match.is_against_computer and match.active_seat_of(user_id) not in match.seats_moved


def _given(match: Match) -> Message:
    return msg("⌛ Match #{number}: {gift}", number=match.id, gift=gift(match))
