"""The catalogues that are shipped."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.refusals import RefusedError
from bot.text import word
from bot.text.catalogues import LOCALES, Catalogue, compile_po
from bot.tournaments.times import read_start
from rendering.drawing.lettering import has_every_letter
from tests.support.languages import TRANSLATED, marked_messages, read_language
from tools.catalogues import template_of, update

DRAWN_IN_PICTURES = r"rendering/(?!.*(description|replay))|bot/text/dates"


@pytest.fixture(scope="module")
def marked():
    return marked_messages()


@pytest.fixture(scope="module", params=TRANSLATED)
def code(request):
    return request.param


@pytest.fixture(scope="module")
def entries(code):
    """The file's messages as Babel reads them, by context and English."""
    with (LOCALES / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    return {(each.context, listed(each.id)[0]): each for each in catalogue if each.id}


def listed(text):
    return (text,) if isinstance(text, str) else tuple(text)


def translation(language, context, english):
    return language.pgettext(context, english) if context else language.gettext(english)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_catalogue_is_complete_and_current(code, entries, marked):
    wanted = {(each.context, each.english, each.plural) for each in marked}
    done = {
        (each.context, english, each.id[1] if each.pluralizable else None)
        for (_, english), each in entries.items()
        if all(listed(each.string)) and not each.fuzzy
    }
    advice = f"Run `python -m tools.catalogues {code}`, and translate what it adds to {code}.po."
    assert [english for _, english, _ in wanted - done] == [], advice
    assert entries.keys() <= {key[:2] for key in wanted}, advice


def test_the_bot_uses_every_translation(code, entries):
    language = read_language(code)
    for (context, english), each in entries.items():
        if each.pluralizable:
            assert language.ngettext(*each.id, 5) == each.string[-1]
        else:
            assert translation(language, context, english) == each.string


def test_placeholders_and_commands_match_the_english(entries):
    wrong = []
    for entry in entries.values():
        english = listed(entry.id)[-1]
        # A plural form can spell its number out, or add one that the English leaves out.
        optional = {"count"} if entry.pluralizable else set()
        for text in filter(None, listed(entry.string)):
            same_commands = set(re.findall(r"`/[a-z{}]+", text)) == set(re.findall(r"`/[a-z{}]+", english))
            if (placeholders(text) ^ placeholders(english)) - optional or not same_commands:
                wrong.append((english, text))
    assert wrong == []


def test_no_two_messages_share_an_entry(marked):
    plurals = defaultdict(set)
    for each in marked:
        plurals[each.context, each.english].add(each.plural)
    assert [key for key, found in plurals.items() if len(found) > 1] == []


@pytest.mark.parametrize("code", ["es", "ko"])
def test_the_font_has_every_letter_for_the_pictures(code, marked):
    language = read_language(code)
    drawn = [each for each in marked if re.match(DRAWN_IN_PICTURES, each.path)]
    texts = [translation(language, each.context, each.english) for each in drawn]
    assert any(not text.isascii() for text in texts)
    assert [text for text in texts if not has_every_letter(text)] == []


def test_the_times_that_a_refusal_suggests_can_be_read(code):
    now = datetime(2030, 1, 1, tzinfo=UTC)
    with pytest.raises(RefusedError) as refusal:
        read_start("soon", now, UTC)
    examples = re.findall(
        r"`([^/`]+)`", word(refusal.value.args[0], read_language(code)).replace("`/settings`", "")
    )
    assert len(examples) >= 3
    assert all(read_start(example, now, UTC) > now for example in examples)


def test_updating_keeps_translations_and_drops_what_is_gone(tmp_path, marked):
    path, template = tmp_path / "fr.po", template_of(each for each in marked if "framework" in each.path)
    path.write_text('msgid "Confirm"\nmsgstr "Confirmer"\n\nmsgid "Confirm it"\nmsgstr "Disparu"\n')
    update(path, template)
    first = path.read_text(encoding="utf-8")
    assert Catalogue(compile_po(first)).gettext("Confirm") == "Confirmer"
    assert "Disparu" not in first
    assert not re.search(r"\.py:\d|Date", first)
    update(path, template)
    assert path.read_text(encoding="utf-8") == first


@pytest.mark.parametrize(
    "typed",
    [
        "viernes a las 19:00",
        "mañana a las 7 de la tarde",
        "4 de enero 19:00",
        "내일 오후 7시",
        "1월 4일 19시",
    ],
)
def test_a_start_is_read_in_spanish_and_korean(typed):
    thursday = datetime(2030, 1, 3, 12, tzinfo=UTC)
    assert read_start(typed, thursday, UTC) == datetime(2030, 1, 4, 19, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "hour", "minute"),
    [
        ("오후 7시 5분", 19, 5),
        ("오후 7시 05분", 19, 5),
        ("19시 5분", 19, 5),
        ("밤 9시 반", 21, 30),
        ("밤 9시 5분", 21, 5),
        ("낮 11시", 11, 0),
        ("낮 12시 반", 12, 30),
        ("낮 2시", 14, 0),
        ("낮 2시 30분", 14, 30),
        ("새벽 1시", 1, 0),
        ("새벽 12시 반", 0, 30),
    ],
)
def test_korean_times_of_day_are_read(typed, hour, minute):
    thursday = datetime(2030, 1, 3, 12, tzinfo=UTC)
    assert read_start(f"내일 {typed}", thursday, UTC) == datetime(2030, 1, 4, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize("typed", ["7시", "낮 9시", "새벽 13시", "오후 7시 60분"])
def test_a_korean_time_that_is_ambiguous_or_impossible_is_refused(typed):
    with pytest.raises(RefusedError, match="can't read that as a time"):
        read_start(f"내일 {typed}", datetime(2030, 1, 3, 12, tzinfo=UTC), UTC)
