"""Correcting a match's earlier messages when they no longer hold."""

from functools import partial

from bot.jobs import Job
from bot.matches.clocks.deadlines import is_board_outdated
from bot.matches.clocks.turn_clock import Lateness, Shown
from bot.matches.jobs import PLAYED_AGAIN_JOB, Announcement
from bot.matches.model.match import Match, Place, PostedNotice
from bot.matches.restores import RESTORED
from bot.services import Services
from bot.text import Message, msg
from cogs.delivery.channels import Channels
from cogs.delivery.tokens import Tokens
from cogs.framework.post import Post, lines
from cogs.framework.request import Request
from cogs.play import notices
from cogs.play.announcer import RESTORED_WARNING
from cogs.play.board import shared_text
from cogs.play.readers import shared_preferences
from rendering import describe_board


class Tidying:
    def __init__(self, services: Services, channels: Channels, tokens: Tokens) -> None:
        self._services = services
        self._channels = channels
        self._tokens = tokens
        services.scheduler.register(PLAYED_AGAIN_JOB, self._retire_rematch)

    def retire_board(self, match: Match, new: Place) -> None:
        """Take the controls off a match's board if a new one has followed it."""
        old = match.place
        if old.home_id and old.board_id and old.home_id == new.home_id and old.board_id != new.board_id:
            as_the_bot = partial(self._channels.set_controls, match.server_id, old.home_id, old.board_id)
            self._tokens.remove_controls(old.board_id, otherwise=as_the_bot)

    async def retire_notices(self, match: Match, request: Request | None) -> Place:
        """Have each notice that no longer holds say so. Returns the match's place without them."""
        holding = []
        for notice in match.place.notices:
            correction = _correction(match, notice)
            if correction is None:
                holding.append(notice)
            # A notice that was tapped has been rewritten with the answer.
            elif not (request and request.is_on(notice.message_id)):
                await self._channels.edit(
                    notice.channel_id, notice.message_id, Post(correction), match.server_id
                )
        return match.place._replace(notices=tuple(holding))

    async def show_new_deadline(self, match: Match) -> None:
        place = match.place
        if is_board_outdated(match) and place.home_id and place.board_id and not place.lost:
            preferences = await shared_preferences(self._services, match)
            game = await self._services.games.of(match)
            text = shared_text(match, game, preferences, [])
            if any((each.kind, each.message_id) == (RESTORED, place.board_id) for each in place.notices):
                text = lines(text, RESTORED_WARNING)
            await self._channels.set_text(
                match.server_id, place.home_id, place.board_id, text, describe_board(game)
            )

    async def _retire_rematch(self, job: Job) -> None:
        """Show on a match's last board and on its result that its rematch has begun."""
        if match := await self._services.matches.get(job.subject_id):
            place, rows = match.place, [notices.result_buttons(match)]
            if place.home_id and place.board_id:
                self._channels.set_controls(match.server_id, place.home_id, place.board_id, rows)
            for notice in place.notices:
                if notice.kind == Announcement.RESULT:
                    self._channels.set_controls(match.server_id, notice.channel_id, notice.message_id, rows)


def _correction(match: Match, notice: PostedNotice) -> Message | None:
    """Return what a notice should say instead, or None while it holds."""
    is_open = any(offer.open and offer.number == notice.number for offer in match.offers)
    turn, is_same_turn = match.turn, not match.result and match.step == notice.number
    is_overdue = is_same_turn and turn.lateness is Lateness.OVERDUE
    if notice.kind == Announcement.DRAW_OFFER and not is_open:
        return msg("The draw offer in match #{number} is no longer open.", number=match.id)
    if notice.kind == Announcement.TAKEBACK_OFFER and not is_open:
        return msg("The takeback request in match #{number} is no longer open.", number=match.id)
    if notice.kind == Announcement.OVERDUE and match.result:
        return msg("⌛ Match #{number} is over, so there is no win to claim.", number=match.id)
    if notice.kind == Announcement.OVERDUE and not is_overdue:
        return msg("⌛ Match #{number} has gone on, so there is no win to claim.", number=match.id)
    if notice.kind == Announcement.REMINDER and (not is_same_turn or turn.lateness is Lateness.IN_TIME):
        return msg("The reminder for match #{number} no longer applies.", number=match.id)
    if notice.kind == Announcement.NO_BOARD and not (is_same_turn and turn.shown is Shown.NOWHERE):
        return msg("Match #{number} no longer waits for a board.", number=match.id)
    return None
