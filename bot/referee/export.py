"""A server's finished matches, as a table of results and as game files that `/import` reads."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.matches.model.match import Match, Player
from bot.records import history_sql
from bot.records.exports import WrittenGame, pack_games, result_in_file, write_games
from bot.records.model import HistoryFilter
from bot.records.spreadsheet import as_text, write_csv
from bot.referee.model import Verdict
from bot.rules import Side
from bot.rules.gamefile import MAX_GAMES
from bot.storage.transactions import Transactions
from bot.workers import Workers

# A part ends at either limit. Discord takes 10 MiB, which leaves room for the table and the last page.
MOST_MATCHES = 5000
MOST_BYTES = 5 * 2**20

_COLUMNS = (
    *("match", "game", "variant", "rules", "white", "black", "result", "winner", "ending", "rated"),
    *("clock", "moves", "started_utc", "ended_utc", "white_rating", "black_rating"),
)


class ExportPart(NamedTuple):
    """Files by name. `damaged` matches are only in the table. Any older ones follow match `goes_on_from`."""

    files: dict[str, bytes]
    matches: int
    damaged: int
    goes_on_from: int | None


class ServerExport:
    def __init__(self, transactions: Transactions, workers: Workers) -> None:
        self._transactions = transactions
        self._workers = workers

    async def part(self, server_id: int, edge: int | None, name_of: Callable[[Player], str]) -> ExportPart:
        """Export the latest matches, or those that ended before match `edge`, the newest first."""
        rows: list[Sequence[object]] = []
        games: list[WrittenGame] = []
        while page := await self._page(server_id, edge):
            if len(rows) >= MOST_MATCHES or sum(len(game.text) for game in games) >= MOST_BYTES:
                break
            named = [(match, [name_of(player) for player in match.players]) for match in page]
            rows += [_row(match, names) for match, names in named]
            games += await self._workers.run(partial(write_games, named), server_id)
            edge = page[-1].id
        files = await asyncio.to_thread(_pack, rows, games)
        return ExportPart(files, len(rows), len(rows) - len(games), edge if page else None)

    async def _page(self, server_id: int, edge: int | None) -> list[Match]:
        reader = self._transactions.reader
        return await history_sql.next_to(
            reader, server_id, HistoryFilter(), edge, newer=False, most=MAX_GAMES
        )


def _row(match: Match, names: Sequence[str]) -> Sequence[object]:
    assert match.result, "only finished matches are exported"
    form, result = match.form, match.result
    teams = [as_text(" & ".join(names[first::2])) for first in (0, 1)]
    ratings = [
        " & ".join(str(each.rating.after) for each in match.team(side) if each.rating) for side in Side
    ]
    times = [f"{moment:%Y-%m-%d %H:%M:%S}" for moment in (match.started_at, result.ended_at)]
    return (
        *(match.id, form.kind.key, form.variant, form.rules, *teams),
        *(result_in_file(match), Verdict.of(result), result.code, "yes" if match.terms.rated else "no"),
        *(match.terms.clock, len(match.moves), *times, *ratings),
    )


def _pack(rows: Sequence[Sequence[object]], games: Sequence[WrittenGame]) -> dict[str, bytes]:
    return {"parlour-results.csv": write_csv([_COLUMNS, *rows]), **pack_games(games)}
