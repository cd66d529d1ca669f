from bot.rules import new_game
from bot.rules.solver import Verdict, mover_as_white, solve
from tests.bot.engine.race import race


def test_the_solver_finds_the_known_theory_of_a_subtraction_game():
    for distance in range(3, 20):
        start = race(2, 2 + distance).position
        rounds, spare = divmod(distance, 3)
        assert solve([start])[start] == Verdict(wins=spare > 0, moves=2 * rounds + (spare > 0))


def test_a_second_move_in_a_row_counts_for_the_same_side():
    # Six squares would be a loss, but for the extra move on b1.
    start = race(0, 6).position
    assert solve([start])[start] == Verdict(wins=True, moves=4)


def test_endless_play_is_a_draw_and_merging_colours_changes_no_verdict():
    start = new_game("julgonu", position="b2b/4/4/w2w w").position
    plain, merged = solve([start]), solve([start], mover_as_white)
    assert plain[start] is None
    assert {position.seat for position in merged} == {0}
    assert all(merged[mover_as_white(position)] == verdict for position, verdict in plain.items())
