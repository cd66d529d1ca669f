"""How to play Fox and Hounds."""

from bot.rules.foxhounds import KIND
from bot.text import msg
from cogs.lessons.common import typing_page
from cogs.lessons.page import Example, Page

PAGES: tuple[Page, ...] = (
    Page(
        msg("The start"),
        msg(
            "One player is the **Fox** (White), who wants to slip through to the top of the board. The "
            "other has four **Hounds** (Black), who start there and want to corner it. Only the dark "
            "squares are used.\n\n"
            "⚖️ The Fox begins by **picking its square**: a1, c1, e1 or g1. Then it **also makes the first "
            "move**. After that, you take turns."
        ),
        Example(moves=("@e1", "e1-d2"), caption=msg("The Fox picks e1, then steps to d2.")),
    ),
    Page(
        msg("Moving"),
        msg(
            "Every move is **one square diagonally**, onto a free square.\n"
            "- The Fox may go forwards or back.\n"
            "- A Hound only goes down the board, towards rank 1 (the bottom row). One Hound moves each "
            "turn.\n\n"
            "There are no jumps and no captures. A Hound can never turn round, so a Fox that gets behind "
            "the pack is away."
        ),
        Example(
            position="3b1b1b/2b5/8/4w3/8/8/8/8 b",
            moves=("d8-e7",),
            caption=msg("A Hound comes down with d8-e7. It can never go back."),
        ),
    ),
    Page(
        msg("How the Hounds win"),
        msg(
            "The Hounds win when it is the Fox's turn and it has **nowhere to go**. The edge of the board "
            "helps: there, two Hounds are enough, and in a corner, one."
        ),
        Example(
            position="8/8/3b1b2/2b5/8/w7/1b6/8 b",
            moves=("c5-b4",),
            caption=msg("c5-b4 closes the Fox's last way out."),
        ),
    ),
    Page(
        msg("How the Fox wins"),
        msg(
            "The Fox wins as soon as it **reaches rank 8** (the top row), on any square there.\n\n"
            "⚖️ It also wins if it is the Hounds' turn and **no Hound can move**. Nobody may pass, and a game "
            "is never drawn on the board.\n\n"
            "With perfect play the Hounds always win, but one slip can let the Fox through."
        ),
        Example(
            position="8/4w3/1b5b/2b3b1/8/8/8/8 w",
            moves=("e7-d8",),
            caption=msg("The Fox is through the line, and e7-d8 wins."),
        ),
    ),
    typing_page(
        KIND,
        "e1",
        "d2",
        msg(
            "Pick the Fox's starting square with `@e1`, or just `e1`. `@e1 e1-d2` plays the whole first turn."
        ),
    ),
)
