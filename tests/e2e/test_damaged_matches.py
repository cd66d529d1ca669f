import pytest

from tests.support.club import labels, private

pytestmark = pytest.mark.logs_errors


@pytest.mark.settings(max_open_matches=1)
async def test_an_unreadable_match_is_listed_does_not_count_and_can_be_closed(club):
    table = await club.start()
    club.sql("UPDATE matches SET offers = '{'")
    assert "match #1 is damaged" in private(await club.ann.slash(club.channel, "games"))
    assert (await club.start()).number == 2
    assert labels((await table.command(club.cat, "abort")).response) == []
    mark = club.mark()
    await club.ann.click((await table.command(club.ann, "abort")).response, label="Confirm")
    assert club.is_closed_as_damaged(table)
    assert club.pings(mark) == [club.bob.id]
    assert "damaged" not in private(await club.bob.slash(club.channel, "games"))


async def test_a_match_whose_moves_do_not_replay_can_be_closed_but_a_sound_one_cannot(club):
    table = await club.start()
    assert "no damaged match" in private(await club.press(club.ann, "closedamaged:1"))
    club.sql("UPDATE matches SET moves = 'a1-d4'")
    await club.bob.click((await table.command(club.bob, "board")).response, label="Confirm")
    assert club.result(table) == "void"


async def test_erasure_closes_an_unreadable_match(club):
    table = await club.start()
    club.sql("UPDATE matches SET game = 'chess'")
    await club.press(club.ann, f"erase:{club.ann.id}")
    assert club.is_closed_as_damaged(table)
