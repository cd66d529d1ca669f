"""`/match review`, the Review buttons, and the buttons for a review's other turning points."""

import discord
from discord.app_commands import Choice

from bot.analysis.review_wording import main_point
from bot.engine import Review
from bot.records.archive import Source
from bot.refusals import OutdatedError
from bot.text import Message, msg
from cogs.base import ParlourCog, handles, subcommand, takes_request
from cogs.framework.request import Request
from cogs.review import review_messages
from cogs.review.review_messages import Subject
from cogs.shared.controls import REVIEW, REVIEW_IMPORT, TURNING_POINT, parse_source
from cogs.shared.finder import describe_any_match


class ReviewsCog(ParlourCog):
    @subcommand("match", "review", msg("See where a finished match turned, and what was better"))
    @describe_any_match
    @takes_request
    async def review_command(self, request: Request, match: str | None = None) -> None:
        await self.review(request, (await self.finder.latest(request, match, finished=True)).id)

    @review_command.autocomplete("match")
    async def suggest_any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed, finished=True)

    @handles(REVIEW)
    async def review(self, request: Request, match_id: int) -> None:
        await self._show(request, *await self._review(request, Source(True, match_id)))

    @handles(REVIEW_IMPORT)
    async def review_import(self, request: Request, import_id: int) -> None:
        await self._show(request, *await self._review(request, Source(False, import_id)))

    @handles(TURNING_POINT)
    async def show_turning_point(self, request: Request, source: str, number: int) -> None:
        subject, review = await self._review(request, parse_source(source))
        point = next((point for point in review.turning_points if point.number == number), None)
        if point is None:
            raise OutdatedError(msg("That review is out of date. Ask for it again."))
        preferences = await self.services.people.preferences(request.actor.id)
        await request.replace_private(
            await review_messages.turning_point(subject, review, point, preferences)
        )

    async def _review(self, request: Request, source: Source) -> tuple[Subject, Review]:
        found = await self.services.archive.find(request.actor, source)
        review = await self.services.reviews.of(request.actor, found, _ProgressBar(request).show)
        return review_messages.subject_of(found, request.actor.id), review

    async def _show(self, request: Request, subject: Subject, review: Review) -> None:
        overview = await review_messages.overview(
            subject, review, self.services.workers, request.actor, request.language
        )
        point = main_point(review)
        if point is None:
            await request.replace_private(overview)
            return
        preferences = await self.services.people.preferences(request.actor.id)
        await request.replace_private(
            await review_messages.turning_point(subject, review, point, preferences)
        )
        # The overview comes last, because that is where the reader's screen ends up.
        await request.send_private(overview)


class _ProgressBar:
    """A private message that is edited only when the bar has grown."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._shown: Message | None = None

    async def show(self, done: float) -> None:
        bar = review_messages.progress(done)
        if bar != self._shown:
            self._shown = bar
            await self._request.replace_private(bar)
