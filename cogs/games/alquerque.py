"""`/alquerque`."""

from bot.rules.alquerque import KIND
from cogs.games.base import GameCog
from cogs.lessons.alquerque import PAGES


class Alquerque(GameCog, group_name=KIND.key):
    """Alquerque: jump to capture, as in draughts"""

    kind = KIND
    pages = PAGES
