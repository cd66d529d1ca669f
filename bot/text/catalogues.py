"""The languages that Parlour speaks: English, and one for each `.po` file in `locales`."""

import logging
from collections.abc import Mapping
from functools import cache
from gettext import GNUTranslations
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

from bot.text.message import ENGLISH, Language, term, word

log = logging.getLogger(__name__)

LOCALES = Path(__file__).parent / "locales"
ENGLISH_CODE = "en"

# Translators: Not the word for English, but your language's own name, such as Español.
_NAME = term("name of this language", "English")
# Translators: The words that members may type around a move's squares, as in "from c4 to c3",
# with spaces between them. Give as many as you like. They are skipped when the move is read.
_FILLERS = term("words typed in a move", "from to")
# Translators: The words that members may type to pass, with spaces between them. Include the
# label of the Pass button.
_PASSES = term("words typed to pass", "pass")
# Translators: How members type a tournament's start, as pairs with commas between them. On the left
# is a phrase of your language, and on the right the English that it is read as, or nothing to skip it.
# A # stands for a number, and ## on the right writes it with two digits, as in #:## for a time of day.
# Cover weekdays, months, today, tomorrow, next, minutes, hours, days, weeks, am, pm, morning, afternoon,
# evening and night. Keep "at" and "in", which tell a time of day from a length of time. Write "o'clock"
# after an hour that can be am or pm, and "h" for a word that can mean either "hours" or "o'clock".
# Longer phrases are tried first, and accents do not matter.
_TIME_PHRASES = term("phrases typed in a time", "tomorrow=tomorrow, in # hours=# hours, at=")


class Catalogue(GNUTranslations):
    """One language's translations, from the bytes of a `.mo` file. Whatever it lacks stays in English."""

    def __init__(self, compiled: bytes) -> None:
        super().__init__(BytesIO(compiled))
        self._compiled = compiled

    def __reduce__(self) -> tuple[type["Catalogue"], tuple[bytes]]:
        # The plural rule is a function, which can't be sent to a worker process.
        return Catalogue, (self._compiled,)


class Summary(NamedTuple):
    """What is needed of a language even while nobody reads it: its name, and what members type in it."""

    name: str
    fillers: frozenset[str]
    passes: frozenset[str]
    time_phrases: Mapping[str, str]


def compile_po(text: str) -> bytes:
    """Compile a `.po` file in memory, so that there is no `.mo` file to go stale."""
    # Imported here, so that the worker processes, which read no catalogue, are spared its memory.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue, compiled = read_po(StringIO(text)), BytesIO()
    catalogue.charset = "utf-8"
    for message in catalogue:
        # Babel would fill a missing form from the English by its place, which gives "5 move".
        if message.pluralizable and not all(message.string or ()):
            message.string = ""
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def read_language(code: str) -> Language:
    """Read a language from its file. This blocks. If the file can't be read, the language is English."""
    if code == ENGLISH_CODE:
        return ENGLISH
    try:
        return Catalogue(compile_po((LOCALES / f"{code}.po").read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as error:
        log.warning("The translations for %s can't be read: %s", code, error)
        return ENGLISH


@cache
def installed() -> Mapping[str, Summary]:
    """Return every language by its code, with English first. The first call reads their files."""
    codes = [ENGLISH_CODE, *sorted(path.stem for path in LOCALES.glob("*.po"))]
    return {code: _summary(code, read_language(code)) for code in codes}


def code_for(locale: str | None) -> str:
    """Return the language that suits a locale: for `pt-BR` that is `pt_BR`, or else `pt`, or else English."""
    exact = (locale or "").replace("-", "_")
    return next((code for code in (exact, exact.partition("_")[0]) if code in installed()), ENGLISH_CODE)


def _summary(code: str, language: Language) -> Summary:
    name = word(_NAME, language)
    is_unnamed = name == _NAME and code != ENGLISH_CODE
    fillers, passes = (frozenset(word(each, language).casefold().split()) for each in (_FILLERS, _PASSES))
    pairs = (pair.partition("=") for pair in word(_TIME_PHRASES, language).casefold().split(","))
    time_phrases = {phrase.strip(): english.strip() for phrase, _, english in pairs if phrase.strip()}
    return Summary(code if is_unnamed else name, fillers, passes, time_phrases)
