"""Running totals of wins, draws and losses, and streaks."""

from bot.matches.model.match import Match, Result
from bot.people.personal_data import MemberTable, paired_table
from bot.records.model import Streak, Tally
from bot.rules import Side, find_form
from bot.storage.connection import Connection

MEMBER_TABLES = (paired_table("tallies"), MemberTable("streaks"))

_ADD_UP = """ON CONFLICT DO UPDATE SET
    wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses"""
# A new row's `current` is 1 for a win, 0 for a draw and -1 for a loss. It extends a run of the same sign.
_RUN = "excluded.current + iif(current * excluded.current > 0, current, 0)"
_EXTEND = f"ON CONFLICT DO UPDATE SET current = {_RUN}, best = max(best, {_RUN})"
# This stands in place of a game's key, for the streak over all games.
ALL_GAMES = ""


async def add(db: Connection, match: Match, result: Result) -> None:
    """Count a result in each player's totals and streaks."""
    game = match.form.kind.key
    tallies, streaks = [], []
    for seat, player in enumerate(match.players):
        side = Side.of_seat(seat)
        wins, draws, losses = (int(result.score(side) == score) for score in (1, 0.5, 0))
        owner = {"user_id": player.id, "server_id": match.server_id}
        counts = {"side": side, "wins": wins, "draws": draws, "losses": losses}
        # The row in which a player is their own opponent counts all opponents.
        for opponent in (player, *match.team(side.other)):
            tallies.append(
                {**owner, "opponent_id": opponent.id, "game": game, "variant": match.form.variant, **counts}
            )
        for scope in (ALL_GAMES, game):
            streaks.append({**owner, "game": scope, "current": wins - losses, "best": wins})
    await db.insert("INSERT INTO tallies", tallies, _ADD_UP)
    await db.insert("INSERT INTO streaks", streaks, _EXTEND)


async def of_member(db: Connection, server_id: int, user_id: int, opponent_id: int | None) -> list[Tally]:
    rows = await db.run(
        """SELECT * FROM tallies
           WHERE user_id = ? AND server_id = ? AND opponent_id = ? ORDER BY game, variant, side DESC""",
        (user_id, server_id, opponent_id or user_id),
    )
    return [
        Tally(
            find_form(row["game"], row["variant"]),
            Side(row["side"]),
            row["wins"],
            row["draws"],
            row["losses"],
        )
        for row in rows
    ]


async def streak_of(db: Connection, server_id: int, user_id: int, game: str | None) -> Streak:
    statement = "SELECT current, best FROM streaks WHERE user_id = ? AND server_id = ? AND game = ?"
    row = await db.first(statement, (user_id, server_id, game or ALL_GAMES))
    return Streak(row["current"], row["best"]) if row else Streak()
