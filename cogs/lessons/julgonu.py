"""How to play Jul-Gonu."""

from bot.rules.julgonu import KIND
from bot.text import msg
from cogs.lessons.common import draws_page, typing_page
from cogs.lessons.page import Example, Page

PAGES: tuple[Page, ...] = (
    Page(
        msg("The board and the move"),
        msg(
            "Trap your opponent's stones between your own, until they have just one left.\n\n"
            "You play on the 16 points where the lines meet, four by four. White's four stones start along "
            "the bottom and Black's along the top. White goes first.\n\n"
            "On your turn, slide one stone **one point up, down, left or right**, to a free point. There "
            "are no diagonal moves and no jumps."
        ),
        Example(moves=("b1-b2",), caption=msg("White opens with b1-b2.")),
    ),
    Page(
        msg("Capturing"),
        msg(
            "Move so that **one or two enemy stones** lie in a straight row, with no gap, between the stone "
            "you moved and another of yours. They come off the board.\n\n"
            "One move can close a trap in several directions, and then takes them all."
        ),
        Example(
            position="1b1b/4/1bbw/w1w1 w",
            moves=("a1xa2",),
            caption=msg("a1xa2 shuts b2 and c2 in against d2, and takes both."),
        ),
    ),
    Page(
        msg("Stepping in is safe"),
        msg(
            "⚖️ **Only the stone that has just moved captures.** So you may walk in between two enemy stones, "
            "and stay there. A trap only counts for the player whose move closes it."
        ),
        Example(
            position="1b1b/b1b1/1w2/w1ww w",
            moves=("b2-b3",),
            caption=msg("b2-b3 stands between a3 and c3, and nothing is taken."),
        ),
    ),
    Page(
        msg("Winning"),
        msg(
            "You win when your opponent:\n"
            "- is down to **one stone**, or none, or\n"
            "- **can't move** on their turn. There is no passing."
        ),
        Example(
            position="w2b/b3/1bbw/w3 w",
            moves=("a1xa2",),
            caption=msg("a1xa2 captures in two directions, which leaves Black a single stone."),
        ),
    ),
    draws_page(KIND),
    typing_page(
        KIND, "b1", "b2", msg("The bot writes a capture with an `x`, as in `a1xa2`. You don't have to.")
    ),
)
