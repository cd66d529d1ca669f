"""A member's own data, and a server's after the bot has left it."""

import json

from tests.support import internals
from tests.support.club import DAY, private

NAME = "Zebedee Quill"


async def busy_member(club):
    """Someone with a trace in every table that can hold one."""
    member = club.join("zq", nick=NAME)
    await club.win(club.bob, member, rated=True)
    await club.win(member, club.cat, "loa", rated=True)
    running, unbegun = await club.start(white=member), await club.start(white=member, black=club.cat)
    await running.play("a1-a2", "a4-a3")
    await member.user.slash("julgonu computer")
    await member.slash(club.channel, "alquerque challenge")
    await club.dan.slash(club.channel, "alquerque challenge", opponent=member)
    await member.slash(
        club.channel, "import", file=("g.txt", f'[Game "julgonu"]\n[White "{NAME}"]\na1-a2'.encode())
    )
    for blocker, blocked in ((member, club.ann), (club.ann, member)):
        panel = (await blocker.slash(club.channel, "preferences")).response
        await blocker.select(panel, [blocked], custom_id="block")
        await blocker.click(panel, label="Text board: off")
    return member, running, unbegun


def traces(club, member):
    stored = b"".join(path.read_bytes() for path in club.settings.database.parent.iterdir())
    return [
        trace for trace in (NAME.encode(), str(member.id).encode(), member.id.to_bytes(8)) if trace in stored
    ]


def tables_naming(club, member):
    tables = [name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table for table in tables if any(member.id in row for row in club.sql(f"SELECT * FROM {table}"))}


async def test_info_says_what_is_stored_and_for_how_long(club):
    text = private(await club.ann.slash(club.channel, "privacy info"))
    assert "Discord id" in text
    assert "30 days after I am removed" in text


async def test_export_covers_every_table_that_names_the_member(club):
    member, *_ = await busy_member(club)
    answer = await member.slash(club.channel, "privacy export")
    data = json.loads(await answer.response.attachments[0].read())
    assert answer.ephemeral
    assert {table for table, rows in data.items() if rows} >= tables_naming(club, member)
    assert len(data["matches"]) == 5
    assert [row["blocked_id"] for row in data["blocks"]] == [club.ann.id]


async def test_delete_ends_matches_and_leaves_no_trace_but_opponents_keep_theirs(club):
    member, running, unbegun = await busy_member(club)
    kept = club.sql("SELECT * FROM ratings WHERE user_id != ?", member.id)
    asked = await member.slash(club.channel, "privacy delete")
    assert len(traces(club, member)) == 2
    assert "is deleted" in private(await member.click(asked.response, label="Confirm"))
    assert tables_naming(club, member) == set()
    assert traces(club, member) == []
    assert (club.result(running), club.result(unbegun)) == ("black", "void")
    assert "Deleted player (White)" in running.board.content
    assert club.sql("SELECT * FROM ratings") == kept
    assert "**Bob** won against Deleted player" in private(await club.bob.slash(club.channel, "history"))
    assert "2 wins" in (await club.bob.slash(club.channel, "stats")).response.content
    assert "no rematch" in private(await club.bob.click(running.board, label="Rematch"))
    assert "Deleted player" in private(await running.command(club.bob, "replay"))


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club):
    await club.win(club.ann, club.bob, rated=True)
    await club.start()
    await club.ann.user.slash("julgonu computer")
    internals.remove_bot(club.env, club.server)
    await club.env.advance_time(29 * DAY)
    await club.restart()
    assert len(club.sql("SELECT * FROM matches")) == 3
    await club.env.advance_time(2 * DAY)
    for table in ("matches", "names", "ratings", "rating_points", "tallies", "streaks", "seats", "meetings"):
        assert club.sql(f"SELECT * FROM {table} WHERE server_id != 0") == []
    assert len(club.sql("SELECT * FROM matches")) == 1


async def test_an_outage_is_not_a_removal(club):
    await club.win(club.ann, club.bob)
    internals.begin_outage(club.env, club.server)
    club.env.create_guild("Joining makes the bot count its servers")
    await club.env.advance_time(40 * DAY)
    assert len(club.sql("SELECT * FROM matches")) == 1


async def test_nobody_can_confirm_for_another(club):
    await club.win(club.ann, club.bob)
    assert "Only its owner" in private(await club.press(club.bob, f"erase:{club.ann.id}"))
    assert len(club.sql("SELECT * FROM names")) == 2


async def test_deleting_gives_up_an_open_seat_and_leaves_the_challenge_to_the_others(club):
    card = (await club.ann.slash(club.channel, "loa challenge", variant="four-player")).response
    await club.bob.click(card, label="Accept")
    await club.bob.click((await club.bob.slash(club.channel, "privacy delete")).response, label="Confirm")
    await club.cat.click(card, label="Accept")
    assert card.content.count("open seat") == 2
    assert traces(club, club.bob) == []
