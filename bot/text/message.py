"""Messages, and the functions that mark, join and word them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from gettext import NullTranslations
from typing import Any, NamedTuple, Protocol, Self

# A gettext catalogue. ENGLISH is an empty one, which leaves each message as it stands in the code.
Language = NullTranslations


class _English(Language):
    def __reduce__(self) -> str:
        # A worker process has to get its own ENGLISH, since that is recognised by identity.
        return "ENGLISH"


ENGLISH: Language = _English()


class Template(NamedTuple):
    """A catalogue entry and the values for its placeholders. A plural one has a `count` among them."""

    english: str
    arguments: Mapping[str, object]
    english_plural: str | None = None
    context: str | None = None

    def word(self, language: Language) -> str:
        arguments = {name: _argument(value, language) for name, value in self.arguments.items()}
        try:
            return self._text(language).format_map(arguments)
        except (LookupError, ValueError, TypeError, AttributeError):
            # The translation's placeholders are wrong.
            return self._text(ENGLISH).format_map(arguments)

    def _text(self, language: Language) -> str:
        if self.english_plural is not None:
            count = self.arguments["count"]
            assert isinstance(count, int)
            return language.ngettext(self.english, self.english_plural, count)
        if self.context is not None:
            return language.pgettext(self.context, self.english)
        return language.gettext(self.english)


class Number(NamedTuple):
    """A number and its format, such as ",.1f"."""

    value: float
    spec: str

    def word(self, language: Language) -> str:
        return format(_argument(self.value, language), self.spec)


class _LocalNumber(NamedTuple):
    """A number that is formatted with a language's own signs for thousands and decimals."""

    value: float
    language: Language

    def __format__(self, spec: str) -> str:
        text = format(self.value, spec)
        signs = _NUMBER_SIGNS.fullmatch(_SAMPLE_NUMBER.source.word(self.language))
        return text.translate({ord(","): signs[1], ord("."): signs[2]}) if signs else text


class Joined(NamedTuple):
    separator: str
    parts: tuple[str, ...]

    def word(self, language: Language) -> str:
        return word(self.separator, language).join(word(part, language) for part in self.parts)


class Transformed(NamedTuple):
    texts: tuple[str, ...]
    function: Callable[..., str]

    def word(self, language: Language) -> str:
        return self.function(*(word(text, language) for text in self.texts))


class Source(Protocol):
    """What a message is made from: one of the values above, or one from `bot.text.markup`."""

    def word(self, language: Language) -> str: ...


class Message(str):
    """Text that reads as English, and keeps its `source` so that `word` can put it in another language.

    It is a string because released functions return strings. Any string operation gives plain English
    back, so combine messages only with `msg`, `join` and `transform`.
    """

    source: Source
    # What `word` returns for English, which is the string itself unless it `reads` otherwise.
    english: str

    def __new__(cls, source: Source, reads: str | None = None) -> Self:
        english = source.word(ENGLISH)
        message = super().__new__(cls, reads or english)
        message.source, message.english = source, english
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.source, str(self)


def msg(english: str, /, **arguments: object) -> Message:
    """Mark a sentence or a label for translation. Its arguments can be messages themselves."""
    return Message(Template(english, arguments))


def plural(singular: str, several: str, count: int, /, **arguments: object) -> Message:
    """Mark a sentence whose form depends on a number, which it can show as `{count}`."""
    return Message(Template(singular, {"count": count, **arguments}, several))


def term(context: str, english: str, /, **arguments: object) -> Message:
    """Mark a word that has several meanings. `context` tells the translator which one is meant."""
    return Message(Template(english, arguments, context=context))


def number(value: float, spec: str = ",") -> Message:
    """Show a number that stands outside any sentence, with its reader's signs for thousands and decimals."""
    return Message(Number(value, spec))


def join(separator: str, parts: Iterable[str | None]) -> Message:
    """Put sentences or the items of a list in a row, leaving out the empty ones."""
    return Message(Joined(separator, tuple(part for part in parts if part)))


def verbatim(text: str) -> Message:
    """Wrap text that is the same in every language, such as a move or a member's name."""
    return join("", [text])


def transform(text: str, function: Callable[[str], str]) -> Message:
    """Apply a function, such as one that escapes or shortens, each time that the text is worded."""
    return Message(Transformed((text,), function))


def combine(texts: Iterable[str], function: Callable[..., str]) -> Message:
    """Like `transform`, for a function that takes several texts, all in the reader's language."""
    return Message(Transformed(tuple(texts), function))


def first_to_fit(texts: Iterable[str], most: int) -> Message:
    """Show the first text that is short enough in the reader's language, or else the last."""
    return combine(texts, partial(_first_to_fit, most=most))


def _first_to_fit(*texts: str, most: int) -> str:
    return next((text for text in texts if len(text) <= most), texts[-1])


def word(text: str, language: Language) -> str:
    """Return a message in this language, with Discord's markup. Any other string is returned as it is."""
    if not isinstance(text, Message):
        return str(text)
    return text.english if language is ENGLISH else text.source.word(language)


def _argument(value: object, language: Language) -> object:
    if isinstance(value, Message):
        return word(value, language)
    if isinstance(value, int | float) and language is not ENGLISH:
        return _LocalNumber(value, language)
    return value


# Translators: Write this number as your language does. All numbers then get its two signs.
_SAMPLE_NUMBER = term("number format", "12,345.6")
_NUMBER_SIGNS = re.compile(r"12(\D?)345(\D)6")
