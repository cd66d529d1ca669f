"""Which rated matches change ratings, and the daily limits that keep ratings from being gamed."""

from datetime import timedelta
from enum import Enum, auto

from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match

# Both limits look back this far, so that none is lifted all at once at some midnight.
WINDOW = timedelta(hours=24)
# For two opponents, in one variant of a game. It is half of what ends a provisional rating.
MOST_RATED_MEETINGS = 5
# For one member, in one server.
MOST_ABORTS = 5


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
