"""A Discord message as plain data, so that it can be sent by any route, in any language, more than once."""

import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.text import Language, Message, join, transform, verbatim, word
from cogs.framework.components import Row, view_of

MAX_TEXT = 2000
MAX_ALT_TEXT = 1024


class Upload(NamedTuple):
    name: str
    data: bytes
    alt_text: str = ""


@dataclass(frozen=True)
class Post:
    """Only the members in `ping`, and `ping_role`, are notified, whoever else the text mentions."""

    text: Message
    rows: Sequence[Row] = ()
    uploads: Sequence[Upload] = ()
    ping: Collection[int] = ()
    ping_role: int | None = None

    def to_send(self, language: Language, has_live_board: bool = False) -> dict[str, Any]:
        """Return the keyword arguments for any of discord.py's ways to send."""
        arguments = self._arguments(language, has_live_board)
        return arguments | {"files": self._files(language), "suppress_embeds": True}

    def to_edit(self, language: Language, has_live_board: bool = False) -> dict[str, Any]:
        """Return the keyword arguments that replace the whole of a message."""
        return self._arguments(language, has_live_board) | {"attachments": self._files(language)}

    def without_uploads(self) -> "Post":
        """Put each picture's alt text in its place, for where the bot may not attach files."""
        alt_texts = [upload.alt_text for upload in self.uploads]
        return replace(self, text=join("\n", [self.text, *alt_texts]), uploads=())

    def in_parts(self, language: Language) -> list["Post"]:
        """Split a text that is too long in this language between its lines. The last part has all else."""
        parts = [""]
        for line in word(self.text, language).splitlines(keepends=True):
            if parts[-1] and len(parts[-1]) + len(line) > MAX_TEXT:
                parts.append("")
            parts[-1] += line
        *first, last = (verbatim(part.strip()) for part in parts)
        return [*map(Post, first), replace(self, text=last)]

    def _arguments(self, language: Language, has_live_board: bool) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.ping]
        roles = [discord.Object(self.ping_role)] if self.ping_role else []
        return {
            "content": shorten(word(self.text, language), MAX_TEXT),
            "view": view_of(self.rows, language, has_live_board),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=roles or False, replied_user=False, users=users or False
            ),
        }

    def _files(self, language: Language) -> list[discord.File]:
        return [
            discord.File(
                io.BytesIO(data), name, description=shorten(word(alt_text, language), MAX_ALT_TEXT) or None
            )
            for name, data, alt_text in self.uploads
        ]


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def shortened(text: str, most: int) -> Message:
    """Like `shorten`, for a message: it is cut after it has been worded."""
    return transform(text, partial(shorten, most=most))


def link(label: str, address: str) -> Message:
    return join("", ["[", label, f"]({address})"])
