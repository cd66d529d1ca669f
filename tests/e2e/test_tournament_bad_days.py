"""Tournaments together with damaged matches, outages, removal, restores and hidden channels."""

from datetime import timedelta

import discord
import pytest

from tests.e2e.test_tournaments import Cup
from tests.support import internals
from tests.support.club import DAY, HOUR, MINUTE, private


async def knockout(club, players=3):
    cup = Cup(club, players)
    await cup.open("knockout")
    await cup.command("start")
    return cup


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", ["offers = '{'", "move_times = '['", "moves = 'a1-d4'"])
async def test_closing_a_damaged_match_lets_its_tournament_go_on(club, damage):
    cup = await knockout(club)
    ((number, white, black),) = cup.running()
    club.sql(f"UPDATE matches SET {damage}")
    asked = await white.slash(club.channel, "match board", match=str(number))
    await white.click(asked.response, label="Confirm")
    assert cup.running() == [(number + 1, black, white)]


async def test_a_withdrawal_closes_an_unreadable_match(club):
    cup = await knockout(club)
    ((number, white, black),) = cup.running()
    club.sql("UPDATE matches SET offers = '{'")
    await cup.withdraw(white)
    ((final, *finalists),) = cup.running()
    assert (final, black in finalists, white in finalists) == (number + 1, True, False)


async def test_cancelling_closes_an_unreadable_match(club):
    cup = await knockout(club, 4)
    club.sql("UPDATE matches SET offers = '{' WHERE id = 1")
    await cup.referee.click((await cup.command("cancel")).response, label="Confirm")
    assert club.sql("SELECT ending FROM matches ORDER BY id") == [("damaged",), ("cancelled",)]


async def test_a_start_waits_for_the_end_of_an_outage(club):
    cup = Cup(club, 4)
    await cup.open("knockout", starts="in 1 hour", clock="10m", repeat="weekly")
    internals.begin_outage(club.env, club.server)
    await club.env.advance_time(HOUR + 5 * MINUTE)
    assert cup.running() == []
    mark = club.mark()
    internals.end_outage(club.env, club.server)
    await club.env.advance_time(MINUTE)
    assert len(cup.running()) == 2
    assert sorted(club.pings(mark)) == sorted(cup.members)
    assert len(cup.posts("It repeats every week")) == 1


async def test_a_removed_server_starts_no_tournament_and_leaves_nothing_after_30_days(club):
    cup = await knockout(club)
    await cup.rule(1, "white")
    await cup.referee.slash(club.channel, "referee suspend", member=club.dan, reason="A test")
    await cup.open("swiss", starts="in 29 days", repeat="weekly")
    await cup.open("swiss", starts="in 90 days")
    internals.remove_bot(club.env, club.server)
    await club.env.advance_time(29 * DAY + HOUR)
    await club.env.advance_time(DAY)
    columns = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'server_id'"
    left = [
        table
        for (table,) in club.sql(columns)
        if club.sql(f"SELECT 1 FROM {table} WHERE server_id = ?", club.server.id)
    ]
    assert left == []


@pytest.mark.parametrize("threads", [True, False])
async def test_a_control_older_than_a_tournament_match_does_not_reach_it(club, threads):
    await club.change_settings(threads=threads)
    older = internals.snapshot(club.env, (await club.ann.slash(club.channel, "stats")).response)
    cup = await knockout(club)
    ((number, white, _),) = running = cup.running()
    click = internals.prepare_click(club.env, white, older, f"resign:{number}:1")
    (result,) = await internals.deliver(club.env, click)
    assert cup.running() == running
    assert "restored from a backup" in private(result)
    board = club.newest().board
    await white.click((await white.click(board, label="Resign")).response, label="Confirm")
    assert cup.running() != running


async def test_a_tournament_is_seen_only_by_its_players_and_those_who_see_its_channel(club):
    hidden = {club.dan: discord.PermissionOverwrite(view_channel=False)}
    staff, cup = club.server.create_text_channel("staff", overwrites=hidden), Cup(club, 3)
    await cup.open("knockout", channel=staff)
    assert "Spring Cup" in private(await club.cat.slash(club.channel, "lobby"))
    assert "Spring Cup" not in private(await club.dan.slash(club.channel, "lobby"))
    assert "no such tournament" in private(await club.press(club.dan, "tjoin:1"))
    await cup.command("start")
    while running := cup.running():
        await cup.resign(running[0][0], running[0][2], staff)
    champion = next(
        each for each in cup.members.values() if f"🏆 **{each.name}**" in club.public(staff)[-1].content
    )
    for name in ("standings", "export"):
        assert "no tournament yet" in private(await cup.command(name, club.dan))
        assert "no such tournament" in private(await cup.command(name, club.dan, tournament="#1"))
        assert await club.dan.autocomplete(club.channel, f"tournament {name}", "tournament", "") == []
        assert await club.cat.autocomplete(club.channel, f"tournament {name}", "tournament", "")
    assert (await champion.slash(club.channel, "stats")).response.content.count("**1 title**") == 1
    assert cup.posts("Spring Cup") == []
    assert "**1 title**: Spring Cup" in (await champion.slash(staff, "stats")).response.content
    await internals.deny(club.env, staff, view_channel=True)
    assert "Spring Cup" in private(await cup.command("standings", club.cat))


async def test_a_tournament_waits_while_its_channel_is_shut(club):
    cup = Cup(club, 4)
    await cup.open("knockout", starts="in 1 hour", clock="10m+10s")
    await club.env.advance_time(HOUR - MINUTE)
    await internals.deny(club.env, club.channel, send_messages=True, send_messages_in_threads=True)
    await club.env.advance_time(12 * MINUTE)
    assert cup.running() == []
    assert "It is waiting, because I can't post" in private(await cup.command("standings"))
    await internals.deny(club.env, club.channel)
    await club.env.advance_time(2 * MINUTE)
    assert len(cup.running()) == 2
    assert len(cup.posts("round 1 of 2 has begun")) == 1


async def test_a_tournament_whose_channel_is_deleted_is_called_off_after_a_week(club):
    gone, cup = club.server.create_text_channel("cup"), Cup(club, 4)
    await cup.open("round-robin", channel=gone, clock="10m+10s")
    await cup.command("start")
    for channel in (*gone.threads, gone):
        internals.delete_channel(club.env, channel)
    await club.env.advance_time(7 * DAY - HOUR)
    assert "It is waiting" in private(await cup.command("standings", club.ann))
    await club.env.advance_time(2 * HOUR)
    shown = private(await cup.command("standings", club.ann))
    assert "It was called off, because I could not post" in shown
    assert "withdrawn" not in shown
    assert ({row["round"] for row in await cup.export()}, cup.running()) == ({"1"}, [])


async def test_an_end_that_could_not_be_posted_is_announced_when_the_channel_opens(club):
    cup = await knockout(club)
    await cup.resign(cup.running()[0][0], cup.running()[0][2])
    ((final, white, black),) = cup.running()
    await cup.move(final)
    await internals.deny(club.env, club.channel, send_messages=True)
    await cup.resign(final, black)
    await club.env.advance_time(HOUR)
    await internals.deny(club.env, club.channel)
    assert len(cup.posts(f"🏆 **{white.name}** has won")) == 1


async def test_an_erasure_does_not_put_off_the_deletion_of_a_removed_server(club):
    ((_, white, _),) = (await knockout(club)).running()
    internals.remove_bot(club.env, club.server)
    await club.env.advance_time(20 * DAY)
    await white.user.click((await white.user.slash("privacy delete")).response, label="Confirm")
    assert [match.result is not None for match in club.stored.matches()] == [True]
    await club.env.advance_time(11 * DAY)
    assert club.sql("SELECT id FROM matches") == []


async def test_a_suspension_that_voids_takes_a_casual_title_for_good(club):
    cup = await knockout(club)
    while running := cup.running():
        ((final, top, black),) = running
        await cup.resign(final, black)

    async def titles():
        return (await top.slash(club.channel, "stats")).response.content.count("1 title")

    assert await titles() == 1
    asked = await cup.referee.slash(club.channel, "referee suspend", member=top, reason="A test", void=True)
    assert "lose their titles for good" in private(asked)
    await cup.referee.click(asked.response, label="Confirm")
    (end,) = cup.posts("has ended without a winner")
    assert ", disqualified)" in end.content
    await cup.referee.slash(club.channel, "referee reinstate", member=top, reason="A test")
    await cup.rule(final, "white")
    assert await titles() == 0


async def test_a_refused_edit_does_not_leave_a_finished_tournament_under_way(club, monkeypatch):
    # SimCord would wait out a shorter delay in real time.
    monkeypatch.setattr("bot.jobs.scheduler.FIRST_RETRY", timedelta(minutes=1))
    cup = Cup(club, 3)
    await cup.open("round-robin")
    await cup.command("start")
    *others, (last, _, loser) = cup.running()
    for number, _, black in others:
        await cup.resign(number, black)
    for message in (cup.card, cup.posts("A win scores 1")[0]):
        path = f"/channels/{club.channel.id}/messages/{message.id}"
        club.env.inject_error("PATCH", path, status=503, times=5)
    await cup.resign(last, loser)
    assert len(cup.posts("under way")) == 2
    await club.env.advance_time(HOUR)
    assert cup.posts("under way") == []
    assert len(cup.posts("A win scores 1")) == 2, "the standings, and the end once"


async def test_a_referee_is_told_that_a_start_waits_for_its_channel(club):
    cup = Cup(club, 3)
    await cup.open("knockout")
    await internals.deny(club.env, club.channel, send_messages=True)
    assert "It is waiting, because I can't post" in private(await cup.command("start"))
    assert cup.running() == []
