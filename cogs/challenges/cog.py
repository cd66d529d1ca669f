"""The buttons that lead to a match: on a challenge's card, on a result, and on the rules."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.engine import LEVELS
from bot.jobs import MOST_ATTEMPTS, Job
from bot.matches.challenges.model import SEAT_TAKEN, Card, Challenge, Status
from bot.matches.challenges.service import CARD_JOB, EXPIRY_JOB, REMATCH_CARD_JOB, Progress
from bot.matches.model.match import Match, Terms
from bot.rules import Side, find_form
from bot.text import msg
from cogs.base import ParlourCog, Parts, handles
from cogs.challenges.card import challenge_card, declined_notice, full_card
from cogs.challenges.starting import channel_of, has_started, play_computer, post_card, show_match
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.play.warnings import check_others_see_answers
from cogs.presenter import notices
from cogs.shared import phrases
from cogs.shared.controls import ACCEPT, COMPUTER, DECLINE, REMATCH, WITHDRAW


class ChallengesCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        # The challenges whose cards a job is editing.
        self._editing: set[int] = set()
        self.services.scheduler.register(EXPIRY_JOB, self._expire)
        self.services.scheduler.register(CARD_JOB, self._edit_card, most_attempts=MOST_ATTEMPTS)
        self.services.scheduler.register(
            REMATCH_CARD_JOB, self._post_rematch_card, most_attempts=MOST_ATTEMPTS
        )

    @handles(ACCEPT)
    async def accept(self, request: Request, challenge_id: int) -> None:
        check_others_see_answers(request)
        async with self._lock("challenge", challenge_id):
            await self._post_lost_first_board(request)
            progress = await self.services.challenges.accept(request.actor, challenge_id, _clicked(request))
            await self._show_accepted(request, progress)

    @handles(DECLINE)
    async def decline(self, request: Request, challenge_id: int) -> None:
        await self._close(request, challenge_id, withdraw=False)

    @handles(WITHDRAW)
    async def withdraw(self, request: Request, challenge_id: int) -> None:
        await self._close(request, challenge_id, withdraw=True)

    @handles(REMATCH)
    async def rematch(self, request: Request, match_id: int) -> None:
        match = await self.services.play.find(request.actor, match_id)
        channel = channel_of(self.parts, request, match.place.channel_id)
        if match.is_against_computer:
            again = await self.services.computer.rematch(request.actor, match, channel)
            await show_match(self.parts, request, again)
            return
        check_others_see_answers(request)
        async with self._lock("rematch", match_id):
            progress = await self.services.challenges.rematch(request.actor, match, channel)
            if progress.challenge.challenger == request.actor.id:
                await post_card(self.parts, request, progress)
            else:
                await self._show_accepted(request, progress)

    @handles(COMPUTER)
    async def start_against_computer(self, request: Request, game: str, level: int) -> None:
        if level not in LEVELS:
            raise UnknownControlError
        await play_computer(self.parts, request, Terms(find_form(game), None, level=level), Side.WHITE)

    def _lock(self, what: str, number: int) -> asyncio.Lock:
        """Return the lock that keeps the edits of one card in the order in which they were stored."""
        return self._locks.setdefault((what, number), asyncio.Lock())

    async def _post_lost_first_board(self, request: Request) -> None:
        """Answer with the board if the card's match has started in a conversation without showing one."""
        if request.actor.is_in_conversation:
            for match in await self.services.play.open_of(request.actor):
                showing = await self.services.announcements.showing(match.id, match)
                if showing and showing.posts.board_id is None and request.is_on(showing.posts.card_id):
                    await self.presenter.catch_up(request, match)

    async def _close(self, request: Request, challenge_id: int, *, withdraw: bool) -> None:
        async with self._lock("challenge", challenge_id):
            closed = await self.services.challenges.close(
                request.actor, challenge_id, _clicked(request), withdraw=withdraw
            )
            await self._replace_card(request, closed)
        if closed.status is Status.DECLINED:
            # If this fails, the card still shows the answer.
            with suppress(*DISCORD_FAILURES):
                await request.send_public(declined_notice(closed, request.actor.id))
        elif not request.answered:
            await request.send_private(msg("Your challenge is withdrawn."))

    async def _show_accepted(self, request: Request, progress: Progress) -> None:
        """Show that a seat was taken, and the first board if it was the last."""
        challenge, match = progress.challenge, progress.match
        if match is None:
            await self._replace_card(request, challenge)
            if not request.answered:
                await request.send_private(SEAT_TAKEN)
            return
        if match.is_in_conversation:
            # The card keeps its buttons until there is a board, or there would be nothing to tap for one.
            await request.defer()
            shown = await self.presenter.answer(request, match, has_started(match))
            if shown.posts.board_id:
                await self._replace_card(request, challenge, match)
            return
        await self._replace_card(request, challenge, match)
        shown = await self.presenter.answer(request, match, has_started(match))
        if request.channel_id != match.place.channel_id:
            # A rematch's card can be in the old match's thread, from where nothing leads to the new one.
            await self._replace_card(request, challenge, shown.match)

    async def _replace_card(self, request: Request, challenge: Challenge, match: Match | None = None) -> None:
        """Replace the card as the answer to a tap on it, or else leave that to a job."""
        if challenge.card is None:
            return
        if request.is_on(challenge.card.message_id):
            await request.replace_clicked(await self._card(challenge, challenge.card, match))
            # An older edit that is under way could still arrive after this answer.
            if request.answered and challenge.id not in self._editing:
                await self.services.challenges.note_card_shown(challenge)
                return
        await self.services.challenges.ask_for_card(challenge, match)

    async def _card(self, challenge: Challenge, card: Card, match: Match | None) -> Post:
        if match is None:
            return await full_card(self.services, challenge)
        if card.channel_id == match.place.channel_id or match.place.home_id is None:
            return notices.start_card(match)
        board_ids = await self.services.announcements.board_ids([match])
        return notices.start_card(match, phrases.link_to(match, board_ids.get(match.id)))

    async def _edit_card(self, job: Job) -> None:
        card, match_id = Card(*job.payload["card"]), job.payload["match_id"]
        self._editing.add(job.subject_id)
        try:
            challenge = await self.services.challenges.get(job.subject_id)
            match = await self.services.matches.get(match_id) if match_id else None
            # A challenge that was accepted after this job was read has a newer job.
            if challenge and (match or challenge.status is not Status.ACCEPTED):
                await self.parts.channels.edit(*card, await self._card(challenge, card, match), job.server_id)
        finally:
            self._editing.discard(job.subject_id)

    async def _post_rematch_card(self, job: Job) -> None:
        challenges = self.services.challenges
        posted = await challenges.get(job.subject_id)
        if posted is None or posted.card or posted.status is not Status.OPEN:
            return
        ping = tuple(filter(posted.awaits, posted.members)) if job.payload["pings"] else ()
        post = await full_card(self.services, posted, ping)
        nonce = f"r{posted.id}-{int(posted.created_at.timestamp())}"
        message_id = await self.parts.channels.send(posted.channel_id, post, nonce, server_id=job.server_id)
        if message_id is None:
            return
        await challenges.set_card(posted.id, Card(posted.channel_id, message_id))
        # A change that came while the card was on its way found no card to correct.
        current = await challenges.get(posted.id)
        if current and (current.status, current.slots) != (posted.status, posted.slots):
            matches, match = self.services.matches, None
            if current.status is Status.ACCEPTED and (earlier := await matches.get(current.rematch_of or 0)):
                match = await matches.get(earlier.rematch_id or 0)
            await challenges.ask_for_card(current, match)

    async def _expire(self, job: Job) -> None:
        challenge = await self.services.challenges.expire(job.subject_id)
        if challenge and challenge.card and job.attempts < MOST_ATTEMPTS:
            await self.parts.channels.edit(*challenge.card, challenge_card(challenge), challenge.server_id)
        await self.services.challenges.remove(job.subject_id)


def _clicked(request: Request) -> Card | None:
    message = request.interaction.message
    return Card(request.channel_id, message.id) if message and not request.on_private_message else None
