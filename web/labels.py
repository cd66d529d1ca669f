"""The page's own labels, and how it should look and behave for one member."""

from bot.people.model import Preferences
from bot.text import msg, plain, term
from rendering import THEMES
from rendering.themes import find_theme
from web.views import Json

_LABELS = {
    "advantage": msg("Advantage"),
    "board": msg("The board. Use the arrow keys to reach a square, and Enter to choose it."),
    "cancel": msg("Cancel"),
    "chart": msg("A chart of who was ahead. The higher it goes, the better for the side that moved first."),
    "chosen": term("said of a square", "chosen"),
    "confirm": msg("Confirm"),
    "first": msg("Go to the start"),
    "flip": msg("Flip board"),
    "forced": term("said of a square", "can capture"),
    "games": msg("My matches"),
    "last": term("said of a square", "last move"),
    "latest": msg("Go to the end"),
    "moves": msg("Moves"),
    "mute": msg("Mute"),
    "next": msg("Next move"),
    "offline": msg("You are offline. I am trying to reconnect…"),
    # The page fills this in.
    "play": msg("Play {move}?", move="{move}"),
    "premove": term("said of a square", "premove"),
    "previous": msg("Previous move"),
    "sign_out": msg("Sign out"),
    "target": term("said of a square", "legal move"),
    "type": msg("Or type a move, such as b1-b2"),
    "unmute": msg("Unmute"),
    "you": term("marks one's own seat", "You"),
    "your_turn": msg("Your turn"),
}
_COLOURS = ("plain", "last_move", "choice", "hint", "capture")


def about_member(user_id: int, preferences: Preferences, language_code: str) -> Json:
    theme = find_theme(preferences.theme)
    return {
        "type": "member",
        "id": str(user_id),
        "language": language_code.replace("_", "-"),
        "words": {key: plain(label, preferences.language) for key, label in _LABELS.items()},
        "theme": preferences.theme if preferences.theme in THEMES else Preferences.theme,
        "colours": {name: f"#{bytes(getattr(theme, name)).hex()}" for name in _COLOURS},
        "own_side_below": preferences.own_side_below,
        "confirms_moves": preferences.confirm_moves,
    }
