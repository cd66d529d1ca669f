"""Who posts a change, the request or the scheduler, and what becomes of earlier messages."""

import asyncio
from datetime import timedelta

import discord
import pytest

from bot.matches import matches_sql
from bot.people.model import Actor
from tests.support import internals
from tests.support.club import HOUR, MINUTE, labels, private


async def through_services(club, member, table, act, interaction_id=None):
    """Act as another front end would, and let no time pass."""
    services = club.env.bot.services
    actor = Actor(member.id, member.name, club.server.id, interaction_id)
    with internals.as_the_bot(club.env):
        await act(services.play, await services.matches.get(table.number), actor)
    await club.env.settle(idle=0.001)


@pytest.mark.parametrize("interaction_id", [None, 12345])
async def test_a_move_made_through_services_gets_its_board_at_once(club, interaction_id):
    table, mark = await club.start(), club.mark()
    await through_services(
        club, club.ann, table, lambda play, match, ann: play.move(match, ann, "a1-a2", 0), interaction_id
    )
    assert "a1-a2" in table.board.content
    assert club.pings(mark) == [club.bob.id]


async def test_an_offer_declined_through_services_loses_its_buttons(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    await table.command(club.ann, "draw")
    await through_services(
        club,
        club.bob,
        table,
        lambda play, match, bob: play.answer(match, bob, match.offers[0].number, accept=False),
    )
    assert "no longer open" in table.home.last_message.content
    assert labels(table.home.last_message) == []


async def test_the_scheduler_leaves_the_board_to_a_request_that_is_slow_to_post_it(club, monkeypatch):
    table, services = await club.start(), club.env.bot.services
    submit = services.play.submit

    async def submit_and_dawdle(*arguments, **options):
        played = await submit(*arguments, **options)
        services.scheduler.wake()
        await asyncio.sleep(0.2)
        return played

    monkeypatch.setattr(services.play, "submit", submit_and_dawdle)
    result = await club.ann.slash(table.home, "julgonu move", move="a1-a2")
    assert result.response.id == table.board.id
    assert len(table.boards) == 2


async def test_a_typed_move_reads_its_match_once(club, monkeypatch):
    table, decode, read = await club.start(), matches_sql.decode, []
    monkeypatch.setattr(matches_sql, "decode", lambda row: read.append(row["id"]) or decode(row))
    await club.ann.slash(table.home, "julgonu move", move="a1-a2")
    assert "a1-a2" in table.board.content
    assert read == [table.number]


async def test_a_new_name_is_on_the_board_of_the_move_that_brought_it(club):
    table = await club.start()
    await club.server.add_member(club.ann.user, nick="Annie").slash(table.home, "julgonu move", move="a1-a2")
    assert "Annie played" in table.board.content


async def test_the_edit_after_a_restart_keeps_the_movers_mention(club):
    table = await club.start()
    await table.play("a1-a2")
    mark = club.mark()
    await club.restart(down_for=HOUR)
    (edit,) = [each.json for each in club.env.http_requests[mark:] if each.method == "PATCH"]
    assert "The deadline has moved" in edit["content"]
    assert list(map(int, edit["allowed_mentions"]["users"])) == [club.bob.id]


async def test_a_notice_that_discord_would_not_edit_is_closed_later_and_holds_up_no_board(club, monkeypatch):
    # SimCord would wait out a shorter delay in real time.
    monkeypatch.setattr("bot.jobs.scheduler.FIRST_RETRY", timedelta(minutes=5))
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    notice = (await table.command(club.ann, "takeback")).response
    club.env.inject_error("PATCH", f"/channels/*/messages/{notice.id}", status=503, code=0)
    await table.play("b1-b2")

    def shown():
        return next(message for message in table.home.history() if message.id == notice.id)

    assert "b1-b2" in table.board.content
    assert labels(shown()) == ["Accept", "Decline"]
    await club.env.advance_time(6 * MINUTE)
    assert "no longer open" in shown().content


@pytest.mark.parametrize("command", ["match board", "julgonu move"])
async def test_a_channel_that_the_opponent_cannot_view_is_no_home_and_starts_no_clock(club, command):
    table = await club.start(clock="10m")
    await table.play("a1-a2", "a4-a3")
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    den = club.server.create_text_channel("den", overwrites=hidden)
    internals.delete_channel(club.env, table.home)
    if command == "match board":
        await club.ann.slash(den, command)
    await club.ann.slash(den, "julgonu move", move="b1-b2", match=str(table.number))
    await club.env.advance_time(HOUR)
    assert "clock stopped" in private(await club.bob.slash(club.channel, "games"))

    await club.bob.slash(club.channel, "match board")
    await club.env.advance_time(11 * MINUTE)
    assert "Claim win" in labels(club.public()[-1])


async def test_an_opponent_who_has_left_the_server_does_not_keep_a_match_from_its_new_home(club):
    table = await club.start(clock="10m")
    await table.play("a1-a2", "a4-a3")
    internals.delete_channel(club.env, table.home)
    club.server.remove_member(club.bob)
    await club.ann.slash(club.channel, "julgonu move", move="b1-b2", match=str(table.number))
    await club.env.advance_time(11 * MINUTE)
    assert "Claim win" in labels(club.public()[-1])
