"""Escaping text that members wrote, so that it never pings, formats, links or reverses the line."""

import re
import unicodedata

_ZERO_WIDTH_SPACE = "\u200b"
_LEFT_TO_RIGHT = "\u200e"
# Persian and the Indic scripts are spelled with these two, and the second holds some emoji together.
_JOINERS = "\u200c\u200d"
# A flag such as Scotland's is a black flag, its region in invisible tag letters, and a closing tag.
_FLAG_OR_CHARACTER = re.compile(
    "\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f|.", re.DOTALL
)
# Letters and symbols that are drawn as nothing: the Hangul fillers, blank Braille, the object
# replacement character, the null notehead, and the blanks among Egyptian hieroglyphs.
_BLANK = re.compile("[\\s\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442]")
# Unassigned code points that fonts are told to draw as nothing.
_IGNORED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]")
_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
# After @ and <, inside :// and :emoji:, and before the ending of a bare address like discord.gg/x.
_LIVE = re.compile(r"(?<=[@<])|(?<=:)(?=\S)|(?<=\.)(?=\w+/)")


def for_label(text: str) -> str:
    """Escape text for a menu, a choice or a thread's title. Text that would look blank becomes empty."""
    shown = visible(text)
    # A name in Hebrew or Arabic would otherwise drag the figures after it to its left.
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in shown)
    escaped = _LIVE.sub(_ZERO_WIDTH_SPACE, shown)
    return escaped + _LEFT_TO_RIGHT if is_right_to_left else escaped


def for_message(text: str) -> str:
    """Escape text for the body of a message, where markdown is read as well."""
    return _MARKDOWN.sub(r"\\\g<0>", for_label(text))


def visible(text: str) -> str:
    """Remove control characters, and put one space in place of each run of blanks."""
    pieces = _FLAG_OR_CHARACTER.findall(_BLANK.sub(" ", text))
    words = "".join(piece for piece in pieces if len(piece) > 1 or not _is_control(piece)).split()
    return " ".join(word for word in words if not all(map(_only_modifies, word)))


def _is_control(character: str) -> bool:
    if character in _JOINERS:
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or bool(_IGNORED.match(character))


def _only_modifies(character: str) -> bool:
    """Say whether a character only changes its neighbours, as joiners, accents and variation selectors do."""
    return character in _JOINERS or unicodedata.category(character) == "Mn"
