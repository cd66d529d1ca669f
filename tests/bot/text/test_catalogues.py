"""Reading `.po` files, whatever state they are in."""

import pickle
from datetime import UTC, datetime

import pytest

from bot.rules import new_game
from bot.text import ENGLISH, catalogues, msg, number, plural, term, word
from bot.text.catalogues import code_for, installed, read_language
from bot.tournaments.times import read_start
from rendering import render_board

POLISH = r"""
#, fuzzy
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2);\n"

msgctxt "name of this language"
msgid "English"
msgstr "Polski"
msgctxt "number format"
msgid "12,345.6"
msgstr "12 345,6"

msgctxt "words typed in a move"
msgid "from to"
msgstr "z na"

msgctxt "phrases typed in a time"
msgid "tomorrow=tomorrow, in # hours=# hours, at="
msgstr "jutro=tomorrow, o #=#:00"

msgid "{count:,} move"
msgid_plural "{count:,} moves"
msgstr[0] "{count:,} ruch"
msgstr[1] "{count:,} ruchy"
msgstr[2] "{count:,} ruchów"

msgid "{count} win"
msgid_plural "{count} wins"
msgstr[0] "{count} wygrana"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Nie ma"

msgid ""
"Two\n"
"\"lines\""
msgstr "Dwie\n\"linie\" \\"

msgid "{seat} to move"
msgstr "{seat}の番"

#, fuzzy, python-brace-format
msgid "Guessed"
msgstr "Zgadnięte"

msgid "Empty"
msgstr ""

msgid "Misnamed {square}"
msgstr "Źle {pole}"

msgid "Unbalanced {square}"
msgstr "Źle {square"

msgid "Misformatted {square}"
msgstr "Źle {square:,}"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """Leave one file in the folder of catalogues, and change nothing else."""
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    installed.cache_clear()
    yield read_language("pl")
    installed.cache_clear()


def test_one_file_adds_a_language(polish):
    assert {code: each.name for code, each in installed().items()} == {"en": "English", "pl": "Polski"}
    assert [code_for(locale) for locale in ("pl", "pl-PL", "ko", None)] == ["pl", "pl", "en", "en"]
    assert str(new_game("julgonu").play("z a1 na a2").moves[0]) == "a1-a2"
    assert read_start("jutro o 19", datetime(2030, 1, 1, tzinfo=UTC), UTC) == datetime(
        2030, 1, 2, 19, tzinfo=UTC
    )


def test_plural_forms_and_numbers_follow_the_file(polish):
    worded = [word(plural("{count:,} move", "{count:,} moves", count), polish) for count in (1, 22, 1005)]
    assert worded == ["1 ruch", "22 ruchy", "1 005 ruchów"]
    assert word(number(1234.56, ",.1f"), polish) == "1 234,6"
    assert number(1234.56, ",.1f") == "1,234.6"


def test_escapes_and_continued_lines_are_read(polish):
    assert word(msg('Two\n"lines"'), polish) == 'Dwie\n"linie" \\'


@pytest.mark.parametrize(
    "message",
    [
        *map(msg, ["Absent", "Gone", "Guessed", "Empty"]),
        *(msg(f"{fault} {{square}}", square="a1") for fault in ("Misnamed", "Unbalanced", "Misformatted")),
        term("another context", "English"),
        plural("{count} win", "{count} wins", 5),
    ],
)
def test_what_is_missing_or_broken_stays_in_english(polish, message):
    assert word(message, polish) == message


def test_a_picture_stays_in_english_rather_than_lack_a_letter(polish):
    assert render_board(new_game("loa"), language=polish) == render_board(new_game("loa"))


def test_a_file_that_cannot_be_read_is_english(polish, tmp_path):
    (tmp_path / "de.po").write_bytes(b"\xff\xfe")
    assert read_language("de") is read_language("missing") is ENGLISH
    (tmp_path / "cs.po").write_text(POLISH.replace("n==1 ?", "n=== ?"), encoding="utf-8")
    assert read_language("cs") is ENGLISH


def test_a_file_as_windows_saves_it_reads_the_same(polish, tmp_path):
    (tmp_path / "cs.po").write_text(POLISH, encoding="utf-8-sig", newline="\r\n")
    assert word(plural("{count:,} move", "{count:,} moves", 5), read_language("cs")) == "5 ruchów"


def test_a_language_can_be_sent_to_a_worker(polish):
    assert pickle.loads(pickle.dumps(ENGLISH)) is ENGLISH
    assert word(term("name of this language", "English"), pickle.loads(pickle.dumps(polish))) == "Polski"
