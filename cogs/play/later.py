"""The jobs that follow a match's messages: correcting them, and telling the mover by DM.

None of them holds up a board.
"""

from dataclasses import replace

from bot.jobs import MOST_ATTEMPTS, Job
from bot.matches.clocks.deadlines import is_board_outdated
from bot.matches.clocks.model import DEADLINE_MOVED_JOB
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import OUTDATED_NOTICES_JOB, PLAYED_AGAIN_JOB, Announcement, is_outdated
from bot.matches.posts import Showing
from bot.matches.restores import RESTORED
from bot.text import lines
from cogs.base import ParlourCog, Parts
from cogs.framework.post import Post
from cogs.presenter import board, notices
from cogs.presenter.drafts import TURN_NOTICE_JOB
from cogs.presenter.routes import Kind, nonce_for
from rendering import describe_board


class LaterCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._channels = parts.channels
        for kind, handler in (
            (OUTDATED_NOTICES_JOB, self._close_notices),
            (DEADLINE_MOVED_JOB, self._show_new_deadline),
            (PLAYED_AGAIN_JOB, self._show_rematch),
        ):
            self.services.scheduler.register(kind, handler, most_attempts=MOST_ATTEMPTS)
        self.services.scheduler.register(TURN_NOTICE_JOB, self._send_turn_notice, most_attempts=5)

    async def _close_notices(self, job: Job) -> None:
        """Have each notice that no longer holds say so, and only then forget it."""
        async with self.presenter.paused(job.subject_id) as showing:
            if showing is None:
                return
        match, posts, _ = showing
        outdated = [notice for notice in posts.notices if is_outdated(notice, match)]
        for notice in outdated:
            post = Post(notices.closed(notice, match))
            await self._channels.edit(notice.channel_id, notice.message_id, post, match.server_id)
        if outdated:
            async with self.presenter.paused(match.id) as showing:
                if showing:
                    await self.services.announcements.record(showing.match, showing.posts.without(outdated))

    async def _show_new_deadline(self, job: Job) -> None:
        async with self.presenter.paused(job.subject_id) as showing:
            # A board that is still to be posted will have the new deadline anyway.
            if showing is None or any(each.kind == Announcement.BOARD for each in showing.jobs):
                return
        match, posts, _ = showing
        home_id = match.place.home_id
        if is_board_outdated(match) and home_id and posts.board_id and not match.place.lost:
            game = await self.services.games.of(match)
            text = board.shared_text(match, game, await board.shared_preferences(self.services, match), [])
            if any((each.kind, each.message_id) == (RESTORED, posts.board_id) for each in posts.notices):
                text = lines(text, board.RESTORED_WARNING)
            mover = [match.mover.id] if match.mover.is_member else []
            await self._channels.set_text(
                match.server_id, home_id, posts.board_id, text, describe_board(game), ping=mover
            )
            # That edit can wait long, and so arrive after the one that makes an old board of this one.
            board_ids = await self.services.announcements.board_ids([match])
            if board_ids.get(match.id) != posts.board_id:
                self.presenter.routes.retire_board(match, posts)

    async def _show_rematch(self, job: Job) -> None:
        """Show on a match's last board and on its result that its rematch has begun."""
        async with self.presenter.paused(job.subject_id) as showing:
            if showing is None:
                return
        match, posts, _ = showing
        rows = notices.result_rows(match)
        if match.place.home_id and posts.board_id:
            await self._channels.edit_controls(match.server_id, match.place.home_id, posts.board_id, rows)
        for notice in posts.notices:
            if notice.kind == Announcement.RESULT:
                await self._channels.edit_controls(
                    match.server_id, notice.channel_id, notice.message_id, rows
                )

    async def _send_turn_notice(self, job: Job) -> None:
        """DM the mover their board. If that fails they are pinged, and closed DMs turn the preference off."""
        services, match = self.services, await self.services.matches.get(job.subject_id)
        if match is None or match.result or match.step != job.payload["step"]:
            return
        mover, nonce = match.mover.id, nonce_for(job, match)
        match = services.announcements.as_if_posted_now(match)
        news, is_live = notices.turn_notice(match), self.parts.router.has_live_board
        async with self.presenter.drawing_backlog:
            notice = await board.own_board(services, match, mover, news, remote=True, has_live_board=is_live)
        sent = await self._channels.send_dm(match.server_id, mover, notice, nonce)
        if sent is False:
            await services.people.change_preferences(mover, lambda old: replace(old, dm_notices=False))
        if sent:
            await services.clocks.board_seen(match.id, match.step, Shown.ELSEWHERE)
        else:
            await self.presenter.routes.take(
                Kind.NOTICE, Showing(match), notices.turn_ping(match), f"{nonce}p"
            )
