"""The controls of the exercises. Each comment lists the arguments.

`line` is the learner's own moves so far, so an attempt needs no storage and outlives a restart.
"""

from cogs.framework.control_ids import Control

EXERCISE = Control("exercise")  # game, exercise
PICK = Control("learnpick")  # game, exercise, line, squares
HINT = Control("learnhint")  # game, exercise, line
WHY_NOT = Control("learnwhynot")  # game, exercise, the forbidden move
FIRST_MATCH = Control("learnmatch")  # game
START_AGAIN = Control("learnagain")  # game, confirmed
