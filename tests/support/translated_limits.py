"""Holding each message that a test sends to Discord's limits in every other language too."""

from bot.text import word
from cogs.framework.components import Button, LinkButton, LiveButton
from cogs.framework.post import MAX_ALT_TEXT, MAX_TEXT, Post
from tests.support.languages import TRANSLATED, read_language

_LONGEST_ON_A_PHONE = 38


def watch_posts(monkeypatch):
    """Return a list that gains every translation that would be cut short, of whatever is sent from now on."""
    found, arguments = [], Post._arguments

    def checked_arguments(post, *how):
        found.extend(too_long(post))
        return arguments(post, *how)

    monkeypatch.setattr(Post, "_arguments", checked_arguments)
    return found


def too_long(post):
    for text, most in _texts(post):
        for code in TRANSLATED:
            worded = word(text, read_language(code))
            # A menu cuts long names in English too. Alt text is cut as it is worded.
            is_cut = most == MAX_ALT_TEXT and worded.endswith("…")
            if (len(worded) > most and len(text) <= most) or is_cut:
                yield f"{len(worded)} characters in {code}, where {most} fit: {worded}"


def _texts(post):
    yield post.text, MAX_TEXT
    for upload in post.uploads:
        yield upload.alt_text, MAX_ALT_TEXT
    for component in (component for row in post.rows for component in row):
        if isinstance(component, LiveButton):
            yield component.settled(True).label, _LONGEST_ON_A_PHONE
        elif isinstance(component, Button | LinkButton):
            yield component.label, _LONGEST_ON_A_PHONE
        else:
            yield component.placeholder, 150
            for option in getattr(component, "options", ()):
                yield from ((text, 100) for text in (option.label, option.note) if text)
