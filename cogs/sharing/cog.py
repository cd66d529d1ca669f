"""The `Share` buttons, and opening one's own copy from a post."""

from bot.jobs import MOST_ATTEMPTS, Job
from bot.people.model import Preferences
from bot.refusals import RefusedError
from bot.sharing.model import Kind, Share
from bot.sharing.shares import TAKE_DOWN_JOB
from bot.text import msg
from cogs.analysis.board import analysis_board
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.asker import shared_language
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.puzzles.messages import to_share
from cogs.records.replay_messages import replay_step, view
from cogs.records.replays import draw_gif
from cogs.review import review_messages
from cogs.shared.controls import (
    SHARE_GIF,
    SHARE_LINE,
    SHARE_MOMENT,
    SHARE_POSITION,
    SHARE_PUZZLE,
    parse_source,
)
from cogs.sharing import messages


class SharingCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.services.scheduler.register(TAKE_DOWN_JOB, self._take_down, most_attempts=MOST_ATTEMPTS)

    @handles(SHARE_POSITION)
    async def share_position(self, request: Request, source: str, shown: int) -> None:
        check_others_would_see(self.parts, request)
        share, found = await self.services.sharing.share_position(request.actor, parse_source(source), shown)
        await self._post(request, share, await messages.position(found, shown, _for_all(request)))

    @handles(SHARE_GIF)
    async def share_gif(self, request: Request, source: str) -> None:
        check_others_would_see(self.parts, request)
        # The long task begins early, so that a refusal of it leaves no share without a post.
        with self.services.limits.long_task(request.actor):
            share, found = await self.services.sharing.share_gif(request.actor, parse_source(source))
            viewing = messages.viewing_for_all(found)
            gif = await draw_gif(self.services.archive, request, viewing, _for_all(request))
        await self._post(request, share, Post(viewing.caption, uploads=[gif]))

    @handles(SHARE_MOMENT)
    async def share_moment(self, request: Request, source: str, number: int) -> None:
        check_others_would_see(self.parts, request)
        share, moment = await self.services.sharing.share_moment(
            request.actor, parse_source(source), number, _unreported
        )
        await self._post(request, share, await messages.key_moment(moment, _for_all(request)))

    @handles(SHARE_LINE)
    async def share_line(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        check_others_would_see(self.parts, request)
        share, board = await self.services.sharing.share_line(request.actor, line_id, checksum, shown)
        await self._post(request, share, await messages.line(board, _for_all(request)))

    @handles(SHARE_PUZZLE)
    async def share_puzzle(self, request: Request, attempt_id: int) -> None:
        check_others_would_see(self.parts, request)
        share, attempt = await self.services.sharing.share_puzzle(request.actor, attempt_id)
        await self._post(request, share, await to_share(attempt, _for_all(request)))
        await self.services.puzzles.record_share(request.actor, attempt_id)

    @handles(messages.OPEN)
    async def open_copy(self, request: Request, share_id: int) -> None:
        actor, sharing = request.actor, self.services.sharing
        share = await self.services.shares.find(actor, share_id)
        preferences = await self.services.people.preferences(actor.id)
        match share.kind:
            case Kind.LINE:
                post = await analysis_board(await sharing.open_line(actor, share), preferences)
            case Kind.MOMENT:
                found = await sharing.open_game(actor, share)
                _, review, point = await sharing.moment(actor, found, share.shown, _unreported)
                subject = review_messages.subject_of(found, actor.id)
                post = await review_messages.turning_point(subject, review, point, preferences)
            case Kind.POSITION | Kind.GIF:
                viewing = view(await sharing.open_game(actor, share), actor.id)
                post = await replay_step(viewing, preferences, share.shown)
            case Kind.PUZZLE:
                raise UnknownControlError
        await request.send_private(post)

    async def _post(self, request: Request, share: Share, post: Post) -> None:
        message_id = await request.send_public(messages.signed(post, share, request.actor.id))
        await self.services.shares.note_post(request.actor, share, message_id)

    async def _take_down(self, job: Job) -> None:
        channel_id, message_id = job.payload["channel_id"], job.payload["message_id"]
        await self.parts.channels.edit(channel_id, message_id, messages.TAKEN_DOWN, job.server_id)


def check_others_would_see(parts: Parts, request: Request) -> None:
    """Refuse where Discord would hide a public answer, or where the server keeps the bot from posting."""
    server_id = request.actor.server_id
    is_joined = request.actor.is_in_server and parts.presence.is_member(server_id)
    is_shut = is_joined and parts.channels.is_known_shut(request.channel_id, server_id)
    if is_shut or request.has_only_private_answers:
        raise RefusedError(msg("I can't post in this channel, so nobody else would see it."))


def _for_all(request: Request) -> Preferences:
    return Preferences(language=shared_language(request.interaction))


async def _unreported(done: float) -> None:
    """A shared review is nearly always stored already, so it gets no progress bar."""
