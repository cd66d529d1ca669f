"""`/match review`, the Review buttons, and stepping through a review's mistakes."""

from dataclasses import replace

from bot.analysis.review_wording import mistakes_around
from bot.engine import Review, TurningPoint
from bot.records.archive import Source
from bot.text import Message, lines, msg, small
from cogs.base import ParlourCog, any_match_option, handles, subcommand, takes_request
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.records.replay_messages import replay_step, view
from cogs.review import review_messages
from cogs.review.review_messages import Subject
from cogs.shared.controls import (
    NEXT_MISTAKE,
    OVERVIEW,
    PUNISHMENT,
    REVIEW,
    REVIEW_IMPORT,
    TURNING_POINT,
    parse_source,
)


class ReviewsCog(ParlourCog):
    @subcommand("match", "review", msg("See where a finished match turned, and what was better"))
    @any_match_option
    @takes_request
    async def review_command(self, request: Request, match: str | None = None) -> None:
        await self.review(request, (await self.finder.latest(request, match, finished=True)).id)

    @handles(REVIEW)
    async def review(self, request: Request, match_id: int) -> None:
        await self._show_overview(_Screen(request, replaces_clicked=False), Source(True, match_id))

    @handles(REVIEW_IMPORT)
    async def review_import(self, request: Request, import_id: int) -> None:
        await self._show_overview(_Screen(request, replaces_clicked=False), Source(False, import_id))

    @handles(OVERVIEW)
    async def back_to_overview(self, request: Request, source: str) -> None:
        await self._show_overview(_Screen(request), parse_source(source))

    @handles(TURNING_POINT)
    async def show_turning_point(self, request: Request, source: str, number: int) -> None:
        screen = _Screen(request)
        subject, review = await self._review(screen, parse_source(source))
        if point := review.mistake_at(number):
            await screen.show(await self._mistake(request, subject, review, point))
        else:
            await self._show_new_review(screen, subject, review)

    @handles(NEXT_MISTAKE)
    async def show_next_mistake(self, request: Request, source: str, shown: int) -> None:
        """A replay offers this before its game is reviewed, so there may turn out to be no later mistake."""
        screen = _Screen(request)
        subject, review = await self._review(screen, parse_source(source))
        if point := mistakes_around(review, shown)[1] or next(iter(review.mistakes), None):
            await screen.show(await self._mistake(request, subject, review, point))
        else:
            # The review's progress may have taken the board's place, so it is drawn again.
            found = await self.services.archive.find(request.actor, parse_source(source))
            preferences = await self.services.people.preferences(request.actor.id)
            post = await replay_step(
                view(found, request.actor.id)._replace(review=review), preferences, shown
            )
            await screen.show(replace(post, text=lines(post.text, msg("I found no mistake in this game."))))

    @handles(PUNISHMENT)
    async def punish(self, request: Request, source: str, number: int, shown: int, button: str) -> None:
        screen = _Screen(request)
        subject, review = await self._review(screen, parse_source(source))
        if point := review.mistake_at(number):
            preferences = await self.services.people.preferences(request.actor.id)
            await screen.show(await review_messages.punishment(subject, review, point, shown, preferences))
        else:
            await self._show_new_review(screen, subject, review)

    async def _review(self, screen: "_Screen", source: Source) -> tuple[Subject, Review]:
        actor = screen.request.actor
        found = await self.services.archive.find(actor, source)
        review = await self.services.reviews.of(actor, found, screen.show_progress)
        return review_messages.subject_of(found, actor.id), review

    async def _show_overview(self, screen: "_Screen", source: Source) -> None:
        await screen.show(await self._overview(screen.request, *await self._review(screen, source)))

    async def _show_new_review(self, screen: "_Screen", subject: Subject, review: Review) -> None:
        """Answer a button of a review that has been made again, and no longer counts that move a mistake."""
        post = await self._overview(screen.request, subject, review)
        note = small(msg("That review was out of date. This is the new one."))
        await screen.show(replace(post, text=lines(note, post.text)))

    async def _overview(self, request: Request, subject: Subject, review: Review) -> Post:
        return await review_messages.overview(
            subject, review, self.services.workers, request.actor, request.language
        )

    async def _mistake(self, request: Request, subject: Subject, review: Review, point: TurningPoint) -> Post:
        preferences = await self.services.people.preferences(request.actor.id)
        return await review_messages.turning_point(subject, review, point, preferences)


class _Screen:
    """The one private message that shows a review's progress, and then what was asked for."""

    def __init__(self, request: Request, *, replaces_clicked: bool = True) -> None:
        self.request = request
        self._replaces_clicked = replaces_clicked
        self._shown: Post | Message | None = None

    async def show(self, post: Post | Message) -> None:
        if self._shown is None and self._replaces_clicked:
            await self.request.show_private(post)
        elif post != self._shown:
            await self.request.replace_private(post)
        self._shown = post

    async def show_progress(self, done: float) -> None:
        await self.show(review_messages.progress(done))
