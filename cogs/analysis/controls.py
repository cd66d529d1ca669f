"""The controls of the analysis board. Each comment lists the arguments.

A source names a game, as in `cogs.shared.controls`. A control that acts on one position of a line
carries the line's checksum, so that it does nothing once the line has changed.
"""

from cogs.framework.control_ids import Control

STEP = Control("linestep")  # line, moves shown, which button
PICK = Control("linepick")  # line, checksum, moves shown, the squares chosen so far
RESTORE = Control("linerestore")  # line
EVALUATE = Control("lineview")  # line, checksum, moves shown
PLAY_FROM = Control("lineplay")  # line, checksum, moves shown
EXPORT = Control("lineexport")  # line
PRESENT = Control("linepresent")  # line
PLAN = Control("lineplan")  # line, checksum, moves shown
PLANS = Control("lineplans")  # line, moves shown, how many plans come before the page
DROP_PLAN = Control("linedrop")  # line, moves shown, plan
