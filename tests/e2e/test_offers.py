"""Draws, takebacks, aborting and resigning."""

import pytest

from tests.support.club import MINUTE, choose, id_of, labels, private

THERE_AND_BACK = ["a1-a2", "d4-d3", "a2-a1", "d3-d4"]


async def test_resigning_asks_first(club):
    table = await club.start()
    await table.let_everyone_move()
    assert "aren't playing" in private(await club.cat.click(table.board, label="Resign"))
    asked = await club.bob.click(table.board, label="Resign")
    assert "Resign match #1, Jul-Gonu against Ann?" in private(asked)
    await club.bob.click(asked.response, label="Cancel")
    assert club.result(table) is None
    await table.resign(club.bob)
    assert club.result(table) == "white"
    assert "White wins: Black resigned" in table.board.attachments[0].description


async def test_a_tap_on_other_peoples_board_leads_to_ones_own_match(club):
    theirs = await club.start()
    await club.start("loa", club.cat, club.dan)
    for label in ("a1-a2", "Draw"):
        led = await club.cat.click(theirs.board, label=label)
        assert "aren't playing in match #1. It is your move in match #2" in private(led)
    assert "Lines of Action" in private(await club.cat.click(led.response, label="Show my board"))
    assert "Yours is match #2" in private(await club.dan.click(theirs.board, label="a1-a2"))


async def test_with_two_matches_resigning_asks_which_and_then_to_confirm(club):
    first, second = await club.start(), await club.start("loa")
    await second.let_everyone_move()
    which = await club.ann.slash(club.channel, "match resign")
    await club.ann.click((await choose(club.ann, which.response, "#2 ")).response, label="Confirm")
    assert (club.result(first), club.result(second)) == (None, "black")


@pytest.mark.parametrize("seat", range(4))
async def test_whichever_of_four_seats_resigns_its_team_loses(club, seat):
    table = await club.start("loa", variant="four-player")
    await table.resign(table.players[seat])
    assert club.result(table) == ("black", "white")[seat % 2]


async def test_abort_is_possible_only_until_every_seat_has_moved(club):
    early, late = await club.start(), await club.start()
    await early.play("a1-a2")
    asked = await club.bob.click(early.board, label="Abort")
    await club.bob.click(asked.response, label="Confirm")
    assert club.result(early) == "void"
    await late.play("a1-a2", "a4-a3")
    assert "Abort" not in labels(late.board)
    await club.bob.click((await late.command(club.ann, "takeback")).response, label="Accept")
    assert club.moves(late) == []
    assert "too late" in private(await late.command(club.ann, "abort"))


async def test_a_draw_offer_survives_the_offerers_move(club):
    table = await club.start()
    await table.play("b1-b2", "d4-d3")
    offer = (await club.ann.click(table.board, label="Draw")).response
    await table.play("a1-a2")
    await club.restart()
    assert "agreed to this draw already" in private(await club.ann.click(offer, label="Accept"))
    assert "aren't playing" in private(await club.cat.click(offer, label="Accept"))
    await club.bob.click(offer, label="Accept")
    assert club.result(table) == "draw"
    assert "Bob **accepted**" in offer.content


async def test_a_draw_offer_lapses_with_the_opponents_move(club):
    table = await club.start()
    offer = (await table.command(club.ann, "draw")).response
    accept = id_of(offer, "Accept")
    await table.play("a1-a2", "a4-a3")
    await table.command(club.ann, "draw")
    assert (offer.content, labels(offer)) == ("The draw offer in match #1 is no longer open.", [])
    assert "lapsed" in private(await club.press(club.bob, accept))
    assert club.result(table) is None


async def test_offering_a_draw_back_accepts_it(club):
    table = await club.start()
    await table.let_everyone_move()
    await table.command(club.ann, "draw")
    await table.command(club.bob, "draw")
    assert club.result(table) == "draw"


async def test_a_draw_among_four_needs_every_seat(club):
    table = await club.start("loa", variant="four-player")
    await table.let_everyone_move()
    offer = (await table.command(club.ann, "draw")).response
    for member in (club.bob, club.cat, club.dan):
        assert club.result(table) is None
        assert member.mention in offer.content
        await member.click(offer, label="Accept")
    assert club.result(table) == "draw"


async def test_offers_cannot_be_repeated_to_pester(club):
    table = await club.start("loa")
    for _ in range(3):
        offer = (await table.command(club.ann, "draw")).response
        assert "still waiting" in private(await table.command(club.ann, "draw"))
        await club.bob.click(offer, label="Decline")
        assert "Bob **declined**" in offer.content
        assert "only recently" in private(await table.command(club.ann, "draw"))
        await table.play(str(club.game(table).legal_moves()[0]))
    assert "only recently" in private(await table.command(club.ann, "draw"))


async def test_an_offer_does_not_stall_the_clock(club):
    table = await club.start(rated=True, clock="10m")
    await table.play("a1-a2", "a4-a3")
    await club.env.advance_time(9 * MINUTE)
    await table.command(table.mover, "draw")
    await club.env.advance_time(MINUTE + 1)
    assert club.result(table) == "black"


@pytest.mark.parametrize(("asker", "undone", "kept"), [(0, "b1-b2, b4-b3", 2), (1, "b4-b3", 3)])
async def test_a_takeback_undoes_the_askers_last_turn_and_any_reply(club, asker, undone, kept):
    table = await club.start()
    await table.play("a1-a2", "d4-d3", "b1-b2", "b4-b3")
    request = (await table.players[asker].click(table.board, label="Undo")).response
    assert f"**{undone}**" in request.content
    await table.players[1 - asker].click(request, label="Accept")
    assert len(club.moves(table)) == kept
    assert f"Taken back: **{undone}**" in table.board.content
    assert table.mover is table.players[asker]


async def test_a_takeback_restores_the_repetition_count(club):
    table = await club.start()
    await table.play(*THERE_AND_BACK)
    await club.ann.click((await table.command(club.bob, "takeback")).response, label="Accept")
    await table.play("d3-d4")
    assert club.result(table) is None
    await table.play(*THERE_AND_BACK)
    assert club.result(table) == "draw"


async def test_a_takeback_undoes_both_moves_of_a_turn(club):
    table = await club.start("foxhounds")
    await table.play("@e1 e1-d2")
    await club.bob.click((await table.command(club.ann, "takeback")).response, label="Accept")
    assert club.moves(table) == []


async def test_a_takeback_request_lapses_with_any_move(club):
    table = await club.start()
    await table.play("a1-a2")
    assert "no move to take back" in private(await table.command(club.bob, "takeback"))
    request = (await table.command(club.ann, "takeback")).response
    accept = id_of(request, "Accept")
    await table.play("a4-a3")
    assert (request.content, labels(request)) == ("The takeback request in match #1 is no longer open.", [])
    assert "lapsed" in private(await club.press(club.bob, accept))


async def test_a_rated_match_has_no_takebacks(club):
    table = await club.start(rated=True)
    await table.play("a1-a2")
    assert "Undo" not in labels(table.board)
    assert "no takebacks" in private(await table.command(table.players[0], "takeback"))


async def test_an_early_resignation_is_called_an_abort_and_never_becomes_a_loss(club):
    table = await club.start()
    asked = await table.command(club.ann, "resign")
    assert "it is aborted, with no result" in private(asked)
    await table.play("a1-a2", "a4-a3")
    assert "too late" in private(await club.ann.click(asked.response, label="Confirm"))
    assert "It is a loss for you" in private(await table.command(club.ann, "resign"))
    await club.start()
    assert "You aborted match #2" in (await club.press(club.ann, "resign:2:1")).response.content


@pytest.mark.parametrize("kind", ["draw", "takeback"])
async def test_a_declined_offer_pings_the_asker_once_and_a_withdrawn_one_nobody(club, kind):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    withdrawn = (await table.command(club.bob, kind)).response
    mark = club.mark()
    await club.bob.click(withdrawn, label="Decline")
    assert club.pings(mark) == []
    offer = (await table.command(club.ann, kind)).response
    decline, mark = id_of(offer, "Decline"), club.mark()
    await club.bob.click(offer, label="Decline")
    assert f"Bob declined your {kind}" in club.public(table.home)[-1].content
    await club.press(club.bob, decline, table.home)
    assert club.pings(mark) == [club.ann.id]
