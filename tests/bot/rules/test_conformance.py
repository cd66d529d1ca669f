"""What every form must do. A new game is tested here by being in the catalogue."""

import pickle
import random
from functools import cache
from itertools import pairwise, product

import pytest

from bot.rules import Game, IllegalMoveError, SetupError, all_forms
from bot.rules.squares import board_squares, square_name
from tests.support.diagrams import form_id, random_game

pytestmark = pytest.mark.parametrize("form", all_forms(), ids=form_id)


@cache
def playouts(form):
    """Whole random games, at least two and 500 moves in all, each as the list of its states."""
    games = []
    while len(games) < 2 or sum(map(len, games)) < 500:
        games.append(list(random_game(form, seed=len(games)).replay()))
    return games


def states(form):
    return [game for playout in playouts(form) for game in playout]


def steps(form):
    return [pair for playout in playouts(form) for pair in pairwise(playout)]


def test_there_is_a_move_or_an_outcome_and_never_both(form):
    for game in states(form):
        assert bool(game.legal_moves()) != bool(game.outcome), game


def test_every_game_ends_with_a_reason_and_takes_no_more_moves(form):
    for *_, last in playouts(form):
        with pytest.raises(IllegalMoveError, match=f"The game is over: {last.outcome.reason}"):
            last.play(last.moves[-1])


def test_the_notation_of_each_legal_move_plays_that_move(form):
    for game in states(form)[::10]:
        moves = game.legal_moves()
        assert len(set(map(str, moves))) == len(moves)
        assert [game.play(str(move)).moves[len(game.moves) :] for move in moves] == [(m,) for m in moves]


def test_position_text_loses_nothing(form):
    for game in states(form):
        position = game.position
        if game.outcome and not (position.white and position.black):
            with pytest.raises(SetupError, match="at least one piece"):
                form.parse_position(str(position))
        else:
            assert form.parse_position(str(position)) == position


def test_pieces_come_and_go_only_as_the_move_says(form):
    for before, after in steps(form):
        old, new, move = before.position, after.position, after.moves[-1]
        assert not new.white & new.black
        assert not move.captured & ~old.enemy
        assert len(new.owners()) == len(old.owners()) - move.captured.bit_count() + move.is_placement
        assert set(new.owners()) <= set(board_squares(new.size))
        if len(move.path) > 1:
            assert old.owners()[move.path[0]] == new.owners()[move.path[-1]] == before.seat


def test_two_squares_that_fit_no_move_are_refused_with_a_reason(form):
    for game in random.Random(0).sample([game for game in states(form) if not game.outcome], 3):
        paths = [move.path for move in game.legal_moves() if len(move.path) > 1]
        fitting = {pair for path in paths for pair in (path[:2], (path[0], path[-1]))}
        for pair in set(product(game.position.owners(), board_squares(game.position.size))) - fitting:
            with pytest.raises(IllegalMoveError, match=r"\w+ \w+ \w+"):
                game.play("-".join(map(square_name, pair)))


def test_playing_leaves_the_earlier_game_as_it_was(form):
    start = Game.begin(form, form.parse_position())
    for move in start.legal_moves():
        start.play(move)
    start.legal_moves().clear()
    fresh = Game.begin(form, form.parse_position())
    assert (start, start.occurrences, start.legal_moves()) == (fresh, fresh.occurrences, fresh.legal_moves())


def test_rewinding_gives_the_game_as_it_was_played(form):
    game = random_game(form, seed=0, most_moves=12)
    assert game.rewind(5) == random_game(form, seed=0, most_moves=5)
    with pytest.raises(IndexError):
        game.rewind(13)


def test_a_game_survives_the_trip_to_another_process(form):
    game = random_game(form, seed=0, most_moves=12)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), copy.legal_moves()) == (game, hash(game), game.legal_moves())
