"""Whatever the input, only the reader's own error comes out, and what is accepted is sound."""

from hypothesis import given
from hypothesis import strategies as st

from bot.rules import Game, MoveError, SetupError, all_forms
from bot.rules.gamefile import GameFileError, GameRecord, read_game, read_games, write_game
from tests.bot.rules.seeded import seeded
from tests.support.diagrams import random_game

GAMES = [random_game(form, seed=1, most_moves=length) for form in all_forms() for length in (0, 1, 14)]
MOVE_PARTS = [
    *["a1", "b1", "b2", "b3", "c3", "d2", "d4", "e1", "h8", "z9", "a0", "a11", "pass", "to", "1.", "2..."],
    *" -x@,()`*/9²½٣İß\n\x00\ud800\u200b",
]
FILE_PARTS = [
    *MOVE_PARTS,
    *'{}[]"“\\;#\r\ufeff',
    *["1-0", "0-1", " * ", "\\u", "\\ud800", '[Game "loa"]', '[Date "', '[Position "', '[Result "', '"]\n'],
]
games = st.sampled_from(GAMES)


def check_message(error, most_bytes):
    """A refusal says something, briefly, in text that can be sent."""
    assert 0 < len(str(error).encode()) < most_bytes


def fragments(parts):
    return st.lists(st.sampled_from(parts) | st.text(max_size=2), max_size=5).map("".join)


@st.composite
def edited(draw, text, parts):
    """`text` with a few short stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(text) + 1)))
        text = text[:start] + draw(fragments(parts)) + text[start + draw(st.integers(0, 4)) :]
    return text


@seeded(300)
@given(games, st.data())
def test_typed_moves(game, data):
    near_miss = edited(str(game.legal_moves()[0]), MOVE_PARTS)
    try:
        after = game.play(data.draw(near_miss | fragments(MOVE_PARTS) | st.text()))
    except MoveError as error:
        check_message(error, 300)
    else:
        assert after.moves[len(game.moves)] in game.legal_moves()


@seeded(300)
@given(games, st.data())
def test_position_text(game, data):
    try:
        position = game.form.parse_position(data.draw(edited(str(game.position), [*"wbWB0123456789/ @²"])))
    except SetupError as error:
        check_message(error, 300)
    else:
        assert game.form.parse_position(str(position)) == position
        begun = Game.begin(game.form, position)
        assert bool(begun.legal_moves()) != bool(begun.outcome)


def check_file(data, game=None):
    try:
        records = read_games(data, game)
    except GameFileError as error:
        check_message(error, 600)
    else:
        for record in records:
            assert len(" ".join(record.notes).encode()) < 1500
            assert read_game(write_game(record).encode()).game == record.game


@seeded(300)
@given(games, st.data(), st.sampled_from(["utf-8", "utf-16", "utf-16-be", "cp1252"]))
def test_damaged_game_files(game, data, encoding):
    text = data.draw(edited(write_game(GameRecord(game, ("Zoë",) * game.form.seats)), FILE_PARTS))
    check_file(text.encode(encoding, "replace"))


@seeded(300)
@given(st.binary() | st.lists(fragments(FILE_PARTS), max_size=4).map("\n".join), games)
def test_anything_as_a_game_file(data, game):
    check_file(data, game.form.kind.key)
