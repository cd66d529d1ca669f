"""Planned replies in Discord: the buttons, what each player is shown, and coming back to a variation."""

from bot.matches.plans.model import MOST_MOVES, MOST_PLANS
from bot.people.model import Actor
from tests.bot.matches.test_plans import wander
from tests.e2e.test_analysis_board import Board
from tests.support.club import labels, private
from tests.support.internals import as_the_bot


async def explore(table, member):
    return Board(member, await table.command(member, "explore"))


async def plan(table, member, *moves):
    board = await explore(table, member)
    await board.play(*moves)
    await board.tap("Plan this")
    return board


async def test_a_plan_is_made_in_private_and_played_once_after_a_restart(club):
    table = await club.start(clock="3d")
    await table.play("a1-a2")
    public = [each.content for each in club.public(table.home)]
    board = await explore(table, club.ann)
    assert "play your opponent's move and your reply here" in board.text
    assert "no reply to plan yet" in private(await board.tap("Plan this"))
    await board.play("d4-d3", "b1-b2")
    await board.tap("Plan this")
    assert "After d4-d3, you reply **b1-b2**." in board.text
    assert [each.content for each in club.public(table.home)] == public
    for other in (club.bob, club.cat):
        theirs = await explore(table, other)
        assert "Move 1 of 1" in theirs.text
        assert "My plans" not in labels(theirs.message)
    assert "Plan this" not in labels(theirs.message)

    await club.restart()
    mark = club.mark()
    await table.play("d4-d3")
    assert "**d4-d3**" in table.board.content
    assert "**b1-b2**" in table.board.content
    assert club.pings(mark) == [club.bob.id]
    await club.restart()
    mark = club.mark()
    await table.play("c4-c3")
    assert club.pings(mark) == [club.ann.id]
    assert club.moves(table) == ["a1-a2", "d4-d3", "b1-b2", "c4-c3"]


async def test_plans_are_listed_and_dropped(club):
    table = await club.start(clock="3d")
    await table.play("a1-a2")
    board = await plan(table, club.ann, "d4-d3", "b1-b2")
    await board.tap("Back", "Back")
    await board.play("c4-c3", "c1-c2")
    await board.tap("Plan this", "My plans")
    assert "Plan 1: After c4-c3, you reply **c1-c2**.\nPlan 2: After d4-d3" in board.text
    await board.tap("Drop plan 1")
    assert "c4-c3" not in board.text
    await board.tap("Back to the board")
    assert "Move 3 of 3" in board.text
    await table.play("c4-c3")
    assert table.mover is club.ann
    await board.tap("My plans")
    assert "no plans" in board.text


async def test_plans_that_meet_are_shown_whole_to_both_players_at_the_end(club):
    table = await club.start(clock="3d")
    services, game = club.env.bot.services, club.game(table)
    for move in ["a1-a2", "d4-d3", "b1-b2", "c4-c3", "a2-a1", "d3-d4", "b2-b1", "c3-c4"] * 2:
        game = game.play(move)
    with as_the_bot(club.env):
        for member in table.players:
            await services.plans.add(Actor(member.id, "", club.server.id), table.number, game)
    mark = club.mark()
    await table.play("a1-a2")
    assert f"Moves 1 to 16 were played: **{', '.join(map(str, game.moves))}**" in table.board.content
    assert club.pings(mark) == [club.bob.id]


async def test_the_most_and_longest_plans_fit_beside_the_fullest_board(club):
    table = await club.start("loa", clock="3d")
    game = club.game(table)
    with as_the_bot(club.env):
        for move in game.legal_moves()[:MOST_PLANS]:
            line = wander(game.play(move), MOST_MOVES, 1)
            await club.env.bot.services.plans.add(Actor(club.bob.id, "", club.server.id), table.number, line)
    board = await explore(table, club.bob)
    await board.play("b1-b3", "a2-c2")
    assert {"Plan this", "My plans", "Share", "Export"} <= set(labels(board.message))
    await board.tap("My plans", "More plans")
    assert f"Drop plan {MOST_PLANS}" in labels(board.message)


async def test_a_quick_match_has_no_plans_but_keeps_a_variation_after_it_has_gone_on(club):
    table = await club.start(clock="10m")
    await table.play("a1-a2")
    await (await explore(table, club.ann)).play("d4-d3", "b1-b2")
    board = await explore(table, club.ann)
    assert "**b1-b2** · your variation" in board.text
    assert "Plan this" not in labels(board.message)
    await table.play("c4-c3", "d1-d2")
    board = Board(club.ann, await club.ann.click(table.board, label="Explore"))
    assert "**b1-b2** · your variation" in board.text
    assert "not where the match stands" in board.text
    await board.tap("Explore the latest position")
    assert "Move 3 of 3: White, **d1-d2**" in board.text
