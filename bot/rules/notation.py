"""Reading moves as players type them, in any language or on a Korean keyboard.

This finds the squares, and `Game` decides what is legal.
"""

import re
import unicodedata

from bot.rules.errors import UnreadableMoveError
from bot.rules.move import Path
from bot.rules.position import Position
from bot.rules.squares import FILES, Square, parse_square
from bot.text import msg
from bot.text.catalogues import installed

# The longest slash-command option. Anything longer is refused unread.
MAX_TEXT_LENGTH = 6000

# What may stand between two squares, each ready for a character class.
DASHES = "\\-‐-―−ー"  # The last is what the dash key gives on a Japanese keyboard.
ARROWS = "→➡➔➜⟶⇒>="
CAPTURE_SIGNS = "x×✕✖:*"

# Cyrillic keyboards give letters that look the same as these.
_LOOK_ALIKES = str.maketrans("асех", "acex")
# A move as it is stored. Reading one needs no language, which spares the workers the catalogues.
_STORED = re.compile(r"(?:@?[a-h][1-8][-x]?)+|pass")
_MOVE_NUMBER = re.compile(r"^(?:[0-9],[0-9]{3}|[0-9]{1,4})[.)]*")
# The English that the bot writes around its moves, and what each phrase is read as.
_PRINTED_WORDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:last move: )?[a-z]{1,20}(?: [12])? (?=moved |placed |played )", ""),
        (r"^move [0-9,]{1,5} of [0-9,]{1,5}: [a-z]{1,20}(?: [12])?,", ""),
        (r"\b(?:then )?(?:moved|played) ", ""),
        (r"\b(?:then )?placed [a-z ]{1,30} (?:on |\(\**@)([a-h][1-8])\**\)?", r"@\1"),
        (r"(?<=[a-h][1-8]) via ", " "),
        (r", capturing [a-h][1-8](?:, [a-h][1-8])*", ""),
        # The number of a turn's second move.
        (r"(?<=[a-h][1-8]) [0-9]{1,4}\. ", " "),
    )
]
# What autocomplete adds to a label, such as "(takes 2)". A remark that names a square is not one.
_REMARK = re.compile(r"(?<=.)\((?![^()]*[a-h][1-8]\b)[^()]{1,60}\)\s*$")
_TOKEN = re.compile(
    r"(?P<at>@)?(?P<square>[a-wyz][0-9]{1,2})|(?P<pass>pass)"
    rf"|to|[{DASHES}{ARROWS}{CAPTURE_SIGNS},;+!?#./\"'“”‘’]"
)

# A run of letters, and whether a digit stands before it and after it.
_WORD = re.compile(r"(?P<after_digit>(?<=[0-9]))?(?P<word>[^\W\d_]+)(?=(?P<before_digit> ?[0-9])?)")
# The keys of a two-set Korean keyboard, by the Unicode names of their letters, for a to h, x, "to" and
# "pass". The shifted ones count too.
_KEYS = {
    "MIEUM": "a",
    "YU": "b",
    "CHIEUCH": "c",
    "IEUNG": "d",
    "TIKEUT": "e",
    "SSANGTIKEUT": "e",
    "RIEUL": "f",
    "HIEUH": "g",
    "O": "h",
    "THIEUTH": "x",
    "SIOS": "t",
    "SSANGSIOS": "t",
    "AE": "o",
    "YAE": "o",
    "E": "p",
    "YE": "p",
    "NIEUN": "s",
}
_HANGUL = re.compile("[\u1100-\u11ff\uac00-\ud7a3]")


def normalise(text: str) -> str:
    """Return the text in plain lower-case letters and digits, with no back-ticks or invisible marks."""
    if text.isascii():
        return text.lower().replace("`", "")
    # Character by character: normalising a whole text sorts its accents, in quadratic time.
    return text.translate({ord(character): _plain(character) for character in set(text)})


def simplify(text: str) -> str:
    """Normalise the text, and remove spaces, move numbers and the words that the bot prints with moves."""
    if _STORED.fullmatch(text):
        return text
    text = " ".join(_REMARK.sub("", normalise(text)).split())
    for pattern, replacement in _PRINTED_WORDS:
        text = pattern.sub(replacement, text)
    return _MOVE_NUMBER.sub("", _in_english(text).replace(" ", ""))


def parse_paths(text: str, position: Position) -> list[Path]:
    """Return the path of each move in `text`: usually one, or two for a whole turn typed at once."""
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadableMoveError(msg("That is far too long to be a move."))
    text = simplify(text)
    paths: list[Path] = []
    run: list[Square] = []

    def end_run() -> None:
        if run:
            paths.extend(position.split_turn(tuple(run)))
            run.clear()

    index = 0
    while token := _TOKEN.match(text, index):
        index = token.end()
        if token["pass"] or token["at"]:
            end_run()
            paths.append((_on_board(token["square"], position.size),) if token["at"] else ())
        elif token["square"]:
            run.append(_on_board(token["square"], position.size))
    end_run()
    if index < len(text) or not paths:
        raise unreadable(position)
    return paths


def unreadable(position: Position) -> UnreadableMoveError:
    example = position.moves()[0]
    if len(example.path) < 2:
        return UnreadableMoveError(
            msg("I can't read that as a move. One that you can play now is {move}.", move=str(example))
        )
    return UnreadableMoveError(
        msg(
            "I can't read that as a move. Name the piece's square and where it goes, like {move}.",
            move=str(example),
        )
    )


def _plain(character: str) -> str:
    # Direction marks and joiners, and the selectors that turn an arrow into an emoji and back.
    if unicodedata.category(character) == "Cf" or character in "\ufe0e\ufe0f":
        return ""
    return unicodedata.normalize("NFKC", character).casefold().translate(_LOOK_ALIKES).replace("`", "")


def _on_board(name: str, size: int) -> Square:
    if name[0] not in FILES[:size] or len(name) > 2 or not 1 <= int(name[1]) <= size:
        corner = f"{FILES[size - 1]}{size}"
        raise UnreadableMoveError(
            msg("There is no {square}: this board runs from a1 to {corner}.", square=name, corner=corner)
        )
    return parse_square(name)


def _in_english(text: str) -> str:
    """Rewrite normalised text as it would be typed in English: "c4 a c3" and "ㅊ4ㅊ3" both name c4 and c3."""
    if _STORED.fullmatch(text):
        return text
    text = _WORD.sub(_read_word, text)
    return _HANGUL.sub(_keys_of, text)


def _read_word(found: re.Match[str]) -> str:
    word, languages = found["word"], installed().values()
    fillers = [language.fillers for language in languages]
    if found["before_digit"]:
        # The last letter is a square's file, and a word can be typed tight between two squares.
        is_tight = found["after_digit"] is not None and any(word[:-1] in each for each in fillers)
        return word[-1] if is_tight else word
    if any(word in language.passes for language in languages):
        return "pass"
    # A last "a" is the start of a square that is still being typed.
    is_unfinished = word.isascii() and found.end() == len(found.string)
    return " " if not is_unfinished and any(word in each for each in fillers) else word


def _keys_of(found: re.Match[str]) -> str:
    """Return the keys that type a letter, or a syllable, which the keyboard makes of neighbouring letters."""
    names = [unicodedata.name(letter).split()[-1] for letter in unicodedata.normalize("NFD", found[0])]
    return "".join(_KEYS[name] for name in names) if all(name in _KEYS for name in names) else found[0]
