"""The languages that Parlour speaks: English, and one for each `.po` file in `locales`."""

import logging
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from bot.text.message import ENGLISH, Language, term, word
from bot.text.po import translated_entries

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
_PLURAL_RULE = re.compile(r"\bplural=([^;\n]+)")


class Catalogue(Language):
    """One language's translations. Whatever it lacks stays in English."""

    def __init__(self, code: str, po_text: str) -> None:
        super().__init__()
        self._code = code
        self._forms = {(each.context, each.english): each.forms for each in translated_entries(po_text)}
        self._form_for = _plural_rule(self.gettext(""))

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str]]:
        # A worker process reads the file for itself, and keeps it only for that piece of work.
        return read_language, (self._code,)

    def gettext(self, message: str) -> str:
        return self._forms.get((None, message), (message,))[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get((context, message), (message,))[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        try:
            return self._forms[None, msgid1][self._form_for(abs(n))]
        except (LookupError, ArithmeticError):
            return super().ngettext(msgid1, msgid2, n)


class Summary(NamedTuple):
    """What is needed of a language even while nobody reads it: its name, and what members type in it."""

    name: str
    fillers: frozenset[str]
    passes: frozenset[str]
    time_phrases: Mapping[str, str]


def read_language(code: str) -> Language:
    """Read a language from its file. This blocks. If the file can't be read, the language is English."""
    if code == ENGLISH_CODE:
        return ENGLISH
    try:
        return Catalogue(code, (LOCALES / f"{code}.po").read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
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


def _plural_rule(header: str) -> Callable[[int], int]:
    """Return the function that picks a plural form. If the header has no usable rule, it is English's."""
    if rule := _PLURAL_RULE.search(header):
        with suppress(ValueError):
            return c2py(rule[1])
    return c2py("n != 1")
