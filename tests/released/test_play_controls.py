"""The released controls of challenges and matches do what they did, since they stay in old messages for good.

Each test presses literal ids, with arguments that differ, so that a change in their order shows.
"""

import pytest

from tests.released.conftest import ids
from tests.support.club import DAY, labels, private


def newest_match(club):
    terms = club.stored.matches()[-1].terms
    return terms.form.kind.key, terms.form.variant, terms.form.rules, terms.level, terms.start


async def test_accept_decline_and_withdraw(club):
    for guest in (club.bob, club.cat, club.dan):
        await club.ann.slash(club.channel, "julgonu challenge", opponent=guest)
    await club.press(club.cat, "decline:2")
    await club.press(club.ann, "withdraw:3")
    for member, challenge in ((club.cat, 2), (club.dan, 3)):
        assert private(await club.press(member, f"accept:{challenge}"))
    assert club.stored.matches() == []
    await club.press(club.bob, "accept:1")
    assert {player.id for player in club.newest().players} == {club.ann.id, club.bob.id}


async def test_rematch(club, finished):
    await club.press(club.ann, "rematch:1")
    await club.press(club.bob, "rematch:1")
    assert [player.id for player in club.newest().players] == [club.bob.id, club.ann.id]


@pytest.mark.parametrize("custom_id", ["pick:1:2:b1b2", "typed:1:2:b1 b2", "play:1:2:b1-b2"])
async def test_pick_typed_and_play(club, table, custom_id):
    await club.press(club.ann, custom_id)
    assert club.moves(table) == ["a1-a2", "a4-a3", "b1-b2"]


async def test_pick_with_part_of_a_move(club):
    await club.start("loa")
    assert "c1" in labels((await club.press(club.ann, "pick:1:0:")).response)
    assert "c3" in labels((await club.press(club.ann, "pick:1:0:c1")).response)


async def test_only_play_counts_as_confirmed(club, table):
    await club.press(club.ann, "prefer:confirm_moves:1")
    assert "play:1:2:b1-b2" in ids((await club.press(club.ann, "typed:1:2:b1-b2")).response)
    assert len(club.moves(table)) == 2
    await club.press(club.ann, "play:1:2:b1-b2")
    assert len(club.moves(table)) == 3


async def test_board(club, table):
    board = (await club.press(club.cat, "board:1")).response
    assert "match #1" in board.content
    assert board.attachments


async def open_offer(club):
    """Return the start of the ids that answer the open offer."""
    match = await club.env.bot.services.matches.get(1)
    (number,) = (offer.number for offer in match.offers if offer.open)
    return f"answer:1:{number}"


async def test_draw_and_answer(club, table):
    await club.press(club.ann, "draw:1:2")
    offer = await open_offer(club)
    assert {f"{offer}:1", f"{offer}:0"} <= set(ids(club.public(table.home)[-1]))
    await club.press(club.bob, f"{offer}:0")
    assert club.result(table) is None
    await club.press(club.bob, "draw:1:2")
    await club.press(club.ann, f"{await open_offer(club)}:1")
    assert club.result(table) == "draw"


async def test_takeback(club, table):
    await club.press(club.bob, "takeback:1:2")
    await club.press(club.ann, f"{await open_offer(club)}:1")
    assert club.moves(table) == ["a1-a2"]


@pytest.mark.parametrize(("verb", "result"), [("resign", "black"), ("abort", "void")])
async def test_resign_and_abort(club, verb, result):
    await club.start("loa")
    table = await club.start()
    if verb == "resign":
        await table.let_everyone_move()
    assert "Confirm" in labels((await club.press(club.ann, f"{verb}:2:0")).response)
    assert club.result(table) is None
    await club.press(club.ann, f"{verb}:2:1")
    assert club.result(table) == result


@pytest.mark.parametrize("control", ["moretime:1", "claim:1"])
async def test_a_button_that_names_no_turn_changes_nothing_and_says_where_to_go(club, table, control):
    await club.env.advance_time(3 * DAY + 1)
    assert "`/match board`" in private(await club.press(club.bob, control))
    board = (await club.bob.slash(table.home, "match board")).response
    await club.bob.click(board, label="Claim win")
    assert club.result(table) == "black"


async def test_computer_and_hint(club):
    assert "level 2" in (await club.press(club.ann, "computer:alquerque:2")).response.content
    assert club.newest(members=[club.ann]).game == "alquerque"
    hint = (await club.press(club.ann, "hint:1:0")).response
    assert any(label.startswith("Play ") for label in labels(hint))


async def test_cancel(club):
    assert "Cancelled" in private(await club.press(club.ann, "cancel"))


async def test_more_time_and_a_damaged_match(club, table):
    await club.env.advance_time(DAY)
    await club.press(club.bob, "givetime:1:2")
    assert club.match(table).turn.gifted.total_seconds() > 0
    await club.env.advance_time(7 * DAY)
    await club.press(club.bob, "moretime:1:2")
    assert club.match(table).turn.lateness == "in time"
    await club.env.advance_time(4 * DAY)
    await club.press(club.bob, "claim:1:2")
    assert club.result(table) == "black"

    damaged = await club.start()
    club.sql("UPDATE matches SET clock = 'unknown' WHERE id = 2")
    await club.press(club.ann, "closedamaged:2")
    assert club.is_closed_as_damaged(damaged)


async def test_matches_against_the_computer(club):
    await club.press(club.ann, "learnmatch:julgonu")
    assert newest_match(club) == ("julgonu", "standard", "house", 1, None)
    await club.press(club.ann, "resign:1:1")
    await club.press(club.ann, "retrymatch:1")
    await club.press(club.ann, "otherlevel:1:3")
    assert [match.terms.level for match in club.stored.matches()] == [1, 1, 3]
    await club.press(club.ann, "suitedlevel:loa:scrambled-eggs:tournament")
    assert newest_match(club) == ("loa", "scrambled-eggs", "tournament", 1, None)
