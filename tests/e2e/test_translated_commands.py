"""The commands' descriptions and choices, as Discord is sent them."""

import re

import pytest

from bot.text.catalogues import LOCALES, Catalogue, code_for, compile_po
from tests.support.languages import PSEUDO, TRANSLATED, marked_messages, read_language

MOVE = "Make a move"


def syncs(club):
    return [each.json for each in club.env.http_requests if each.method == "PUT" and "/commands" in each.path]


def described(items):
    """Yield the English and the translations of each description and choice."""
    for item in items:
        key = "name" if "value" in item else "description"
        if item.get(key):
            yield item[key], item.get(f"{key}_localizations", {})
        yield from described([*item.get("options", []), *item.get("choices", [])])


async def restart_with(club, monkeypatch, read):
    monkeypatch.setattr("cogs.framework.translator.read_language", read)
    await club.restart()
    return list(described(syncs(club)[-1]))


async def test_every_description_and_choice_is_sent_in_every_language(club):
    sent = list(described(syncs(club)[-1]))
    # One that is too long for Discord is left out.
    assert [english for english, each in sent if set(map(code_for, each)) != set(TRANSLATED)] == []
    assert {"es-ES", "es-419", "ko"} <= dict(sent)[MOVE].keys()


async def test_every_description_and_choice_is_marked(club, monkeypatch):
    def read_marked(code):
        """Only what a catalogue holds gets the pseudo-language, as a plain string is looked up too."""
        language = Catalogue(compile_po(""))
        language.gettext = lambda text: PSEUDO.gettext(text) if (None, text) in marked else text
        language.pgettext, language.ngettext = PSEUDO.pgettext, PSEUDO.ngettext
        return language

    marked = {(each.context, each.english) for each in marked_messages()}
    sent = await restart_with(club, monkeypatch, read_marked)
    assert [each["ko"] for _, each in sent if re.search("[A-Za-z]{2}", each["ko"])] == []


@pytest.mark.parametrize(("translation", "expected"), [("Mueve ya", "Mueve ya"), ("x" * 101, None)])
async def test_only_a_changed_translation_is_synced_again(club, monkeypatch, translation, expected):
    await club.restart()
    assert len(syncs(club)) == 1
    shipped = (LOCALES / "es.po").read_text(encoding="utf-8")
    edited = re.sub(f'(msgid "{MOVE}"\n)msgstr ".*"', rf'\1msgstr "{translation}"', shipped)
    sent = await restart_with(
        club, monkeypatch, lambda code: Catalogue(compile_po(edited)) if code == "es" else read_language(code)
    )
    assert len(syncs(club)) == 2
    assert dict(sent)[MOVE].get("es-ES") == expected
