"""How to play Lines of Action, and its variants."""

from bot.rules.loa import KIND
from bot.text import msg
from cogs.lessons.common import draws_page, typing_page
from cogs.lessons.page import Example, Page

PAGES: tuple[Page, ...] = (
    Page(
        msg("The goal"),
        msg(
            "Bring **all your checkers together in one group**. Checkers that touch at a side or at a "
            "corner are joined."
        ),
        Example(
            position="8/1b4b1/3w4/2ww1b2/4w3/1b6/8/5w2 w",
            moves=("f1-f3",),
            caption=msg("f1-f3 joins White's last checker to the rest, and wins."),
        ),
    ),
    Page(
        msg("The start and the move"),
        msg(
            "⚖️ Each side has 12 checkers round the edge: White on the top and bottom ranks (rows), Black on "
            "the left and right files (columns), and none in the corners. White goes first.\n\n"
            "Move one checker along a rank, file or diagonal. **Count every checker on that whole line**, "
            "yours and theirs, the mover included. It goes **exactly that many squares**."
        ),
        Example(
            moves=("c1-c3",), caption=msg("There are two checkers on the c-file, so c1 goes two squares.")
        ),
    ),
    Page(
        msg("Jumping and capturing"),
        msg(
            "- You may **jump over your own** checkers, but not land on one.\n"
            "- You may **land on an enemy** checker, which captures it, but not jump over one.\n\n"
            "Capturing is up to you. Take care: fewer checkers are easier to join.\n\n"
            "⚖️ If you have no move at all, you **pass**, and the bot does it for you. You can't skip a move "
            "otherwise."
        ),
        Example(
            position="2w2w2/b7/7b/8/1ww1b3/7b/b7/3w4 w",
            moves=("b4xe4",),
            caption=msg("Rank 4 holds three checkers, so b4 goes three squares: over c4, and onto e4."),
        ),
    ),
    Page(
        msg("Who wins: house rules"),
        msg(
            "The challenge sets the rules, and the board shows them. `house` is the default. After every "
            "move, the first of these that is true ends the game:\n"
            "1. One side has a single checker: **it loses**.\n"
            "2. Both sides are joined up: **the mover wins**.\n"
            "3. One side is joined up: it wins, even if it was the opponent's capture that did it."
        ),
        Example(
            position="8/8/1w3b2/8/8/2b5/8/2w3w1 w",
            moves=("c1xc3",),
            caption=msg("c1xc3 leaves Black a single checker. Under house rules, White wins."),
        ),
    ),
    Page(
        msg("Who wins: tournament rules"),
        msg(
            "`tournament` follows the Computer Olympiad, and differs in two ways:\n"
            "- A single checker **is a group**, so being cut down to one wins.\n"
            "- If both sides are joined up after a move, it is a **draw**.\n\n"
            "To play, add `rules: Tournament` to `/loa computer` or `/loa challenge`. Each of the three "
            "variants that follow can be played under either set of rules."
        ),
        Example(
            rules="tournament",
            position="8/8/1w3b2/8/8/2b5/8/2w3w1 w",
            moves=("c1xc3",),
            caption=msg("The same capture under tournament rules: Black is one group, and wins."),
        ),
    ),
    Page(
        msg("Variant: Scrambled Eggs"),
        msg(
            "The same game from another start: the colours **alternate** round the edge of the board.\n\n"
            "To play, add `variant: Scrambled Eggs` to `/loa computer` or `/loa challenge`."
        ),
        Example(
            variant="scrambled-eggs",
            moves=("d1-d3",),
            caption=msg("The start, and White opening with d1-d3."),
        ),
    ),
    Page(
        msg("Variant: Parachute"),
        msg(
            "⚖️ You start with six checkers on the board, and hold six of your **opponent's colour**.\n\n"
            "⚖️ After each move, while you hold any, **you may place one** on any free square (`@d4`), or "
            "keep it with `pass`. You place none when you had no move.\n\n"
            "The game can end after the move or after the placement. Checkers in hand don't count towards a "
            "group.\n\n"
            "You can type the whole turn: `a3-c3 @d4` or `a3-c3 pass`.\n\n"
            "To play, add `variant: Parachute` to `/loa computer` or `/loa challenge`."
        ),
        Example(
            variant="parachute",
            moves=("a3-c3", "@e8"),
            caption=msg("White plays a3-c3, then places a black checker far from its friends with @e8."),
        ),
    ),
    Page(
        msg("Variant: four players"),
        msg(
            "Two teams. Play goes White 1 (bottom), Black 1 (left), White 2 (top), Black 2 (right). The "
            "second players' checkers carry a mark.\n\n"
            "⚖️ **You move only your own checkers.** Otherwise your partner's count as yours: you can jump "
            "them but not capture them, and they must join your group. With no move of your own, you "
            "pass.\n\n"
            "⚖️ If you resign or run out of time, your team loses. All four must agree to a draw or a "
            "takeback.\n\n"
            "To play, add `variant: Four-player Lines of Action` to `/loa computer` or `/loa challenge`."
        ),
        Example(
            variant="four-player",
            moves=("c1-c3",),
            caption=msg(
                "White 1 opens with c1-c3. The partner's marked checker on c8 counts for the distance."
            ),
        ),
    ),
    draws_page(
        KIND,
        msg(
            "A position is only the same if the same players own the same checkers, those in hand included. "
            "A placement or a pass counts as a move."
        ),
    ),
    typing_page(
        KIND,
        "c1",
        "c3",
        msg(
            "The bot writes a capture with an `x`, as in `c1xa3`. You don't have to.\n\n"
            "If either half of a Parachute turn is illegal, neither is played. If the move ends the game, "
            "the placement is ignored."
        ),
    ),
)
