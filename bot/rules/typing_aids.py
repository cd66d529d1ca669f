"""Moves as members of other languages type them: with their own words, or on a Korean keyboard."""

import re
import unicodedata

from bot.text.catalogues import installed

# Moves as Parlour writes them, which are read without loading any catalogue.
_NOTATION = re.compile(r"(?:[-x@]?[a-h][1-8])+|pass")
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


def in_english(text: str) -> str:
    """Rewrite normalised text as it would be typed in English: "c4 a c3" and "ㅊ4ㅊ3" both name c4 and c3."""
    if _NOTATION.fullmatch(text):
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
