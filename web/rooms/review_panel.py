"""A review beside the game that it is about: its marks, its chart, its words and its buttons."""

from collections.abc import Iterator

from bot.analysis import review_wording
from bot.engine import Review
from bot.engine.analysis import TurningPoint
from bot.matches.model.match import Match
from bot.text import Message, msg, verbatim
from web.requests import Show, Tap
from web.rooms.studied_game import StudiedGame
from web.views import Arrow, Button


class ReviewPanel:
    def __init__(self, studied: StudiedGame, review: Review, asked_at: int | None = None) -> None:
        self.review = review
        self._studied = studied
        # A review is summed up at both ends of the game, and wherever it was asked for.
        self._asked_at = asked_at

    @property
    def mistake(self) -> TurningPoint | None:
        """The mistake that has just been played, if the review found one here."""
        return None if self._studied.is_in_variation else self.review.mistake_at(self._studied.shown)

    @property
    def main_mistake(self) -> TurningPoint | None:
        """The mistake that the summary names, if that is on show."""
        if not self._shows_summary:
            return None
        return review_wording.main_point(self._studied.whole, self.review, self._studied.own_seat)

    def note_step(self) -> None:
        self._asked_at = None

    def arrows(self) -> list[Arrow]:
        point = self.mistake
        return [Arrow(point.played.path, "wrong"), Arrow(point.better.path)] if point else []

    def marks(self) -> dict[int, str]:
        branch = self._studied.branch_point
        return {each.number: "?" for each in self.review.mistakes if branch is None or each.number <= branch}

    def chart(self) -> list[float]:
        if self._studied.branch_point is not None:
            return []
        return [round(each.advantage, 2) for each in self.review.judgements]

    def notes(self, match: Match | None) -> Iterator[Message | None]:
        studied, review, point = self._studied, self.review, self.mistake
        game, players = studied.game, [verbatim(name) for name in studied.names]
        if self._shows_summary:
            ending = match.result.code if match and match.result else None
            yield review_wording.summary(studied.whole, review, players, studied.own_seat, ending)
        if point:
            yield (
                None if point == self.main_mistake else review_wording.describe_mistake(game, point, players)
            )
            yield review_wording.describe_cost(game.form.kind, review, point)
        elif studied.branch_point is None:
            yield review_wording.describe_mark(game, review, studied.shown)

    def buttons(self, step: int) -> Iterator[Button]:
        point, main = self.mistake, self.main_mistake
        if main and main != point:
            yield Button(msg("See move {number}", number=main.number), Show(moves=main.number))
        if point or main:
            yield Button(msg("Retry against the computer"), Tap(type="retry", step=step))
        if point:
            yield Button(msg("Better move"), Tap(type="better", step=step))
            if self.review.punishments[point.number]:
                yield Button(msg("See what follows"), Tap(type="punishment", step=step))
        if self._studied.branch_point is None:
            earlier, later = review_wording.mistakes_around(self.review, self._studied.shown)
            if earlier and earlier != main:
                yield Button(msg("Previous mistake"), Show(moves=earlier.number))
            if later and later != main:
                yield Button(msg("Next mistake"), Show(moves=later.number))

    @property
    def _shows_summary(self) -> bool:
        studied = self._studied
        return studied.branch_point is None and studied.shown in (0, self._asked_at, len(studied.whole.moves))
