"""A tournament's results as a table, and its games as files that `/import` reads."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.limits import MemberLimits
from bot.matches.model.match import Player
from bot.people.model import Actor
from bot.records.exports import WrittenGame, name_in_file, pack_games, write_games
from bot.records.spreadsheet import as_text, write_csv
from bot.refusals import RefusedError
from bot.rules import Side
from bot.rules.gamefile import MAX_GAMES, result_for
from bot.rules.gamefile.record import UNFINISHED
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.tournaments import pairings_sql
from bot.tournaments.event import Event
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.model import Outcome, Pairing
from bot.workers import Workers

_COLUMNS = ("round", "white", "black", "result", "match", "note")
_RESULTS: dict[Outcome | None, str] = {
    Outcome.WHITE: result_for(Side.WHITE),
    Outcome.BLACK: result_for(Side.BLACK),
    Outcome.DRAW: result_for(None),
}


class TournamentExport:
    def __init__(
        self, transactions: Transactions, lookup: TournamentLookup, limits: MemberLimits, workers: Workers
    ) -> None:
        self._transactions = transactions
        self._lookup = lookup
        self._limits = limits
        self._workers = workers

    async def files(self, actor: Actor, tournament_id: int) -> dict[str, bytes]:
        """Return the files by name, the table first. Matches that are still running are included."""
        with self._limits.long_task(actor):
            event = await self._lookup.event(actor, tournament_id)
            if not event.pairings:
                raise RefusedError(msg("That tournament has not started, so there is nothing to export."))
            db, last_id = self._transactions.reader, 0
            games: list[WrittenGame] = []
            while batch := await pairings_sql.matches_after(db, tournament_id, last_id, MAX_GAMES):
                shown = await self._lookup.seen_matches(actor, batch)
                games += await self._workers.run(partial(write_games, shown), actor.server_id)
                last_id = batch[-1].id
            return await self._workers.run(partial(_pack, event, games), actor.server_id)


def _pack(event: Event, games: list[WrittenGame]) -> dict[str, bytes]:
    return {f"parlour-tournament-{event.tournament.id}.csv": write_csv(_rows(event)), **pack_games(games)}


def _rows(event: Event) -> Iterator[Sequence[object]]:
    """Yield the headings, and then a row for each match or bye. A walkover is listed as a bye."""
    names = {each.number: as_text(name_in_file(Player(each.user_id, each.name))) for each in event.entrants}
    yield _COLUMNS
    for pairing in event.pairings:
        white, *black = (names[number] for number in pairing.players)
        if pairing.is_played:
            result = _RESULTS.get(pairing.outcome, UNFINISHED)
            yield pairing.round, white, *black, result, pairing.match_id, _note(pairing)
        else:
            yield pairing.round, white, "", "", "", "walkover" if black else "bye"


def _note(pairing: Pairing) -> str:
    if pairing.outcome is Outcome.VOID:
        return "void"
    return "no-show" if pairing.no_show else ""
