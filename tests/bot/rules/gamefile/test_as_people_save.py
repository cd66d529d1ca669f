"""A file as people really save it gives the same game as a clean one."""

import datetime
import re

import pytest

from bot.rules import all_forms, new_game
from bot.rules.gamefile import GameRecord, read_game, write_game
from tests.bot.rules.gamefile.marking import assert_marked
from tests.bot.rules.spellings import SPELLINGS
from tests.support.diagrams import form_id, play, random_game

GAME = play(new_game("loa", rules="tournament"), "b1-b3 h7-f7 c1xa3 h2-f2")
RECORD = GameRecord(GAME, ("Zoë O’Neil", "Björn"), datetime.date(2026, 3, 4), "1d", "1/2-1/2", "agreed")
CLEAN = write_game(RECORD)


def curly(text):
    return re.sub(r'"(.*?)"', r"“\1”", text)


HARMLESS = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian with no mark": CLEAN.encode("utf-16-be"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "dos end of file": CLEAN + "\x1a",
    "dos end of file in bytes": (CLEAN + "\x1a").encode(),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n\t\n"),
    "no blank line": CLEAN.replace("\n\n", "\n").rstrip(),
    "indented": CLEAN.replace("\n", "  \n    "),
    "one line": CLEAN.replace("\n", " "),
    "curly quotes": curly(CLEAN),
    "german quotes": curly(CLEAN).replace("“", "„").replace("”", "“"),
    "no quotes": CLEAN.replace('"', ""),
    "no move numbers": re.sub(r"(?m)^\d\. ", "", CLEAN),
    "every move numbered": CLEAN.replace(" h7", " 2. h7").replace("2. c1", "3. c1").replace(" h2", " 4. h2"),
    "black numbered too": CLEAN.replace(" h7", " 1... h7").replace(" h2", " 2… h2"),
    "bullets": re.sub(r"(?m)^(\d\.)", r"* \1", CLEAN),
    "bullets for numbers": re.sub(r"(?m)^\d\.", "*", CLEAN),
    "semicolons": CLEAN.replace(" h7", "; h7").replace(" h2", ";h2"),
    "half signs": CLEAN.replace("1/2-1/2", "½–½"),
    "titles for keys": CLEAN.replace('"loa"', '"Lines of Action"').replace("tournament", "Tournament"),
    "iso date": CLEAN.replace("2026.03.04", "2026-3-4"),
}

NOTED = {
    "title": ("Club night: b1-b3 again!\n=====\n" + CLEAN, "skipped text", "line 1"),
    "score as a title": ("1-0\n" + CLEAN, "skipped text", "line 1"),
    "signature": (CLEAN + "Sent from my phone\n", "skipped text", "line 14"),
    "comment": (CLEAN.replace(" h7", " {or d1-d3, 1-0} h7"), "skipped comments", "line 11"),
    "long comment": (CLEAN.replace(" h7", ' {see\n[Game "julgonu"]\n} h7'), "skipped comments", "line 11"),
    "comment before a tag": (CLEAN.replace("[Rules", "{as agreed} [Rules"), "skipped comments", "line 3"),
    "other line of play": (CLEAN.replace(" h7", " (1. d1-d3 (or not)) h7"), "skipped comments", "line 11"),
    "side line over lines": (
        CLEAN.replace(" h7", " (1. d1-d3\n\n2. a2-c2) h7"),
        "skipped comments",
        "lines 11",
    ),
    "deep side lines": (
        CLEAN.replace(" h7", " (d1-d3" * 900 + ")" * 900 + " h7"),
        "skipped comments",
        "line 11",
    ),
    "remark that names a move": (CLEAN.replace("f7\n", "f7; not a2-c2\n"), "skipped comments", "line 11"),
    "remark that opens with one": (
        CLEAN.replace("f7\n", "f7 ; a2-c2 is better\n"),
        "skipped comments",
        "line 11",
    ),
    "sad face": (CLEAN.replace("f7\n", "f7\nOh dear :(\n"), "skipped text", "line 12"),
    "line comment": (CLEAN.replace("f7\n", "f7 ; a quiet start\n"), "skipped comments", "line 11"),
    "unknown tag": ('[Site "Home"]\n' + CLEAN, "skipped tags", "Site"),
    "code page": (curly(CLEAN).replace("b1-b3", "b1–b3").encode("cp1252"), "not Unicode", "Check the names"),
}


@pytest.mark.parametrize("data", HARMLESS.values(), ids=HARMLESS)
def test_harmless_differences(data):
    record = read_game(data)
    assert (record, record.notes) == (RECORD, ())


@pytest.mark.parametrize(("data", "what", "where"), NOTED.values(), ids=NOTED)
def test_what_is_skipped_or_guessed_is_noted(data, what, where):
    record = read_game(data)
    (note,) = record.notes
    assert record == RECORD
    assert what in note
    assert where in note
    assert_marked(note)


@pytest.mark.parametrize(
    ("players", "code_page", "named"),
    [
        (("이순신", "강감찬"), "cp949", "Korean"),
        (("민준", "Ann"), "cp949", "Korean"),
        (("Ñandú", "Óscar"), "cp1252", "Western European"),
        (("José", "Müller"), "cp1252", "Western European"),
        # Two accents in a row are also a valid character in CP949.
        (("Núñez", "Ann"), "cp1252", "Western European"),
        (("Ibáñez", "Zúñiga"), "cp1252", "Western European"),
        (("Conceição", "Süß"), "cp1252", "Western European"),
        # These letters differ in CP1258.
        (("João", "Þórður"), "cp1252", "Western European"),
    ],
)
def test_names_survive_every_likely_encoding(players, code_page, named):
    text = write_game(GameRecord(GAME, players))
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"):
        record = read_game(text.encode(encoding))
        assert (record.players, record.notes) == (players, ())
    record = read_game(text.encode(code_page))
    assert record.players == players
    assert named in record.notes[0]


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_any_letter_case(change):
    record = read_game(change(CLEAN))
    assert (record.game, record.players, record.notes) == (GAME, tuple(map(change, RECORD.players)), ())


def test_a_position_in_a_file_that_is_all_capitals():
    game = new_game("julgonu", position="bbbb/4/4/wwww b").play("a4-a3")
    assert read_game(write_game(GameRecord(game)).upper()).game == game


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_move(spelling):
    assert read_game(CLEAN.replace("1. b1-b3", spelling)) == RECORD


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
@pytest.mark.parametrize("separator", [" ", ",", "\n"])
def test_a_bare_list_of_squares_is_split_into_moves_by_the_board(form, separator):
    game = random_game(form, seed=3, most_moves=40)
    text = separator.join(re.findall("[a-h][1-8]|pass", " ".join(map(str, game.moves))))
    assert read_game(text, form.kind.key, form.variant, form.rules).game == game


@pytest.mark.parametrize("chain", ["a1xc1xc3xc5", "a1 x c1 x c3 x c5", "a1xc1", "a1 c5"])
def test_a_chain_may_be_spaced_or_shortened(chain):
    start = new_game("alquerque", position="b3b/2b2/5/2b1b/wb3 w")
    record = read_game(f'[Position "{start.position}"]\n{chain} e2-e1', "alquerque")
    assert record.game == play(start, "a1xc1xc3xc5 e2-e1")


def test_passes_that_were_left_out_are_added_and_noted():
    record = read_game("a3-c3\nh7-f7 @d4", "loa", "parachute", "house")
    assert list(map(str, record.game.moves)) == ["a3-c3", "pass", "h7-f7", "@d4"]
    assert record.notes == ("I added a pass where one was left out, on line 2.",)


def test_a_placement_after_the_winning_move_is_dropped_and_noted():
    text = '[Position "b1b5/8/8/3ww3/8/5w2/8/8 w 3 3"]\nf3-f4 @b8'
    record = read_game(text, "loa", "parachute", "house")
    assert record.result == "1-0"
    assert record.notes == ("I dropped @b8 on line 2: the move before it ended the game.",)


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
@pytest.mark.parametrize("bold", ["**", ""])
def test_a_summary_copied_from_discord_is_read_with_its_title(form, bold):
    game = random_game(form, seed=5, most_moves=30)
    moves = ", ".join(f"{number}. {move}" for number, move in enumerate(game.moves, start=1))
    title = f"{bold}{form.title}, {form.rules} rules{bold} · match #7"
    assert read_game(f"{title}\nAnn (White) vs Bo (Black)\nMoves: {moves}").game == game


@pytest.mark.parametrize(
    "text",
    [
        "Ann played **a3-c3**, and placed a checker (**@d4**).\nBo played h7-f7, and chose to pass.",
        "Move 1 of 4: White, **a3-c3**\nMove 2 of 4: White, @d4\nMove 3 of 4: Black, h7-f7\npass",
    ],
)
def test_moves_copied_from_boards_and_replays(text):
    assert list(map(str, read_game(text, "loa").game.moves)) == ["a3-c3", "@d4", "h7-f7", "pass"]


def test_a_damaged_character_is_noted():
    record = read_game(CLEAN.encode("utf-8-sig").replace("ö".encode(), b"\xff"))
    assert (record.game, record.players[1]) == (GAME, "Bj\ufffdrn")
    assert "damaged" in record.notes[0]
