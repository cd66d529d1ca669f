"""Ratings, by openskill on the scale that chess players know, and the limits that keep them honest."""

from collections.abc import Sequence
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match, Player, Result
from bot.rules import Side

PROVISIONAL_GAMES = 10
_MODEL = PlackettLuce()
_START, _POINTS_PER_MU = 1500, 40

# Both limits look back this far, so that none is lifted all at once at some midnight.
WINDOW = timedelta(hours=24)
# For two opponents, in one variant of a game. It is half of what ends a provisional rating.
MOST_RATED_MEETINGS = 5
# For one member, in one server.
MOST_ABORTS = 5


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        return round(_START + _POINTS_PER_MU * (self.mu - _MODEL.mu))

    @property
    def highest_equal_mu(self) -> float:
        """The `mu` above which a rating is shown as higher than this one."""
        return _MODEL.mu + (self.shown + 0.5 - _START) / _POINTS_PER_MU

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Standing(NamedTuple):
    """Players whose ratings are shown as equal share a `rank`. A provisional player has none."""

    rank: int | None
    player: Player
    rating: Rating


class Leaderboard(NamedTuple):
    """One page of a leaderboard, and the reader's own standing if they have one."""

    standings: list[Standing]
    has_more: bool
    own: Standing | None


def mu_of_points(points: int) -> float:
    """Turn a difference in shown points into one in `mu`."""
    return points / _POINTS_PER_MU


def rate(ratings: Sequence[Rating], result: Result) -> list[Rating]:
    """Return each seat's rating after a result. The seats of one side are rated as a team."""
    teams = [[_MODEL.rating(each.mu, each.sigma) for each in ratings[first::2]] for first in (0, 1)]
    rated = _MODEL.rate(teams, ranks=[1 - result.score(side) for side in Side])
    after = [rated[seat % 2][seat // 2] for seat in range(len(ratings))]
    return [Rating(new.mu, new.sigma, old.games + 1) for old, new in zip(ratings, after, strict=True)]


class Unrated(Enum):
    """Why a match that was played as rated, and has a result, changed no rating."""

    TOO_SHORT = auto()
    PAIR_LIMIT = auto()


def why_unrated(match: Match) -> Unrated | None:
    """Explain a stored match's missing rating changes. Returns None if it has them, or was to have none."""
    # A corrected match may still be waiting for its changes, or lack the figures for them.
    if match.result and match.result.code == EndingCode.CORRECTED:
        return None
    # Erasing a member takes the rating change off their seat, so only the other seats can tell.
    is_missing = any(player.is_member and not player.rating for player in match.players)
    if not (match.terms.rated and match.has_result_between_members and is_missing):
        return None
    return Unrated.PAIR_LIMIT if match.has_everyone_moved else Unrated.TOO_SHORT
