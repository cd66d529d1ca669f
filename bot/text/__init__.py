"""What members read, as data that is put into their language when it is sent.

Mark each whole sentence with `msg` or `plural`, and name its arguments:

    msg("There is no {piece} on {square}.", piece=kind.piece, square="b4")
    plural("{count:,} move", "{count:,} moves", len(game.moves))

The first arguments must be string literals, so that gettext's tools can find them. A front end shows a
message with `word` in Discord, and with `plain` anywhere else.
"""

from bot.text.markup import bold, bullet, facts, lines, members_in, plain, sentences, small
from bot.text.message import (
    ENGLISH,
    Language,
    Message,
    combine,
    first_to_fit,
    join,
    msg,
    number,
    plural,
    term,
    transform,
    verbatim,
    word,
)
from bot.text.stored import dump, load

__all__ = [
    "ENGLISH",
    "Language",
    "Message",
    "bold",
    "bullet",
    "combine",
    "dump",
    "facts",
    "first_to_fit",
    "join",
    "lines",
    "load",
    "members_in",
    "msg",
    "number",
    "plain",
    "plural",
    "sentences",
    "small",
    "term",
    "transform",
    "verbatim",
    "word",
]
