from dataclasses import replace
from random import Random

import pytest

from bot.engine import is_near_live, passes_near_live
from bot.rules import Game, all_forms, new_game
from tests.support.diagrams import form_id, quiet_game, random_game

LOA = quiet_game(new_game("loa").form, 20)


def set_up(game):
    """The same position, with no history."""
    return Game.begin(game.form, game.position)


def images(game):
    """The position text in each rotation and reflection, with the colours as they are and swapped."""
    board, turn = str(game.position).split()
    rows = ["".join("1" * int(cell) if cell.isdigit() else cell for cell in row) for row in board.split("/")]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        for image in (rows, rows[::-1]):
            text = f"{'/'.join(image)} {turn}"
            for length in range(8, 1, -1):
                text = text.replace("1" * length, str(length))
            yield text
            yield text.translate(str.maketrans("wb", "bw"))


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
def test_two_moves_either_way_are_near(form):
    game = random_game(form, 3, 12)
    for length in range(8, 13):
        assert is_near_live(set_up(game.rewind(length)), [game.rewind(10)])
        assert is_near_live(game.rewind(length), [set_up(game.rewind(10))])


def test_three_moves_either_way_are_not():
    near = [length for length in range(21) if is_near_live(LOA.rewind(length), [LOA.rewind(12)])]
    assert near == [10, 11, 12, 13, 14]


def test_another_choice_for_the_last_move_is_near():
    before = LOA.rewind(19)
    assert all(is_near_live(before.play(move), [LOA]) for move in before.legal_moves())


@pytest.mark.parametrize("key", ["julgonu", "alquerque", "loa"])
def test_every_mirror_image_is_near(key):
    game = random_game(new_game(key).form, 3, 12)
    texts = {text for length in (8, 10, 12) for text in images(game.rewind(length))}
    assert len(texts) > 32
    assert all(is_near_live(new_game(key, position=text), [game.rewind(10)]) for text in texts)


def test_fox_and_hounds_is_not_turned_upside_down():
    live = new_game("foxhounds", position="8/8/1b1b4/8/8/4w3/8/8 w")
    assert not is_near_live(new_game("foxhounds", position="8/8/3w4/8/8/4b1b1/8/8 w"), [live])


@pytest.mark.parametrize("variant", ["scrambled-eggs", "parachute"])
def test_another_variant_or_rule_set_with_the_same_board_is_near(variant):
    assert is_near_live(new_game("loa", variant, "tournament", str(LOA.position)), [LOA])


def test_a_team_game_is_near_the_same_board_for_two():
    live = quiet_game(new_game("loa", "four-player").form, 10)
    assert is_near_live(new_game("loa", position=str(live.position).lower()), [live])


def test_the_first_moves_are_near_too():
    for length in range(5):
        assert is_near_live(LOA.rewind(length), [LOA.rewind(length)])
        assert is_near_live(LOA.rewind(length + 1), [LOA.rewind(length)])


def test_a_game_passes_a_live_opening_only_through_its_very_position():
    other = next(
        game for move in LOA.rewind(2).legal_moves() if (game := LOA.rewind(2).play(move)) != LOA.rewind(3)
    )
    assert passes_near_live(LOA, [LOA.rewind(2)])
    assert not passes_near_live(LOA, [LOA.rewind(0)])
    assert not passes_near_live(LOA, [other])


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
def test_the_other_side_to_move_is_near_and_so_is_its_move(form):
    live = random_game(form, 3, 10)
    turned = Game.begin(form, replace(live.position, seat=live.seat ^ 1))
    assert is_near_live(turned, [live])
    assert all(is_near_live(turned.play(move), [live]) for move in turned.legal_moves())


@pytest.mark.parametrize(
    ("key", "live", "shifted"),
    [
        ("foxhounds", "8/2b1b1b1/1b6/4w3/8/8/8/8 b", "1b1b1b2/6b1/3w4/8/8/8/8/8 b"),
        ("foxhounds", "8/2b1b1b1/1b6/4w3/8/8/8/8 b", "8/8/8/2b1b1b1/1b6/4w3/8/8 b"),
        ("foxhounds", "8/2b1b1b1/1b6/4w3/8/8/8/8 b", "8/8/8/8/1b1b1b2/6b1/3w4/8 w"),
        ("alquerque", "5/5/bb3/5/www2 w", "2bb1/5/2www/5/5 w"),
        ("loa", "8/8/8/8/b1b1b3/8/8/w1w1w3 w", "8/2b1b1b1/8/8/2w1w1w1/8/8/8 w"),
    ],
)
def test_a_shifted_position_is_near_and_so_are_its_moves(key, live, shifted):
    live, shifted = new_game(key, position=live), new_game(key, position=shifted)
    assert is_near_live(shifted, [live])
    assert all(is_near_live(shifted.play(move), [live]) for move in shifted.legal_moves())


def test_a_whole_game_is_near_if_any_of_its_positions_is():
    others = [random_game(LOA.form, seed, Random(seed).randrange(8, 30)) for seed in range(1, 20)]
    others += [LOA.rewind(0), random_game(new_game("julgonu").form, 0, 10)]
    assert not passes_near_live(LOA, others)
    assert passes_near_live(LOA, [*others, LOA.rewind(9)])
    assert not is_near_live(LOA, [*others, LOA.rewind(9)])
