"""A member's own data, and a server's after the bot has left it."""

import json
from datetime import datetime

import pytest

from bot.people.personal_data import MemberTable
from tests.support import internals
from tests.support.club import DAY, labels, private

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


async def delete(club, member):
    await member.click((await member.slash(club.channel, "privacy delete")).response, label="Confirm")


async def exported(club, member):
    answer = await member.slash(club.channel, "privacy export")
    assert answer.ephemeral
    return json.loads(await answer.response.attachments[0].read())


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


async def test_info_says_what_can_outlast_a_deletion(club):
    text = private(await club.ann.slash(club.channel, "privacy info"))
    for words in ("keyed hash", "Messages in Discord", "compacts", "backups", "before an upgrade"):
        assert words in text


async def test_export_holds_every_stored_value_of_every_table_that_names_the_member(club):
    member, *_ = await busy_member(club)
    stored = await club.env.bot.services.privacy.export(member.id)
    assert {table for table, rows in stored.items() if rows} >= tables_naming(club, member)
    data = await exported(club, member)
    values = sum(value is not None for rows in stored.values() for row in rows for value in row.values())
    assert sum(len(row) for rows in data.values() for row in rows) == values + len(data["ratings"])
    assert len(data["matches"]) == 5
    assert [row["refused member id"] for row in data["refused challengers"]] == [str(club.ann.id)]


async def test_export_has_plain_names_times_and_the_ratings_as_shown(club):
    table = await club.win(club.ann, club.bob, rated=True)
    data = await exported(club, club.ann)
    ((rating,), (match,)) = data["ratings"], data["matches"]
    assert f"→ **{rating['rating']}?**" in table.board.content
    assert (rating["game"], rating["rated matches"], match["rated"]) == ("Jul-Gonu", 1, True)
    assert datetime.fromisoformat(match["started at"]) == club.match(table).started_at
    assert {row["opponent id"] for row in data["totals"]} == {"all opponents", str(club.bob.id)}
    assert not [name for section, rows in data.items() for name in (section, *rows[0]) if "_" in name]


async def test_a_new_features_table_is_exported_readably_and_erased(club):
    club.sql("CREATE TABLE won_cups (user_id INTEGER, won_at INTEGER, game TEXT, photo BLOB)")
    club.sql("INSERT INTO won_cups VALUES (?, 86400000, 'loa', x'ff')", club.ann.id)
    club.env.bot.services.privacy.register([MemberTable("won_cups")])
    row = {"won at": "1970-01-02T00:00:00.000+00:00", "game": "Lines of Action", "photo": "ff"}
    assert await exported(club, club.ann) == {"won cups": [{"member id": str(club.ann.id), **row}]}
    await delete(club, club.ann)
    assert club.sql("SELECT * FROM won_cups") == []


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
    assert "no rematch" in private(await club.press(club.bob, f"rematch:{running.number}"))
    assert "Deleted player" in private(await running.command(club.bob, "replay"))


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club):
    await club.win(club.ann, club.bob, rated=True)
    await club.start()
    await club.ann.user.slash("julgonu computer")
    internals.remove_bot(club.env, club.server)
    await club.env.advance_time(29 * DAY)
    await club.restart()
    assert len(club.stored.matches()) == 3
    await club.env.advance_time(2 * DAY)
    for table in ("matches", "names", "ratings", "rating_points", "tallies", "streaks", "seats", "meetings"):
        assert club.sql(f"SELECT * FROM {table} WHERE server_id != 0") == []
    assert len(club.stored.matches()) == 1


async def test_an_outage_is_not_a_removal(club):
    await club.win(club.ann, club.bob)
    internals.begin_outage(club.env, club.server)
    club.env.create_guild("Joining makes the bot count its servers")
    await club.env.advance_time(40 * DAY)
    assert len(club.stored.matches()) == 1


async def test_nobody_can_confirm_for_another(club):
    await club.win(club.ann, club.bob)
    assert "Only its owner" in private(await club.press(club.bob, f"erase:{club.ann.id}"))
    assert len(club.stored.exported("names")) == 2


async def test_deleting_gives_up_an_open_seat_and_leaves_the_challenge_to_the_others(club):
    card = (await club.ann.slash(club.channel, "loa challenge", variant="four-player")).response
    await club.bob.click(card, label="Accept")
    assert str(club.bob.id) in card.content
    await delete(club, club.bob)
    assert str(club.bob.id) not in card.content
    await club.cat.click(card, label="Accept")
    assert card.content.count("open seat") == 2
    assert traces(club, club.bob) == []


async def test_an_open_card_loses_its_buttons_and_its_mentions(club):
    made = (await club.ann.slash(club.channel, "loa challenge")).response
    received = (await club.bob.slash(club.channel, "loa challenge", opponent=club.ann)).response
    others = (await club.bob.slash(club.channel, "loa challenge", opponent=club.cat)).response
    await delete(club, club.ann)
    for card in (made, received):
        assert card.content == "This challenge is closed, because a player deleted their data."
        assert not labels(card)
    assert "Accept" in labels(others)


async def test_a_card_is_closed_after_a_failure_and_a_restart(club):
    card = (await club.ann.slash(club.channel, "loa challenge")).response
    club.env.inject_error("PATCH", f"/channels/*/messages/{card.id}", status=503)
    await delete(club, club.ann)
    assert str(club.ann.id) in card.content
    await club.restart()
    await club.env.advance_time(600)
    assert "is closed" in card.content
    assert not labels(card)


async def test_a_deleted_players_rating_is_neither_posted_nor_kept(club):
    await club.win(club.ann, club.bob, rated=True)
    running = await club.start(rated=True)
    await running.let_everyone_move()
    await delete(club, club.ann)
    (ratings,) = [line for line in running.board.content.splitlines() if "Ratings:" in line]
    assert ratings.count("→") == 1
    assert "Bob" in ratings
    columns = "rating_before, rating_after, provisional, mu_before, sigma_before, games_before"
    assert club.sql(f"SELECT {columns} FROM seats WHERE user_id = -1") == [(None,) * 6] * 2


async def test_deleting_nothing_writes_nothing(club):
    await club.win(club.ann, club.bob)
    files = sorted(club.settings.database.parent.glob("*.db")) + sorted(
        club.settings.database.parent.glob("*-wal")
    )
    before = [path.read_bytes() for path in files]
    await delete(club, club.cat)
    assert len(files) == 2
    assert [path.read_bytes() for path in files] == before


async def refuse_and_delete(club):
    """Ann refuses Bob, who then deletes his data. Return her preferences."""
    panel = (await club.ann.slash(club.channel, "preferences")).response
    await club.ann.select(panel, [club.bob], custom_id="block")
    await delete(club, club.bob)
    return (await club.ann.slash(club.channel, "preferences")).response


async def test_a_refusal_outlives_the_refused_members_deletion(club):
    panel = await refuse_and_delete(club)
    assert traces(club, club.bob) == []
    assert "You refuse 1 member who has deleted their data." in panel.content
    assert "isn't taking" in private(await club.bob.slash(club.channel, "loa challenge", opponent=club.ann))
    card = (await club.ann.slash(club.channel, "loa challenge")).response
    assert "can't take a seat" in private(await club.bob.click(card, label="Accept"))
    await club.cat.click(card, label="Accept")
    assert len(club.stored.matches()) == 1


@pytest.mark.parametrize("way", ["picking", "clearing", "deleting"])
async def test_the_refuser_can_lift_a_refusal_of_a_deleted_member(club, way):
    panel = await refuse_and_delete(club)
    assert len(club.stored.exported("hashed_blocks")) == 1
    if way == "picking":
        await club.ann.select(panel, [club.bob], custom_id="block")
    elif way == "clearing":
        await club.ann.click(panel, label="Clear the refused list")
    else:
        await delete(club, club.ann)
    assert club.sql("SELECT * FROM hashed_blocks") == []
    assert "Accept" in labels(
        (await club.bob.slash(club.channel, "loa challenge", opponent=club.ann)).response
    )
