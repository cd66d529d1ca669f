"""Members, channels, times and emphasis in a message, and the plain text that shows them outside Discord.

Each is kept as a value until the message is shown. `word` writes it in Discord's markup, and `plain` in
words. In the sentences themselves, **bold** and `code` are the only markup.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, tzinfo
from types import MappingProxyType
from typing import NamedTuple

from bot.text.dates import calendar_date, day_and_time
from bot.text.message import ENGLISH, Language, Message, join, msg, transform, word

_IN_SENTENCES = re.compile(r"\*\*|`|^-# ", re.MULTILINE)
_LAST_ITEM_OF_LIST = re.compile(r"^- .*\n(?!- |\s)", re.MULTILINE)


class _Plain(Language):
    """A language whose sentences have no markup, together with what it takes to name members and times."""

    def __init__(self, language: Language, name_of: Callable[[int], str | None], zone: tzinfo) -> None:
        super().__init__()
        self.add_fallback(language)
        self.name_of = name_of
        self.zone = zone

    def gettext(self, message: str) -> str:
        return _IN_SENTENCES.sub("", super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _IN_SENTENCES.sub("", super().ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return _IN_SENTENCES.sub("", super().pgettext(context, message))


class _Member(NamedTuple):
    id: int

    def word(self, language: Language) -> str:
        if isinstance(language, _Plain):
            return language.name_of(self.id) or word(msg("that member"), language)
        return f"<@{self.id}>"


class _Moment(NamedTuple):
    at: datetime
    # Discord's letter for the format.
    style: str

    def word(self, language: Language) -> str:
        if isinstance(language, _Plain):
            local = self.at.astimezone(language.zone)
            return word(calendar_date(local) if self.style == "d" else day_and_time(local), language)
        return f"<t:{int(self.at.timestamp())}:{self.style}>"


class _Markup(NamedTuple):
    in_discord: str
    in_plain_text: str = ""

    def word(self, language: Language) -> str:
        return word(self.in_plain_text, language) if isinstance(language, _Plain) else self.in_discord


_BOLD, _SMALL = Message(_Markup("**")), Message(_Markup("-# "))


def plain(
    text: str,
    language: Language = ENGLISH,
    names: Mapping[int, str] = MappingProxyType({}),
    zone: tzinfo = UTC,
) -> str:
    """Word a message with no markup, with members by their `names` and times in `zone`."""
    return word(text, _Plain(language, names.get, zone))


def members_in(text: str) -> set[int]:
    """Return the ids of the members whom a message mentions."""
    found: set[int] = set()
    word(text, _Plain(ENGLISH, found.add, UTC))
    return found


def mention(user_id: int) -> Message:
    return Message(_Member(user_id))


def mentions(user_ids: Iterable[int]) -> Message:
    return join(", ", map(mention, user_ids))


def role_mention(role_id: int) -> Message:
    return Message(_Markup(f"<@&{role_id}>", msg("a role in Discord")))


def channel_links(channel_ids: Iterable[int]) -> Message:
    links = ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)
    return Message(_Markup(links, msg("a channel in Discord")))


def relative_time(moment: datetime) -> Message:
    """Show a time like "in 3 days". Plain text can't count down, so it has the day and time instead."""
    return Message(_Moment(moment, "R"))


def date_and_time(moment: datetime) -> Message:
    return Message(_Moment(moment, "f"))


def short_date(moment: datetime) -> Message:
    return Message(_Moment(moment, "d"))


def bold(text: str) -> Message:
    return join("", [_BOLD, text, _BOLD])


def small(text: str) -> Message:
    """Show a line in small print."""
    return join("", [_SMALL, text])


def bullet(text: str) -> Message:
    return join("", ["- ", text])


def lines(*parts: Message | None) -> Message:
    """Put the parts that are not empty on a line each."""
    return transform(join("\n", parts), _end_lists)


def sentences(*parts: Message | None) -> Message:
    """Put the parts that are not empty in one paragraph."""
    return join(" ", parts)


def facts(*parts: str | None) -> Message:
    """Put short facts in a row, with dots between them."""
    return join(" · ", parts)


def _end_lists(text: str) -> str:
    """Add the blank line without which markdown takes the next line for part of a list."""
    return _LAST_ITEM_OF_LIST.sub(r"\g<0>\n", text)
