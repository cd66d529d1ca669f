import pytest

from bot.rules import new_game
from tests.support.diagrams import diagram, legal


def four_player(board, turn="w", rules="house"):
    return diagram("loa", board, turn, "four-player", rules)


def test_the_seats_take_turns_and_each_moves_only_its_own_edge():
    game = new_game("loa", "four-player")
    for name, edge, move in [
        ("White 1", "1", "b1-b3"),
        ("Black 1", "a", "a7-c7"),
        ("White 2", "8", "g8-g6"),
        ("Black 2", "h", "h2-f2"),
    ]:
        assert game.form.seat_name(game.seat) == name
        assert all(edge in text[:2] for text in legal(game))
        game = game.play(move)
    assert str(game.position) == "1WWWWW2/2b4B/b5WB/b6B/b6B/bw5B/b4B2/2wwwww1 w"


def test_a_partners_checker_is_counted_and_passed_over_but_not_captured():
    game = four_player("""
        . . . . . . b .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . B
        . . . . . . . .
        W . . . . . . .
        . . . . . . . .
        w W . . . . . .""")
    assert legal(game) == {"a1-c1", "a1-b2"}


@pytest.mark.parametrize(("mover", "victim"), ["wB", "Wb", "WB"])
def test_a_capturing_checker_keeps_its_own_seat(mover, victim):
    game = new_game("loa", "four-player", position=f"b6b/8/8/8/8/8/7w/{mover}1{victim}5 {mover}")
    assert str(game.play("a1xc1").position).startswith(f"b6b/8/8/8/8/8/7w/2{mover}5 ")


def test_a_seat_with_no_checker_passes_though_its_partner_can_move():
    game = new_game("loa", "four-player", position="b6B/8/8/8/8/8/8/w6w W")
    assert legal(game) == {"pass"}
    assert str(game.play("pass").position) == "b6B/8/8/8/8/8/8/w6w B"


def test_a_team_is_judged_by_all_its_checkers_together():
    game = four_player(
        """
        b . . . . . . B
        . . . . . . . .
        . . . . . . . .
        . . . w w . . .
        . . . . . . . .
        . . . . . W . .
        . . . . . . . .
        . . . . . . . .""",
        turn="W",
    )
    assert game.outcome is None
    assert game.play("f3-f4").outcome.winner == "white"


@pytest.mark.parametrize(("rules", "winner"), [("house", "black"), ("tournament", "white")])
def test_a_team_with_one_checker_is_judged_by_the_rule_set(rules, winner):
    game = new_game("loa", "four-player", rules, "W7/8/8/8/8/2w5/8/2B4b B")
    assert game.play("c1xc3").outcome.winner == winner
