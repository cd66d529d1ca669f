"""The real languages, and a pseudo-language that shows what was marked for translation and what was not."""

import re
from functools import cache

from bot.text import Language, catalogues
from tools import extraction

# Hundreds of tests start a bot, and each would read every catalogue again.
read_language = cache(catalogues.read_language)
marked_messages = cache(lambda: list(extraction.marked_messages()))
TRANSLATED = [code for code in catalogues.installed() if code != catalogues.ENGLISH_CODE]

_PLACEHOLDER_OR_LETTER = re.compile(r"(\{[^{}]*\})|[A-Za-z]")


class Pseudo(Language):
    """Replaces every letter of a marked message with ø, so any English that is left was not marked."""

    def gettext(self, message):
        return _PLACEHOLDER_OR_LETTER.sub(lambda found: found[1] or "ø", message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


PSEUDO = Pseudo()


def use_pseudo_language(monkeypatch):
    """Make every reader's language the pseudo-language."""

    async def load(languages, code):
        return PSEUDO

    monkeypatch.setattr("bot.servers.languages.Languages.load", load)
