"""A server's finished matches, as a table of results and as game files that `/import` reads."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.limits import MemberLimits
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.records.exports import WrittenGame, name_in_file, pack_games, result_in_file, write_games
from bot.records.history import History
from bot.records.model import HistoryFilter
from bot.records.spreadsheet import as_text, write_csv
from bot.referee.model import Verdict
from bot.refusals import NotFoundError
from bot.rules import Side
from bot.rules.gamefile import MAX_GAMES
from bot.servers.referees import Referees
from bot.text import msg
from bot.workers import Workers

# A part ends at either limit. Discord takes 10 MiB, which leaves room for the table and the last page.
MOST_MATCHES = 5000
MOST_BYTES = 5 * 2**20

_COLUMNS = (
    *("match", "game", "variant", "rules", "white", "black", "result", "winner", "ending", "rated"),
    *("clock", "moves", "started_utc", "ended_utc", "white_rating", "black_rating"),
    *("event", "season", "move_seconds"),
)


class ExportPart(NamedTuple):
    """Files by name. `damaged` matches are only in the table. Any older ones follow match `goes_on_from`."""

    files: dict[str, bytes]
    matches: int
    damaged: int
    goes_on_from: int | None


class ServerExport:
    def __init__(self, history: History, referees: Referees, limits: MemberLimits, workers: Workers) -> None:
        self._history = history
        self._referees = referees
        self._limits = limits
        self._workers = workers

    async def part(self, actor: Actor, edge: int | None) -> ExportPart:
        """Export the latest matches that a referee sees, or those that ended before match `edge`."""
        await self._referees.check(actor)
        rows: list[Sequence[object]] = []
        games: list[WrittenGame] = []
        size = 0
        with self._limits.long_task(actor):
            while page := (await self._history.page(actor, HistoryFilter(), MAX_GAMES, edge)).matches:
                if len(rows) >= MOST_MATCHES or size >= MOST_BYTES:
                    break
                seasons = await self._history.seasons_of(page)
                new_rows, written = await self._workers.run(partial(_write, page, seasons), actor.server_id)
                rows += new_rows
                games += written
                size += sum(len(game.text) for game in written) + sum(len(str(row[-1])) for row in new_rows)
                edge = page[-1].id
            if not rows:
                raise NotFoundError(msg("There are no finished matches to export."))
            files = await self._workers.run(partial(_pack, rows, games), actor.server_id)
        return ExportPart(files, len(rows), len(rows) - len(games), edge if page else None)


def _write(
    matches: Sequence[Match], seasons: Mapping[int, str]
) -> tuple[list[Sequence[object]], list[WrittenGame]]:
    return [_row(match, seasons.get(match.id, "")) for match in matches], write_games(matches)


def _row(match: Match, season: str) -> Sequence[object]:
    assert match.result, "only finished matches are exported"
    form, result = match.form, match.result
    teams = [as_text(" & ".join(map(name_in_file, match.team(side)))) for side in Side]
    ratings = [
        " & ".join(str(each.rating.after) for each in match.team(side) if each.rating) for side in Side
    ]
    times = [f"{moment:%Y-%m-%d %H:%M:%S}" for moment in (match.started_at, result.ended_at)]
    return (
        *(match.id, form.kind.key, form.variant, form.rules, *teams),
        *(result_in_file(match), Verdict.of(result), result.code, "yes" if match.terms.rated else "no"),
        *(match.terms.clock, len(match.moves), *times, *ratings),
        *(as_text(match.origin_name or ""), as_text(season), _move_seconds(match)),
    )


def _move_seconds(match: Match) -> str:
    """List how long each move came after the one before. An old match's first moves have no time: "?"."""
    untimed = len(match.moves) - len(match.move_times)
    times = match.move_times if untimed else (0, *match.move_times)
    known = [f"{(later - earlier) / 1000:.1f}" for earlier, later in pairwise(times)]
    return " ".join(["?"] * (len(match.moves) - len(known)) + known)


def _pack(rows: Sequence[Sequence[object]], games: Sequence[WrittenGame]) -> dict[str, bytes]:
    return {"parlour-results.csv": write_csv([_COLUMNS, *rows]), **pack_games(games)}
