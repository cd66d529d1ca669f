"""Deciding what a job's message says, whom it pings, and whether it can replace the board before it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.jobs import Job
from bot.matches.clocks.deadlines import is_running
from bot.matches.jobs import OFFER_ANNOUNCEMENTS, Announcement, job_for, notices_that_hold
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.matches.posts import Showing
from bot.matches.restores import RESTORED
from bot.rules import Game
from bot.services import Services
from bot.text import lines
from cogs.framework.post import Post
from cogs.presenter import board, notices
from cogs.presenter.routes import Caller, Kind

TURN_NOTICE_JOB = "turn notice"
# An edit notifies nobody. After this long the member may have looked away, and needs a new message.
_STILL_WATCHING = timedelta(seconds=30)


class Draft(NamedTuple):
    """A message to post, the kind and number of the notice that records it, and a job that is to follow."""

    kind: Kind
    post: Post
    notice: tuple[str, int] | None = None
    next_job: Job | None = None


@dataclass
class Round:
    """A request that has left the computer to move, and the match as the board for it showed it."""

    caller: Caller
    began_at: datetime
    shown: Match | None = None

    def moves_to_edit_in(self, match: Match, now: datetime) -> int:
        """Count the moves of the whole round, or return 0 if the computer's reply needs a new message."""
        request, reply = self.caller.request, match.last_step.played
        if not reply or self.shown is None or len(match.moves) - reply != len(self.shown.moves):
            return 0
        is_looking = request.channel_id == match.place.home_id or match.is_remote_for(request.actor)
        is_soon = now - self.began_at <= _STILL_WATCHING
        return self.shown.last_step.played + reply if is_looking and is_soon else 0


async def draft_board(
    services: Services, job: Job, match: Match, caller: Caller | None, ended: Round | None
) -> Draft:
    """Draft the shared board. `ended` is the round against the computer that it ends, if any."""
    match, now = services.announcements.as_if_posted_now(match), services.transactions.now()
    game = await services.games.of(match)
    preferences = await board.shared_preferences(services, match)
    others, kind, turn_notice = _others(match, caller), Kind.BOARD, None
    post = await board.shared_board(match, game, preferences, others)

    # A screen reader does not read an edit out.
    if ended and not preferences.text_board and (played := ended.moves_to_edit_in(match, now)):
        # The text tells of the whole round, but the picture marks only the reply.
        whole = replace(match, last_step=match.last_step._replace(played=played))
        kind, post = Kind.REPLY, replace(post, text=board.shared_text(whole, game, preferences, others))

    if match.result:
        # A withdrawal can end ten matches at once, and its player has been told of it.
        seat = match.result.seat if match.result.code == EndingCode.WITHDRAWN else None
        post = replace(post, ping=[each for each in others if seat is None or each != match.players[seat].id])
    elif _is_news_to_mover(match, game, caller or (ended.caller if ended else None)):
        if preferences.dm_notices and not (match.is_against_computer or match.is_in_conversation):
            turn_notice = job_for(TURN_NOTICE_JOB, match, now)._replace(payload={"step": match.step})
        else:
            post = replace(post, ping=[match.mover.id])

    if job.payload.get(RESTORED):
        # It is recorded, because the warning has to stay when the board is edited to show a new deadline.
        post = replace(post, text=lines(post.text, board.RESTORED_WARNING))
        return Draft(kind, post, (RESTORED, match.step), turn_notice)
    return Draft(kind, post, None, turn_notice)


def draft_notice(job: Job, showing: Showing, caller: Caller | None) -> Draft | None:
    """Draft a message without a board, or return None if the match has moved on since it became due."""
    match = showing.match
    if job.kind == Announcement.RESULT and match.result:
        # A tournament's standings take this card's place. Without a home, it is how the players hear.
        if notices.tournament_of(match) and not match.place.lost:
            return None
        card = notices.result_card(match, match.result, _others(match, caller) if match.place.lost else [])
        return Draft(Kind.RESULT, card, (job.kind, match.step))
    number = notices_that_hold(match).get(job.kind)
    if number is None:
        return None
    if job.kind in OFFER_ANNOUNCEMENTS.values():
        post = notices.offer_notice(match, next(offer for offer in match.offers if offer.number == number))
    elif job.kind == Announcement.NO_BOARD:
        post = notices.no_board(match)
    elif job.kind == Announcement.OVERDUE:
        post = notices.overdue(match)
    elif is_running(match):
        post = notices.reminder(match, showing.posts.board_id)
    else:
        return None
    return Draft(Kind.NOTICE, post, (job.kind, number))


def _is_news_to_mover(match: Match, game: Game, caller: Caller | None) -> bool:
    """Say whether a member is to move who has to be told so."""
    is_still_moving = game.is_mid_turn and match.last_step.played
    if not match.mover.is_member or is_still_moving:
        return False
    if caller is None:
        return True
    actor = caller.request.actor
    was_told_in_old_home = caller.wants_board_here and not match.place.lost
    has_board_in_dm = actor.id == match.mover.id and match.is_remote_for(actor)
    return not (was_told_in_old_home or has_board_in_dm)


def _others(match: Match, caller: Caller | None) -> list[int]:
    return match.members_besides(caller.request.actor.id if caller else None)
