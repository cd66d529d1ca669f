"""No legal move is out of reach, by taps or by autocomplete, whatever Discord's limit of 25."""

from functools import partial

import pytest

from bot.rules import all_forms, new_game
from bot.text import ENGLISH
from cogs.framework.components import view_of
from cogs.play.moves import suggest_moves
from cogs.shared import move_controls
from cogs.shared.controls import PICK
from tests.support import limits
from tests.support.diagrams import CROWDED_LOA, form_id, random_game

pick = partial(PICK.id, 10**9, 10**4)
EXTREMES = {
    "84 moves": new_game("loa", position=CROWDED_LOA),
    "3,692 chains": new_game("alquerque", position="1b1b1/bbbbb/1bwb1/1bbb1/5 w"),
    "a placement": new_game("loa", "parachute").play("a3-c3"),
}


def offered(rows):
    """The choice behind each control but Back, after a check that they fit a message."""
    components = view_of(rows, ENGLISH).to_components()
    limits.check_components(components)
    controls = [
        control for row in components for control in row["components"] if control.get("label") != "Back"
    ]
    ids = [
        each.get("value") or each["custom_id"]
        for control in controls
        for each in control.get("options", [control])
    ]
    return [control_id.rsplit(":", 1)[1] for control_id in ids]


def reached_by_taps(game):
    by_choice = {move_controls.encode_move(move): move for move in game.legal_moves()}
    first = move_controls.first_choice(game, pick)
    assert len(first) <= 4, "the fifth row is for Resign and its neighbours"
    pending, reached = offered(first), []
    while pending:
        choice = pending.pop()
        if choice in by_choice:
            reached.append(by_choice[choice])
        else:
            pending += offered(move_controls.next_choice(game, move_controls.decode(choice), pick))
    return sorted(reached)


@pytest.mark.parametrize("game", EXTREMES.values(), ids=EXTREMES)
def test_taps_reach_every_move_of_the_most_crowded_positions_once(game):
    assert reached_by_taps(game) == sorted(game.legal_moves())


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
def test_taps_reach_every_move_of_a_random_game_once(form):
    for game in random_game(form, 1, 40).replay():
        assert reached_by_taps(game) == sorted(game.legal_moves())


@pytest.mark.parametrize("name", ["84 moves", "a placement"])
def test_typing_a_square_brings_up_every_move_from_it(name):
    game = EXTREMES[name]
    for move in game.legal_moves():
        found = suggest_moves({1: game}, str(move).lstrip("@")[:2].upper())
        (choice,) = (choice for choice in found if choice.value == str(move))
        assert len(found) <= 25
        assert game.play(choice.name).moves[-1] == move


def test_the_crowded_position_has_84_moves():
    assert len(EXTREMES["84 moves"].legal_moves()) == 84
