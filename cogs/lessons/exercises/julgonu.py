"""The exercises for Jul-Gonu."""

from bot.learning.exercise import Exercise, Forbidden
from bot.learning.goals import Capture, Draw, Reach, Win, WinByBlocking
from bot.text import msg

EXERCISES = (
    Exercise(
        key="move",
        title=msg("Moving"),
        rule=msg("A stone steps along a line to the next free point."),
        task=msg("Move a stone to b2."),
        goal=Reach("b2"),
        forbidden=(
            Forbidden("a1-b2", msg("No line joins a1 to b2. Stones never move diagonally.")),
            Forbidden("b1-b3", msg("A stone goes just one point at a time.")),
        ),
        tip=msg("Letters name the columns, and numbers the rows."),
        lesson=msg("That is the only kind of move: one point up, down, left or right."),
    ),
    Exercise(
        key="capture",
        title=msg("Capturing"),
        position="b1bb/4/wb2/w1ww w",
        rule=msg(
            "Move so that an enemy stone is shut in, in a straight line, between the stone you moved and "
            "another of yours."
        ),
        task=msg("Capture the stone on b2."),
        goal=Capture(),
        forbidden=(Forbidden("a2-b2", msg("A stone never lands on another. It captures from the side.")),),
        tip=msg("You have a stone on a2. The point opposite is c2."),
        lesson=msg("b2 was caught between a2 and c2, so it left the board."),
    ),
    Exercise(
        key="pair",
        title=msg("Two at once"),
        position="b2b/w3/1bbw/ww2 w",
        rule=msg("Two enemy stones side by side can be shut in together."),
        task=msg("Capture two stones in one move."),
        goal=Capture(2),
        tip=msg("Your stone on d2 already holds one end of the pair."),
        lesson=msg("Both were between a2 and d2, with no gap."),
    ),
    Exercise(
        key="between",
        title=msg("Stepping in is safe"),
        position="1b1b/b1b1/1w2/w1ww w",
        rule=msg("Only the stone that has just moved captures."),
        task=msg("Step in between the black stones on a3 and c3."),
        goal=Reach("b3"),
        tip=msg("It looks like a trap, but Black hasn't made the move that closes it."),
        lesson=msg("Your stone stays. A trap counts only for the player whose move closes it."),
    ),
    Exercise(
        key="win",
        title=msg("Winning"),
        position="w2b/b3/1bw1/w2w w",
        rule=msg(
            "You win when your opponent has one stone left, or none. One move can capture in several "
            "directions."
        ),
        task=msg("Win in one move."),
        goal=Win(),
        tip=msg("Find the point that shuts in both a3 and b2."),
        lesson=msg("a2 closed two traps at once."),
    ),
    Exercise(
        key="block",
        title=msg("No way to move"),
        position="bbw1/w3/1w2/3w w",
        rule=msg("Nobody may pass. A player who can't move loses."),
        task=msg("Win in one move, without capturing."),
        goal=WinByBlocking(),
        tip=msg("Black has just one free point to step to. Keep the others closed."),
        lesson=msg("You can win without taking a single stone."),
    ),
    Exercise(
        key="repeat",
        title=msg("Saved by a draw"),
        position="bb2/2bb/4/1ww1 b",
        opening=("a4-a3", "b1-a1", "a3-a4", "a1-b1", "a4-a3", "b1-a1", "a3-a4"),
        rule=msg(
            "The third time that a position comes up, the game is drawn. You are two stones down, and "
            "have been stepping between b1 and a1 while Black shuffled too."
        ),
        task=msg("Draw in one move."),
        goal=Draw(),
        tip=msg("The board has stood twice with your stones on b1 and c1."),
        lesson=msg(
            "So when you are ahead, don't repeat yourself. 100 moves without a capture are a draw too."
        ),
    ),
    Exercise(
        key="threats",
        title=msg("Two threats at once"),
        position="2ww/b1bw/4/1w2 w",
        rule=msg("Your opponent can answer one threat, but not two."),
        task=msg("Win in two moves."),
        goal=Win(),
        turns=2,
        tip=msg(
            "c3 can be shut in from b3 or from c2. First get next to both, and then see what Black allows."
        ),
        lesson=msg("From b2 you threatened two captures, and Black had no move that saved both stones."),
    ),
)
