"""One cog for each game."""

from cogs.games import alquerque, foxhounds, julgonu, loa
from cogs.games.base import GameCog

GAME_COGS: tuple[type[GameCog], ...] = (
    julgonu.JulGonu,
    alquerque.Alquerque,
    loa.LinesOfAction,
    foxhounds.FoxAndHounds,
)
