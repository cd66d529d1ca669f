"""Building and posting the one message that a job of a match asks for."""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.jobs import Job
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import LATENESS_ANNOUNCEMENTS, OFFER_ANNOUNCEMENTS, Announcement
from bot.matches.model.match import Match, Place, PostedNotice
from bot.matches.restores import RESTORED
from bot.rules import Game
from bot.services import Services
from bot.text import msg
from cogs.delivery.channels import Channels
from cogs.delivery.destinations import Destinations, Sent
from cogs.delivery.nonces import nonce_for
from cogs.delivery.pacing import Priority
from cogs.framework.failures import is_bad_message
from cogs.framework.post import Post, lines
from cogs.framework.request import Request
from cogs.play import notices
from cogs.play.board import shared_board
from cogs.play.computer_rounds import ComputerRounds
from cogs.play.readers import shared_preferences
from cogs.play.turn_notices import TurnNotices

log = logging.getLogger(__name__)

RESTORED_WARNING = msg(
    "⚠️ I was restored from a backup, so later moves in this match may be lost. "
    "This is the true board, and its turn starts afresh."
)


class Posted(NamedTuple):
    """Where the match is shown after a message, and any job that the message calls for."""

    place: Place
    next_job: Job | None = None


def board_key(match_id: int) -> Hashable:
    """Name a match's board in the outbox."""
    return ("board", match_id)


class Announcer:
    def __init__(
        self, services: Services, channels: Channels, destinations: Destinations, rounds: ComputerRounds
    ) -> None:
        self._services = services
        self._destinations = destinations
        self._rounds = rounds
        # A backlog is drawn one board at a time, which leaves a thread for the boards that answer members.
        self._drawing_backlog = asyncio.Lock()
        self._turn_notices = TurnNotices(services, channels, destinations, self._drawing_backlog)

    async def post(self, job: Job, match: Match, request: Request | None) -> Posted:
        """Post a job's message, without players' names if AutoMod objects. Passing failures are raised."""
        for hides_names in (False, True):
            if hides_names:
                match = _without_names(match)
            try:
                if job.kind != Announcement.BOARD:
                    return Posted(await self._post_notice(job, match, request))
                if match.place.home_id is None:
                    match = replace(match, place=await self._choose_home(job, match, request))
                return await self._post_board(job, match, request)
            except discord.HTTPException as error:
                if not is_bad_message(error):
                    raise
                log.warning("Discord rejected a message of match %s: %s", match.id, error)
        # The server's AutoMod would block every retry, so the match needs another home.
        return Posted(match.place._replace(lost=True))

    async def _choose_home(self, job: Job, match: Match, request: Request | None) -> Place:
        card, titles = notices.start_card(match), notices.thread_titles(match)
        return await self._destinations.choose_home(match, card, titles, request, nonce_for(job, match))

    async def _post_board(self, job: Job, match: Match, request: Request | None) -> Posted:
        match = self._services.announcements.as_if_posted_now(match)
        game = await self._services.games.of(match)
        preferences = await shared_preferences(self._services, match)
        others = _others(match, request)
        async with nullcontext() if request else self._drawing_backlog:
            board = await shared_board(match, game, preferences, others)
        if await self._rounds.edit_in_reply(match, game, preferences, board):
            return Posted(match.place)

        # The board with the computer's reply can still answer the request that made the move before it.
        awaiting_reply = None if match.is_computers_turn else self._rounds.end(match)
        request = request or awaiting_reply
        turn_notice = None
        if match.result:
            board = replace(board, ping=others)
        elif _is_news_to_mover(match, game, request):
            turn_notice = self._turn_notices.job_instead_of_ping(match, preferences)
            board = board if turn_notice else replace(board, ping=[match.mover.id])
        if is_restored := job.payload.get(RESTORED):
            board = replace(board, text=lines(board.text, RESTORED_WARNING))

        sent = await self._destinations.deliver(
            match, board, request, nonce_for(job, match), Priority.BOARD, board_key(match.id)
        )
        if sent is None:
            return Posted(match.place._replace(lost=True), turn_notice)
        self._rounds.note_board(match, sent.message_id)
        place = match.place._replace(home_id=sent.channel_id, board_id=sent.message_id, lost=False)
        if is_restored:
            # The warning has to stay when the board is edited to show a new deadline.
            place = _with_notice(place, RESTORED, match.step, sent)
        return Posted(place, turn_notice)

    async def _post_notice(self, job: Job, match: Match, request: Request | None) -> Place:
        place, nonce = match.place, nonce_for(job, match)
        has_own_home = place.home_id != place.channel_id
        if job.kind == Announcement.RESULT and match.result and has_own_home:
            card = notices.result_card(match, match.result, _others(match, request) if place.lost else [])
            sent = await self._destinations.send_to_channel(match, card, request, nonce)
            return _with_notice(place, job.kind, match.step, sent)
        found = _notice_for(job.kind, match)
        if found is None:
            return place
        notice, number = found
        sent = await self._destinations.deliver(match, notice, request, nonce)
        if sent is None or sent.channel_id != place.home_id:
            place = place._replace(lost=True)
        if sent is None and has_own_home:
            sent = await self._destinations.send_to_channel(match, notice, request, nonce)
        return _with_notice(place, job.kind, number, sent)


def _is_news_to_mover(match: Match, game: Game, request: Request | None) -> bool:
    """Say whether a member is to move who has to be told so."""
    is_still_moving = game.is_mid_turn and match.last_step.played
    if not match.mover.is_member or is_still_moving:
        return False
    if request is None:
        return True
    was_told_in_old_home = request.moves_home and not match.place.lost
    has_board_in_dm = request.actor.id == match.mover.id and match.is_remote_for(request.actor)
    return not (was_told_in_old_home or has_board_in_dm)


def _notice_for(kind: str, match: Match) -> tuple[Post, int] | None:
    """Build the notice that a job asks for, or return None if the match has moved on since.

    A notice comes with the number for its `PostedNotice`.
    """
    if match.result:
        return None
    for offer in match.offers:
        if offer.open and OFFER_ANNOUNCEMENTS[offer.kind] == kind:
            return notices.offer_notice(match, offer), offer.number
    if kind == Announcement.NO_BOARD and match.turn.shown is Shown.NOWHERE:
        return notices.no_board(match), match.step
    if LATENESS_ANNOUNCEMENTS.get(match.turn.lateness) != kind:
        return None
    if kind == Announcement.REMINDER:
        return None if match.turn.is_standing else (notices.reminder(match), match.step)
    return notices.overdue(match), match.step


def _with_notice(place: Place, kind: str, number: int, sent: Sent | None) -> Place:
    """Remember a message that was posted, so that it can be corrected later."""
    if sent is None:
        return place
    return place._replace(notices=(*place.notices, PostedNotice(kind, number, *sent)))


def _others(match: Match, request: Request | None) -> list[int]:
    """List the members in the match, apart from the one who made the request."""
    acting = request.actor.id if request else None
    return [player.id for player in match.players if player.is_member and player.id != acting]


def _without_names(match: Match) -> Match:
    seats = enumerate(match.players)
    return replace(
        match, players=tuple(player._replace(name=match.form.seat_name(seat)) for seat, player in seats)
    )
