"""The controls of puzzles. Each comment lists the arguments. Right and wrong moves have ids of one form."""

from cogs.framework.control_ids import Control

DAILY = Control("dailypuzzle")  # the day's ordinal
TODAY = Control("todayspuzzle")
SHARED = Control("sharedpuzzle")  # game, position
PICK = Control("puzzlepick")  # attempt, step, squares
PLAY = Control("puzzleplay")  # attempt, step, move
HINT = Control("puzzlehint")  # attempt, step
REVEAL = Control("puzzlereveal")  # attempt, step
SKIP = Control("puzzleskip")  # attempt, step
LINE = Control("puzzleline")  # attempt, how many moves of the solution to show

SETTINGS = Control("puzzlesettings")
CHANNEL = Control("puzzlechannel")  # on a menu of channels
HOUR = Control("puzzlehour")  # hour
GAME = Control("puzzlegame")  # a game's key, or nothing for all in turn
TURN_OFF = Control("puzzleoff")
