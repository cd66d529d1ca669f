"""The page that `/help` shows."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.rules import GAMES
from bot.text import Message, bullet, join, lines, msg, small, verbatim
from cogs.framework.components import Button, in_rows
from cogs.framework.post import Post
from cogs.shared.controls import LEARN

# The commands that `/help` only names.
_OTHER_COMMANDS = (
    "history",
    "stats",
    "leaderboard",
    "import",
    "vacation",
    "preferences",
    "settings",
    "referee",
    "privacy",
)


def help_page() -> Post:
    """Build `/help`, which fits one phone screen. Its buttons lead to each game's exercises."""
    text = lines(
        msg("**New to Parlour? Tap a game below**, and learn it by playing."),
        msg("Type one of {commands}, and then:", commands=_commands(GAMES)),
        bullet(msg("`challenge` a friend, or play the `computer`")),
        bullet(msg("`learn`, `rules`, `puzzle` or `explore`")),
        msg("To move, tap under the board. `/games` lists your matches. `/match` has `resign` and more."),
        msg("`/lobby` finds an opponent. `/puzzle` has a new puzzle each day."),
        msg("`/tournament` runs tournaments and seasons."),
        small(msg("Also {commands}.", commands=_commands(_OTHER_COMMANDS))),
    )
    buttons = [
        Button(verbatim(kind.title), LEARN.id(key), ButtonStyle.primary) for key, kind in GAMES.items()
    ]
    return Post(text, in_rows(buttons, 3))


def _commands(names: Iterable[str]) -> Message:
    return join(", ", (f"`/{name}`" for name in names))
