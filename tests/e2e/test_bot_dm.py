"""A member's matches from every server, listed and played in the bot's DM."""

import re

from tests.support import internals
from tests.support.club import DAY, choose, labels, private
from tests.support.games import JULGONU_WHITE_WINS


def numbers(result):
    return sorted(int(number) for number in re.findall(r"#(\d+)", result.response.content))


def inbox(member):
    return [message for message in member.user.dm_channel.history() if not message.flags.ephemeral]


async def ask_for_notices(member):
    await member.user.click(
        (await member.user.slash("preferences")).response, label="Turn notices by DM: off"
    )


async def tap(member, message, move):
    """Make a move by the controls alone, and return the last answer."""
    origin, target = re.findall(r"[a-h]\d", move)
    if whole := [label for label in labels(message) if re.fullmatch(f"{origin}.{target}", label)]:
        return (await member.user.click(message, label=whole[0])).response
    picker = (await member.user.click(message, label=origin)).response
    label = next(label for label in labels(picker) if label.startswith(target))
    return (await member.user.click(picker, label=label)).response


async def in_another_server(club):
    """Ann plays Jul-Gonu against someone else there, under another name."""
    server = club.env.create_guild()
    ann, eve = server.add_member(club.ann.user, nick="Annie"), server.add_member(club.env.create_user("Eve"))
    return await club.start(white=ann, black=eve, channel=server.create_text_channel("games"))


async def test_a_whole_match_is_played_on_the_notices_across_a_restart(club):
    for member in (club.ann, club.bob):
        await ask_for_notices(member)
    table, moves = await club.start(), JULGONU_WHITE_WINS.split()
    for number, move in enumerate(moves):
        if number == 6:
            await club.restart()
        mover = table.players[number % 2]
        notice = inbox(mover)[-1]
        assert "Your move in Jul-Gonu" in notice.content
        assert notice.attachments
        answer = await tap(mover, notice, move)
        assert f"You played **{move}**" in answer.content
        assert answer.attachments
        assert move in table.board.content
    assert (club.moves(table), club.result(table)) == (moves, "white")
    assert len(table.boards) == len(moves) + 1
    assert numbers(await club.ann.user.slash("history")) == [table.number]


async def test_the_dm_lists_every_server_and_no_server_lists_another(club):
    here, there = await club.start(), await in_another_server(club)
    await club.start(white=club.cat, black=club.dan)
    assert numbers(await club.ann.user.slash("games")) == [here.number, there.number]
    assert numbers(await club.bob.user.slash("games", player=club.ann.user)) == [here.number]
    assert numbers(await club.ann.slash(club.channel, "games")) == [here.number]
    assert "no match" in private(await club.ann.slash(club.channel, "match board", match=str(there.number)))
    for command in ("board", "replay", "export", "explore", "resign"):
        assert "no match" in private(await club.cat.user.slash(f"match {command}", match=str(here.number)))

    asked = await club.ann.user.slash("julgonu move", move="a1-a2")
    assert "Which match" in private(asked)
    await choose(club.ann.user, asked.response, f"#{there.number}")
    assert (club.moves(here), club.moves(there)) == ([], ["a1-a2"])
    assert "Annie played" in there.board.content
    await club.ann.user.slash("julgonu move", move="b1-b2", match=str(here.number))

    for table in (there, here):
        await club.env.advance_time(60)
        await club.ann.user.slash("match abort", match=str(table.number))
    listed = private(await club.ann.user.slash("history"))
    assert re.findall(r"#(\d+)", listed) == [str(here.number), str(there.number)]


async def test_the_shared_board_never_moves_into_the_dm(club):
    table = await club.start()
    internals.delete_channel(club.env, table.home)
    assert "You played" in private(await club.ann.user.slash("julgonu move", move="a1-a2"))
    assert "a4-a3" in labels((await club.bob.user.slash("match board")).response)
    assert inbox(club.ann) == inbox(club.bob) == []
    assert [match.place.home_id for match in club.stored.matches()] == [table.home.id]


async def test_nothing_changes_from_the_dm_while_the_server_is_out_of_reach(club):
    table = await club.start()
    internals.begin_outage(club.env, club.server)
    await club.env.advance_time(4 * DAY)
    for command, options in (("julgonu move", {"move": "a1-a2"}), ("match draw", {}), ("match abort", {})):
        refused = await club.ann.user.slash(command, match=str(table.number), **options)
        assert "Its clock is stopped" in private(refused)
    internals.end_outage(club.env, club.server)
    await club.env.advance_time(60)
    await club.ann.user.slash("julgonu move", move="a1-a2")
    assert club.moves(table) == ["a1-a2"]


async def test_a_takeback_is_answered_in_the_dm_and_the_asker_is_told_in_the_server(club):
    table = await club.start()
    await table.play("a1-a2")
    await table.command(club.ann, "takeback")
    board, mark = (await club.bob.user.slash("match board")).response, club.mark()
    await club.bob.user.click(board, label="Decline")
    assert "declined your takeback" in club.public(table.home)[-1].content
    assert club.pings(mark) == [club.ann.id]
    assert inbox(club.bob) == []


async def test_the_computers_reply_is_shown_in_the_dm_without_a_ping_in_the_server(club):
    table, mark = await club.against_computer(level=1), club.mark()
    answer = await club.ann.user.slash("julgonu move", move="a1-a2")
    assert "Computer played" in answer.response.content
    assert "Hint" in labels(answer.response)
    assert "Computer played" in table.board.content
    assert club.pings(mark) == []


async def test_a_rematch_from_the_dm_starts_nothing_in_the_server(club):
    table = await club.win(club.ann, club.bob)
    result = (await club.ann.user.slash("match board", match=str(table.number))).response
    assert "in the server" in private(await club.ann.user.click(result, label="Rematch"))

    table = await club.against_computer(level=1)
    result = (await club.ann.user.slash("match abort", match=str(table.number))).response
    await club.ann.user.click(result, label="Rematch")
    started = [
        (match.server_id, match.place.home_id) for match in club.stored.matches() if match.id > table.number
    ]
    assert started == [(0, club.ann.user.dm_channel.id)]


async def test_the_servers_limit_on_rated_aborts_holds_in_the_dm(club):
    for _ in range(5):
        await (await club.start(rated=True)).command(club.ann, "abort")
    table = await club.start(rated=True)
    await club.ann.user.slash("match abort", match=str(table.number))
    assert sum(match.result.void for match in club.stored.matches() if match.result) == 5


async def test_the_dm_has_no_leaderboard(club):
    assert "Only servers" in private(await club.ann.user.slash("leaderboard"))
