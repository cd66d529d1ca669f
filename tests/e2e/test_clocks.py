"""Reminders, deadlines and downtime, in virtual time."""

import pytest

from tests.e2e.test_tournaments import Cup
from tests.support import internals
from tests.support.club import DAY, HOUR, MINUTE, Table, id_of, labels, private


async def under_way(club, **options):
    """A match in which both have moved."""
    table = await club.start(**options)
    await table.play("a1-a2", "a4-a3")
    return table


def notices(club, table, sign):
    return [message for message in club.public(table.home) if message.content.startswith(sign)]


async def test_the_clock_runs_from_acceptance_and_is_shown_in_the_readers_time(club):
    card = (await club.ann.slash(club.channel, "julgonu challenge", opponent=club.bob)).response
    await club.env.advance_time(2 * DAY)
    await club.bob.click(card, label="Accept")
    assert f"<t:{int(club.env.now().timestamp()) + 3 * DAY}:R>" in club.newest().board.content


async def test_one_reminder_comes_even_across_a_restart(club):
    table = await under_way(club, clock="1h")
    mark = club.mark()
    await club.env.advance_time(50 * MINUTE)
    await club.restart()
    await club.env.advance_time(9 * MINUTE)
    assert len(notices(club, table, "⏰")) == 1
    assert club.pings(mark) == [club.ann.id]


@pytest.mark.parametrize(("clock", "seconds"), [("2m", 2 * MINUTE), ("10m", 10 * MINUTE)])
async def test_a_short_clock_has_a_reminder_too(club, clock, seconds):
    table = await under_way(club, clock=clock)
    await club.env.advance_time(seconds - 35)
    assert (len(notices(club, table, "⏰")), notices(club, table, "⌛")) == (1, [])
    await club.env.advance_time(MINUTE)
    assert len(notices(club, table, "⌛")) == 1


@pytest.mark.parametrize("rated", [False, True])
async def test_a_player_who_never_moved_aborts_the_match(club, rated):
    table = await club.start(rated=rated)
    await table.play("a1-a2")
    await club.env.advance_time(3 * DAY - MINUTE)
    assert club.result(table) is None
    mark = club.mark()
    await club.env.advance_time(2 * MINUTE)
    assert club.result(table) == "void"
    assert "Black never moved" in table.board.content
    assert sorted(club.pings(mark)) == [club.ann.id, club.bob.id]
    assert club.stored.exported("ratings") == []


async def test_a_rated_match_is_lost_on_time(club):
    table = await under_way(club, rated=True, clock="2m")
    await club.env.advance_time(121)
    assert club.result(table) == "black"
    assert "White ran out of time" in table.board.content


async def test_in_a_casual_match_only_the_opponent_can_claim(club):
    table = await under_way(club)
    await club.env.advance_time(3 * DAY + 1)
    (notice,) = notices(club, table, "⌛")
    assert club.result(table) is None
    assert "your opponent's" in private(await club.ann.click(notice, label="Claim win"))
    assert "aren't playing" in private(await club.cat.click(notice, label="Claim win"))
    assert "Claim win" in labels((await table.command(club.bob, "board")).response)
    await club.bob.click(notice, label="Claim win")
    assert club.result(table) == "black"
    assert labels(notices(club, table, "⌛")[0]) == []


async def test_the_late_player_can_move_until_the_claim(club):
    table = await under_way(club)
    await club.env.advance_time(4 * DAY)
    await table.play("b1-b2")
    (notice,) = notices(club, table, "⌛")
    assert ("no win to claim" in notice.content, notice.components) == (True, [])
    assert "Nobody is out of time" in private(await club.press(club.bob, "claim:1:2"))
    assert club.result(table) is None


async def test_more_time_is_a_whole_turn_and_the_late_player_is_told(club):
    table = await under_way(club, clock="10m")
    await club.env.advance_time(HOUR)
    (notice,) = notices(club, table, "⌛")
    claim = internals.prepare_click(
        club.env, club.bob, internals.snapshot(club.env, notice), id_of(notice, "Claim win")
    )
    mark = club.mark()
    await club.bob.click(notice, label="Give 10 minutes more")
    assert club.pings(mark) == [club.ann.id]
    assert "Nobody is out of time" in private(*await internals.deliver(club.env, claim))
    await club.env.advance_time(9 * MINUTE)
    assert len(notices(club, table, "⌛")) == 1
    await club.env.advance_time(2 * MINUTE)
    assert len(notices(club, table, "⌛")) == 2


async def test_a_match_that_both_leave_for_30_days_is_closed(club):
    table, alone = await under_way(club), await club.against_computer()
    await club.env.advance_time(29 * DAY)
    assert club.result(table) is club.result(alone) is None
    await club.env.advance_time(4 * DAY + 1)
    assert club.result(table) == club.result(alone) == "void"


async def test_time_while_the_bot_was_down_is_charged_to_nobody(club):
    table = await under_way(club, rated=True, clock="10m")
    await club.env.advance_time(4 * MINUTE)
    await club.restart(down_for=2 * DAY)
    await club.env.advance_time(5 * MINUTE)
    assert club.result(table) is None
    await club.env.advance_time(MINUTE + 1)
    assert club.result(table) == "black"


async def test_time_while_discord_was_out_of_reach_is_charged_to_nobody(club):
    table = await under_way(club, rated=True, clock="10m")
    await club.env.advance_time(4 * MINUTE)
    await internals.drop_gateway(club.env, for_seconds=HOUR)
    await club.env.advance_time(5 * MINUTE)
    assert club.result(table) is None
    await club.env.advance_time(MINUTE + 1)
    assert club.result(table) == "black"


async def test_with_its_thread_gone_the_clock_stands_until_the_opponent_calls_up_the_board(club):
    table = await under_way(club, rated=True, clock="10m")
    mover = table.mover
    opponent = club.bob if mover is club.ann else club.ann
    await club.env.advance_time(4 * MINUTE)
    mark = club.mark()
    internals.delete_channel(club.env, table.home)
    await club.env.advance_time(DAY)
    assert club.result(table) is None
    assert sorted(club.pings(mark)) == [club.ann.id, club.bob.id]
    assert "clock stopped" in private(await mover.slash(club.channel, "games"))

    mark = club.mark()
    await opponent.click(club.public()[-1], label="Show the board")
    assert club.pings(mark) == [mover.id]
    await club.env.advance_time(6 * MINUTE - 10)
    assert club.result(table) is None
    await club.env.advance_time(20)
    assert club.result(table) == "black"


async def test_a_hidden_channel_stops_the_clock_until_it_is_opened_again(club):
    table = await under_way(club, rated=True, clock="10m")
    await club.env.advance_time(MINUTE)
    await internals.deny(club.env, club.channel, view_channel=True)
    await club.env.advance_time(HOUR)
    await internals.deny(club.env, club.channel)
    await club.env.advance_time(9 * MINUTE - 10)
    assert club.result(table) is None
    await club.env.advance_time(20)
    assert club.result(table) == "black"


async def test_a_mover_who_still_has_the_board_gains_nothing_by_silencing_the_bot(club):
    table = await under_way(club, rated=True, clock="10m")
    await internals.deny(club.env, club.channel, send_messages=True, send_messages_in_threads=True)
    await club.env.advance_time(10 * MINUTE + 10)
    assert club.result(table) == "black"


async def test_a_board_in_the_movers_dm_starts_their_standing_clock(club):
    table = await under_way(club, rated=True, clock="10m")
    mover = table.mover
    internals.delete_channel(club.env, table.home)
    await club.env.advance_time(HOUR)
    await mover.user.slash("match board")
    await club.env.advance_time(10 * MINUTE + 10)
    assert club.result(table) == "black"


@pytest.mark.parametrize("then", ["move", "gift", "resignation"])
async def test_a_reminder_loses_its_text_and_buttons_when_it_no_longer_holds(club, then):
    table = await under_way(club, clock="10m")
    await club.env.advance_time(9 * MINUTE)
    (reminder,) = notices(club, table, "⏰")
    if then == "move":
        await table.play("b1-b2")
    elif then == "gift":
        await table.command(club.bob, "time")
    else:
        await table.resign(club.ann)
    await club.env.advance_time(1)
    (retired,) = [message for message in club.public(table.home) if message.id == reminder.id]
    assert (retired.content, retired.components) == ("The reminder for match #1 no longer applies.", [])


@pytest.mark.parametrize("seat", range(4))
async def test_whichever_of_four_seats_runs_out_of_time_its_team_loses(club, seat):
    table = await club.start("loa", variant="four-player", rated=True, clock="2m")
    for _ in range(4 + seat):
        await table.play(str(club.game(table).legal_moves()[0]))
    await club.env.advance_time(121)
    assert club.result(table) == ("black", "white")[seat % 2]


async def test_a_partner_can_neither_claim_nor_give_time(club):
    table = await club.start("loa", variant="four-player", clock="2m")
    for _ in range(4):
        await table.play(str(club.game(table).legal_moves()[0]))
    await club.env.advance_time(121)
    for label in ("Claim win", "Give 2 minutes more"):
        assert "your opponent's" in private(await club.cat.click(*notices(club, table, "⌛"), label=label))


async def parachute_under_way(club):
    table = await club.start("loa", variant="parachute", clock="10m")
    await table.play("a3-c3", "pass", "a2-c2", "pass")
    return table


async def test_the_two_moves_of_one_turn_share_its_time(club):
    table = await parachute_under_way(club)
    await club.env.advance_time(9 * MINUTE)
    await table.play("a5-c5")
    await club.env.advance_time(2 * MINUTE)
    assert len(notices(club, table, "⌛")) == 1


async def test_a_takeback_starts_a_fresh_turn(club):
    table = await under_way(club, clock="10m")
    await club.env.advance_time(9 * MINUTE)
    await club.ann.click((await table.command(club.bob, "takeback")).response, label="Accept")
    await club.env.advance_time(9 * MINUTE)
    assert notices(club, table, "⌛") == []


async def test_a_board_that_automod_blocks_starts_no_clock(club):
    table = await under_way(club, rated=True, clock="10m")
    club.env.inject_error("POST", f"/channels/{table.home.id}/messages", status=400, code=200000, times=99)
    club.env.inject_error("POST", "/webhooks/*", status=400, code=200000, times=99)
    await table.mover.slash(club.channel, "julgonu move", move="b1-b2")
    await club.env.advance_time(DAY)
    assert club.result(table) is None


async def test_nobody_loses_on_time_while_their_server_is_down(club):
    table = await under_way(club, rated=True, clock="10m")
    internals.begin_outage(club.env, club.server)
    await club.env.advance_time(HOUR)
    assert club.result(table) is None


async def test_more_time_in_the_middle_of_a_turn_pings_too(club):
    table = await parachute_under_way(club)
    await table.play("a5-c5")
    await club.env.advance_time(11 * MINUTE)
    mark = club.mark()
    await club.bob.click(*notices(club, table, "⌛"), label="Give 10 minutes more")
    assert club.pings(mark) == [club.ann.id]


async def test_a_first_board_that_cannot_be_posted_costs_its_mover_nothing(club):
    cup = Cup(club, 3)
    await cup.open("knockout", clock="10m+10s")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=99)
    await cup.command("start")
    await club.env.advance_time(11 * MINUTE)
    ((number, _, opponent),) = cup.running()
    table = Table(number, "", (), None, club)
    board = (await opponent.slash(club.server.create_text_channel("other"), "match board")).response
    assert "White 10:00" in board.content
    assert "A first move is due within 3 minutes." in board.content
    await club.env.advance_time(3 * MINUTE - 10)
    assert club.result(table) is None
    await club.env.advance_time(20)
    assert club.result(table) == "black"
