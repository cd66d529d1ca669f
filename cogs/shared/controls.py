"""The controls that more than one feature shows, and their buttons. Each comment lists the arguments.

A source names a game: m and a match's number, or i and an imported game's.
"""

from discord import ButtonStyle

from bot.analysis.practice import is_lost_to_computer
from bot.matches.computer.levels import level_after
from bot.matches.model.match import Match
from bot.puzzles.collection import puzzles_of
from bot.records.archive import Source
from bot.rules import Form
from bot.text import msg
from cogs.framework.components import Button
from cogs.framework.control_ids import Control, UnknownControlError, parse_number

# A running match.
PICK = Control("pick")  # match, step, the squares chosen so far
TYPED = Control("typed")  # match, step, a typed move
PLAY = Control("play")  # match, step, a move that needs no confirmation
BOARD = Control("board")  # match
DRAW = Control("draw")  # match, step
TAKEBACK = Control("takeback")  # match, step
ANSWER = Control("answer")  # match, offer, 1 to accept
RESIGN = Control("resign")  # match, 1 if confirmed
ABORT = Control("abort")  # match, 1 if confirmed
CLAIM = Control("claim")  # match, step
MORE_TIME = Control("moretime")  # match, step
GIVE_TIME = Control("givetime")  # match, step
CLOSE_DAMAGED = Control("closedamaged")  # match

# Starting a match.
ACCEPT = Control("accept")  # challenge
DECLINE = Control("decline")  # challenge
WITHDRAW = Control("withdraw")  # challenge
REMATCH = Control("rematch")  # match
COMPUTER = Control("computer")  # game, level
OTHER_LEVEL = Control("otherlevel")  # the match to play again, level
SUITED_LEVEL = Control("suitedlevel")  # game, variant, rules

# The computer's view, and the analysis board.
HINT = Control("hint")  # match, step
REVIEW = Control("review")  # match
REVIEW_IMPORT = Control("reviewimport")  # imported game
TURNING_POINT = Control("turningpoint")  # source, move number
NEXT_MISTAKE = Control("nextmistake")  # source, moves shown
OVERVIEW = Control("overview")  # source
PUNISHMENT = Control("punishment")  # source, move number, moves of the line shown, which button
EXPLORE = Control("explore")  # source, moves shown
RETRY_MOVE = Control("retrymove")  # source, the number of moves before the mistake
RETRY_MATCH = Control("retrymatch")  # a match that was lost to the computer

# Learning.
RULES = Control("rules")  # game, page
LEARN = Control("learn")  # game
PUZZLE = Control("puzzle")  # game, difficulty or SUITED
# In place of a difficulty: whichever suits the member's results.
SUITED = 0

# Looking back.
GAMES = Control("games")  # player, page, game
HISTORY = Control("history")  # player, opponent, the match at the page's edge or 0, 1 for newer, game
SUMMARY = Control("summary")  # match
REPLAY = Control("replay")  # source, moves shown, which button
GIF = Control("gif")  # source
EXPORT = Control("export")  # match
IMPORT_AS = Control("importas")  # waiting file, game
LEADERS = Control("leaders")  # game, variant, page

# Tournaments.
OWN_PLACE = Control("tstandings")  # tournament

# Sharing.
SHARE_POSITION = Control("shareposition")  # source, moves shown
SHARE_GIF = Control("sharegif")  # source
SHARE_MOMENT = Control("sharemoment")  # source, move number
SHARE_LINE = Control("shareline")  # line, checksum, moves shown
SHARE_PUZZLE = Control("sharepuzzle")  # attempt


def open_replay(match_id: int, moves_shown: int = 0) -> str:
    """Return the id of the control that opens a match's replay in a new message."""
    return REPLAY.id(match_source(match_id), moves_shown, "open")


def match_source(match_id: int) -> str:
    return f"m{match_id}"


def import_source(import_id: int) -> str:
    return f"i{import_id}"


def parse_source(source: str) -> Source:
    """Read a source from a control's id. Raises UnknownControlError."""
    if not source.startswith(("m", "i")):
        raise UnknownControlError
    return Source(source.startswith("m"), parse_number(source[1:]))


def explore_button(source: str, shown: int) -> Button:
    """Offer to explore a match or an imported game, from the position after `shown` moves."""
    return Button(msg("Explore"), EXPLORE.id(source, shown))


def share_button(control_id: str) -> Button:
    """Offer to post what a private message shows. It takes the id of one of the SHARE_ controls."""
    return Button(msg("Share"), control_id)


def retry_move_button(source: str, shown: int) -> Button:
    """Offer to play the computer from the position after `shown` moves, in which a mistake was made."""
    return Button(msg("Retry against the computer"), RETRY_MOVE.id(source, shown))


def retry_match_button(match: Match) -> Button | None:
    """After a loss to the computer, offer to play on from before the mistake."""
    return (
        Button(msg("Retry from my mistake"), RETRY_MATCH.id(match.id)) if is_lost_to_computer(match) else None
    )


def play_computer_button(form: Form) -> Button:
    """Offer a match at whichever level suits the member who taps."""
    control_id = SUITED_LEVEL.id(form.kind.key, form.variant, form.rules)
    return Button(msg("Play the computer"), control_id, ButtonStyle.success)


def other_level_button(match: Match) -> Button | None:
    """Offer the next level after a win against the computer, or an easier one after a loss."""
    level, played = level_after(match), match.terms.level
    if level is None or played is None:
        return None
    label = msg("Next level") if level > played else msg("Easier level")
    return Button(label, OTHER_LEVEL.id(match.id, level), ButtonStyle.success)


def puzzle_button(game_key: str) -> Button | None:
    """Offer a puzzle of a game to whoever taps, or return None if the game has no puzzles."""
    if not puzzles_of(game_key):
        return None
    return Button(msg("Solve a puzzle"), PUZZLE.id(game_key, SUITED), ButtonStyle.success)
