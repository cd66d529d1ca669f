"""`/vacation`, in virtual time."""

import re

import pytest

from tests.e2e.test_banks import seconds_left
from tests.e2e.test_tournaments import Cup
from tests.support.club import DAY, HOUR, private


async def vacation(club, member, days):
    return private(await member.slash(club.channel, "vacation", days=days))


async def test_eight_days_away_lose_nothing_in_any_server(club):
    other = club.env.create_guild()
    there = other.create_text_channel("games")
    here = await club.start()
    far = await club.start("loa", other.add_member(club.ann.user), other.add_member(club.bob.user), there)
    await club.env.advance_time(DAY)
    mark, back = club.mark(), int(club.env.now().timestamp()) + 8 * DAY
    answer = await vacation(club, club.ann, 8)
    assert "paused in 2 matches" in answer
    assert "22 days left" in answer
    for table in (here, far):
        assert f"Ann is on vacation until <t:{back}:f>, and their clock is paused" in table.board.content
    assert f"on vacation until <t:{back}:d>" in private(await club.bob.slash(club.channel, "games"))
    await club.env.advance_time(3 * DAY)
    await club.restart()
    await club.env.advance_time(5 * DAY)
    assert club.pings(mark) == []
    for table in (here, far):
        assert "vacation" not in table.board.content
        assert seconds_left(club, table) == 2 * DAY
    await club.env.advance_time(2 * DAY + 5)
    assert (club.result(here), club.result(far)) == ("void", "void")
    await club.env.advance_time(365 * DAY)
    assert club.stored.exported("vacations") == []


async def test_moving_ends_it_everywhere_and_unused_days_come_back(club):
    first, second = await club.start(), await club.start("loa", clock="7d+1d")
    await vacation(club, club.ann, 10)
    await club.env.advance_time(2 * DAY + HOUR)
    practice = await club.against_computer("alquerque")
    await club.ann.slash(practice.home, "alquerque move", move="c2-c3")
    assert "on vacation" in second.board.content
    (told, *_) = (await first.play("a1-a2")).followups
    assert (told.ephemeral, told.content) == (True, "Your vacation has ended, and your clocks run again.")
    assert "vacation" not in first.board.content + second.board.content
    assert seconds_left(club, second) == 7 * DAY
    assert "not on vacation. You have 27 days left" in await vacation(club, club.ann, 0)


async def test_it_stops_only_ones_own_clock_and_waits_for_ones_turn(club):
    table = await club.start()
    await vacation(club, club.bob, 5)
    assert "Bob is on vacation" in table.board.content
    assert seconds_left(club, table) == 3 * DAY
    await club.env.advance_time(DAY)
    await table.play("a1-a2")
    assert seconds_left(club, table) == (4 + 3) * DAY
    assert "has ended" in await vacation(club, club.bob, 0)
    assert seconds_left(club, table) == 3 * DAY


async def test_it_warns_of_a_short_clock_and_saves_nobody_who_is_late(club):
    late = await club.start()
    await late.play("a1-a2", "a4-a3")
    await club.env.advance_time(3 * DAY + 5)
    notice, short = club.public(late.home)[-1], await club.start("loa", clock="1h")
    answer = await vacation(club, club.ann, 5)
    assert "keeps running in 2 matches" in answer
    assert "deadline has passed already" in answer
    assert "its clock is under a day · your move is due" in answer
    assert "but their clock runs here" in short.board.content
    await club.bob.click(notice, label="Claim win")
    await club.env.advance_time(HOUR + 5)
    assert (club.result(late), club.result(short)) == ("black", "void")


@pytest.mark.parametrize("honoured", [False, True])
async def test_a_tournament_waits_only_if_its_card_says_so(club, honoured):
    cup = Cup(club, 3)
    await cup.open("knockout", vacations=honoured, clock="1d")
    assert ("Clocks pause for vacations" in cup.card.content) is honoured
    await cup.command("start")
    table = club.newest()
    answer = await vacation(club, table.players[0], 3)
    assert ("its tournament doesn't pause for vacations" in answer) is not honoured
    await club.env.advance_time(2 * DAY)
    assert club.result(table) == (None if honoured else "black")


async def test_every_match_that_will_not_wait_is_named(club, monkeypatch):
    monkeypatch.setattr("cogs.account.vacation._MOST_NUMBERED", 1)
    tables = [await club.start(clock="1h") for _ in range(7)]
    result = await club.ann.slash(club.channel, "vacation", days=1)
    (more,) = result.followups
    assert re.findall(r"#(\d+)", private(result) + more.content) == [str(each.number) for each in tables]
