"""Moving by the buttons under the board."""

import pytest

from tests.support import internals
from tests.support.club import DAY, answer, id_of, labels, private
from tests.support.games import ALQUERQUE_TWO_ROUTES


async def test_choosing_shows_the_piece_and_its_targets_and_can_go_back(club):
    table = await club.start("loa")
    picked = await club.ann.click(table.board, label="c1")
    assert "checker on **c1**" in private(picked)
    picker = answer(picked)
    assert labels(picker) == ["a3 ×", "c3", "e3", "Back"]
    assert "`×` marks a capture" in picker.content
    assert "It can go to a3, c3, e3" in picker.attachments[0].description
    assert await picker.attachments[0].read() != await table.board.attachments[0].read()
    await club.ann.click(picker, label="Back")
    await club.ann.click(picker, label="b1")
    assert club.moves(table) == []
    await club.ann.click(picker, label="b3")
    assert club.moves(table) == ["b1-b3"]
    assert (labels(picker), picker.attachments) == ([], [])


@pytest.mark.parametrize("route", ["d4xd2xb2xd4", "d4xb2xd2xd4"])
async def test_two_routes_with_the_same_ends_are_told_apart(club, route):
    table = await club.start("alquerque")
    await table.play(*ALQUERQUE_TWO_ROUTES.split())
    assert "several moves" in private(await club.bob.slash(table.home, "alquerque move", move="d4 d4"))
    await club.bob.click(table.board, label=route)
    assert club.moves(table)[-1] == route


async def test_a_chain_is_chosen_where_it_branches_and_a_restart_leaves_no_half_move(club, monkeypatch):
    monkeypatch.setattr("bot.rules.choosing.FEW", 1)
    table = await club.start("alquerque")
    await table.play(*ALQUERQUE_TWO_ROUTES.split())
    picker = answer(await club.bob.click(table.board, label="d4"))
    assert labels(picker) == ["b2 → d2 → d4 ×", "d2 …", "Back"]
    await club.bob.click(picker, label="d2 …")
    await club.restart()
    assert club.moves(table) == ALQUERQUE_TWO_ROUTES.split()
    await club.bob.click(picker, label="b2 → d4 ×")
    assert club.moves(table)[-1] == "d4xd2xb2xd4"


async def test_controls_work_after_weeks_and_a_restart(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    await club.env.advance_time(21 * DAY)
    await club.restart()
    await club.ann.click(table.board, label="b1-b2")
    assert club.moves(table)[-1] == "b1-b2"


async def test_wrong_taps_get_a_private_explanation(club):
    table = await club.start()
    old, move = internals.snapshot(club.env, table.board), id_of(table.board, "b1-b2")

    async def tap_old_board(member):
        return private(
            *await internals.deliver(club.env, internals.prepare_click(club.env, member, old, move))
        )

    assert "aren't playing" in await tap_old_board(club.cat)
    assert "isn't your turn" in await tap_old_board(club.bob)
    await table.play("a1-a2", "a4-a3")
    assert "out of date" in await tap_old_board(club.ann)
    await table.resign(club.bob)
    assert "is over" in await tap_old_board(club.ann)
    assert club.moves(table) == ["a1-a2", "a4-a3"]


@pytest.mark.parametrize("second", ["a1", "c1"])
async def test_of_two_taps_at_once_one_moves_even_if_the_player_stays_on_turn(club, second):
    table = await club.start("foxhounds")
    seen = internals.snapshot(club.env, table.board)
    taps = [
        internals.prepare_click(club.env, club.ann, seen, id_of(table.board, each)) for each in ("a1", second)
    ]
    results = await internals.deliver(club.env, *taps)
    assert sorted(result.response.ephemeral for result in results) == [False, True]
    assert len(club.moves(table)) == 1
    assert len(table.boards) == 2


async def test_an_interaction_that_is_delivered_again_acts_once_even_after_a_restart(club):
    table = await club.against_computer()
    await table.resign(club.ann)
    seen = internals.snapshot(club.env, table.board)
    tap = internals.prepare_click(club.env, club.ann, seen, id_of(table.board, "Rematch"))
    await internals.deliver(club.env, tap, tap)
    await club.restart()
    await internals.deliver(club.env, tap)
    assert len(club.stored.matches()) == 2
