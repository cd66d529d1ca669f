"""Replaying every stored match, to find any whose record contradicts its moves."""

from collections.abc import Callable

from bot.matches import matches_sql
from bot.matches.games import replay
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.people.model import DELETED
from bot.records.ratings import ratings_sql
from bot.referee import rerating_sql
from bot.storage.connection import Connection
from bot.storage.errors import CorruptMatchError

_REPORT_EVERY = 1000


async def audit(db: Connection, report: Callable[[int, int], None]) -> list[str]:
    """Return a sentence for each faulty match. `report` is told how many are done, and of how many."""
    ids, problems = await matches_sql.all_ids(db), []
    for done, match_id in enumerate(ids):
        if done and done % _REPORT_EVERY == 0:
            report(done, len(ids))
        try:
            if (match := await matches_sql.get(db, match_id)) and (
                problem := await _contradiction(db, match)
            ):
                problems.append(f"Match {match_id}: {problem}.")
        except CorruptMatchError as error:
            problems.append(f"Match {match_id}: {error}")
    report(len(ids), len(ids))
    return problems


async def _contradiction(db: Connection, match: Match) -> str | None:
    game, result = replay(match.form, match.moves, match.terms.start), match.result
    is_corrected = result is not None and result.code == EndingCode.CORRECTED
    if game.outcome and not is_corrected and (result is None or result.winner is not game.outcome.winner):
        return "its result is not the one on the board"
    if result is None and game.seat != match.seat:
        return "it waits on the wrong player"
    is_missing = not all(player.rating or player.id == DELETED for player in match.players)
    if match.is_due_rating and is_missing and not await _may_lack_ratings(db, match.id):
        return "it is rated, but a rating change is missing"
    return None


async def _may_lack_ratings(db: Connection, match_id: int) -> bool:
    return await ratings_sql.is_past_pair_limit(db, match_id) or await rerating_sql.may_lack_ratings(
        db, match_id
    )
