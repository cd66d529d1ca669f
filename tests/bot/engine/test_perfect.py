from itertools import islice

import pytest

from bot.engine import choose_move, judge
from bot.engine.games import julgonu
from bot.rules import Game, Side, new_game
from tests.bot.engine.helpers import (
    can_force_win,
    decided_games,
    near_move_limit,
    near_quiet_limit,
    seen_twice,
    table_positions,
)
from tests.bot.engine.test_tables import TABLES

NODES = 20_000


def julgonu_wins(length):
    return decided_games("julgonu", julgonu.TABLE, wins=True, lengths=range(length, length + 1))


@pytest.mark.parametrize("key", TABLES)
def test_both_sides_play_a_won_game_out_in_exactly_the_tables_length(key):
    for game in islice(decided_games(key, TABLES[key], wins=True, lengths=range(9, 40)), 8):
        winner, length = game.side, TABLES[key][game.position].moves
        assert judge(game, nodes=NODES)[2:] == (True, winner, length)
        while not game.outcome:
            game = game.play(choose_move(game, nodes=NODES))
        assert (game.outcome.winner, len(game.moves)) == (winner, length)


def test_the_starts_of_the_solved_games_are_judged_exactly():
    assert judge(new_game("julgonu"), nodes=NODES)[1:] == (0, True, None, None)
    assert judge(new_game("foxhounds"), nodes=NODES)[1:] == (-1, True, Side.BLACK, 45)


def test_in_a_drawn_position_it_holds_the_draw_and_sets_the_most_traps():
    def is_drawn(position):
        return not position.outcome() and julgonu.TABLE[position] is None

    def traps(position):
        replies = map(position.after, position.moves())
        return sum(not reply.outcome() and not is_drawn(reply) for reply in replies)

    for position in islice(filter(is_drawn, table_positions("julgonu", julgonu.TABLE)), 40):
        chosen = position.after(choose_move(Game.begin(new_game("julgonu").form, position), nodes=NODES))
        assert is_drawn(chosen)
        assert traps(chosen) == max(map(traps, filter(is_drawn, map(position.after, position.moves()))))


def test_a_win_on_the_last_allowed_move_stands_and_a_later_one_is_a_draw():
    game = next(julgonu_wins(9))
    assert judge(near_move_limit(game, 9), nodes=NODES)[2:] == (True, game.side, 9)
    assert judge(near_move_limit(game, 8), nodes=NODES)[1:] == (0, True, None, None)


def test_near_the_limit_on_quiet_moves_a_win_is_called_only_if_it_can_be_forced():
    called = []
    for game in islice(julgonu_wins(5), 12):
        game = near_quiet_limit(game, 3)
        judgement = judge(game, nodes=NODES)
        called.append(judgement.moves_to_end == 5)
        assert judgement.exact
        assert called[-1] == can_force_win(game, game.side, 5)
    assert set(called) == {True, False}


def test_it_goes_round_a_third_repetition_or_admits_the_draw():
    lengths = set()
    for game in islice(julgonu_wins(3), 25):
        game = seen_twice(game, game.position.after(choose_move(game, nodes=NODES)))
        judgement = judge(game, nodes=2000)
        length = judgement.moves_to_end if judgement.winner is game.side else None
        lengths.add(length)
        assert (length == 3) == can_force_win(game, game.side, 3)
        if length == 5:
            assert can_force_win(game.play(judgement.best), game.side, 4)
    assert {3, 5, None} <= lengths


def test_a_win_that_there_is_no_time_to_check_is_only_an_estimate():
    game = near_quiet_limit(next(julgonu_wins(41)), 20)
    judgement = judge(game, nodes=5)
    assert (judgement.exact, judgement.winner) == (False, None)
    assert 0 < abs(judgement.advantage) < 0.7
