"""The buttons with which other features' messages lead to analysis, the computer, a puzzle or sharing."""

from discord import ButtonStyle

from bot.analysis.practice import is_lost_to_computer
from bot.matches.computer.levels import level_after
from bot.matches.model.match import Match
from bot.puzzles.collection import puzzles_of
from bot.rules import Form
from bot.text import msg
from cogs.framework.components import Button
from cogs.shared.controls import EXPLORE, OTHER_LEVEL, PUZZLE, RETRY_MATCH, RETRY_MOVE, SUITED, SUITED_LEVEL


def explore_button(source: str, shown: int) -> Button:
    """Offer to explore a match or an imported game, from the position after `shown` moves."""
    return Button(msg("Explore"), EXPLORE.id(source, shown))


def share_button(control_id: str) -> Button:
    """Offer to post what a private message shows. It takes the id of one of the SHARE_ controls."""
    return Button(msg("Share"), control_id)


def retry_move_button(source: str, shown: int) -> Button:
    """Offer to play the computer from the position after `shown` moves, in which a mistake was made."""
    return Button(msg("Try again"), RETRY_MOVE.id(source, shown))


def retry_match_button(match: Match) -> Button | None:
    """After a loss to the computer, offer to play on from before the mistake."""
    return Button(msg("Try again"), RETRY_MATCH.id(match.id)) if is_lost_to_computer(match) else None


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
