"""How to play Alquerque."""

from bot.rules.alquerque import KIND
from bot.text import msg
from cogs.lessons.common import draws_page, typing_page
from cogs.lessons.page import Example, Page

PAGES: tuple[Page, ...] = (
    Page(
        msg("The board and the move"),
        msg(
            "Jump over your opponent's pieces until none are left. Each side has 12, on a board of five by "
            "five points, and White goes first.\n\n"
            "⚖️ On your turn, move one piece **along a drawn line** to the next point, which must be free. "
            "Any direction will do, **backwards too**.\n\n"
            "⚖️ Only every other point has diagonals: a1, c1, e1, b2, d2, c3 and so on. From the rest you go "
            "straight up, down or sideways."
        ),
        Example(moves=("c2-c3",), caption=msg("White opens with c2-c3, onto the only free point.")),
    ),
    Page(
        msg("Capturing"),
        msg(
            "Jump along a line over an enemy piece next to yours, onto the free point just behind it. That "
            "piece is captured. Jumps go in any direction, as steps do.\n\n"
            "**If you can capture, you must.** When there are several captures, pick whichever you like: it "
            "doesn't have to be the biggest."
        ),
        Example(
            position="bb1bb/5/2b2/1w3/w2ww w",
            moves=("b2xd4",),
            caption=msg("White has no choice: b2xd4 jumps over c3 and takes it."),
        ),
    ),
    Page(
        msg("Chains of jumps"),
        msg(
            "If the piece that jumped can jump again, **it has to go on**, turning corners as needed, until "
            "it runs out of jumps. The whole chain is one move.\n\n"
            "Each piece is removed the moment it is jumped, so none is jumped twice. Your starting point is "
            "free once you leave it: the chain may pass through it, or finish there."
        ),
        Example(
            position="b2bb/5/5/1bb2/wb2w w",
            moves=("a1xc1xc3xa1",),
            caption=msg("a1xc1xc3xa1 takes three pieces and ends where it began."),
        ),
    ),
    Page(
        msg("How it ends"),
        msg(
            "You win when your opponent has **no pieces**, or **can't move** on their turn.\n\n"
            "⚖️ When both sides are down to **two pieces or fewer**, the bot knows how the game goes with "
            "perfect play, and calls a draw the moment that neither side can force a win. It goes by the "
            "position, not the count: with two pieces against one, you can almost always win, so play goes "
            "on."
        ),
        Example(
            position="b3b/5/5/1b3/w3w w",
            moves=("a1xc3",),
            caption=msg("After a1xc3 it is two against two, and neither side can force a win."),
        ),
    ),
    draws_page(KIND),
    typing_page(
        KIND,
        "c2",
        "c3",
        msg(
            "A chain names every landing: `a1xc1xc3`. The first few points, or just the first and the last, "
            "are enough when only one chain fits. If more do, the bot lists them and plays nothing."
        ),
    ),
)
