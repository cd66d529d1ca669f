"""The `Live board` button: where it is, whom it serves, and what its link opens."""

import pytest

from bot.config import FixedSettings
from tests.support.club import id_of, labels, private
from tests.support.games import JULGONU_WHITE_WINS
from tests.support.group_dm import pass_off_as_group_dm
from tests.support.live_club import link_from, view_at

pytestmark = pytest.mark.live_board
MOVES = JULGONU_WHITE_WINS.split()


async def test_a_board_has_it_in_place_of_explore_for_players_and_watchers(club):
    table = await club.start()
    own = (await table.command(club.ann, "board")).response
    assert labels(table.board)[-3:] == labels(own)[-3:] == ["Draw", "Live board", "Abort"]

    assert (await view_at(club, await link_from(club.ann, own)))["is_your_turn"]
    watching = await view_at(club, await link_from(club.cat, table.board))
    assert (watching["address"], watching["is_playing"]) == ("match/1", False)
    assert "Live board" in labels((await club.against_computer()).board)


@pytest.mark.parametrize(("clock", "count"), [("1d", 1), ("10m", 0)])
async def test_a_slow_matchs_private_board_still_leads_to_planning_in_chat(club, clock, count):
    table = await club.start(clock=clock)
    await table.play(MOVES[0])
    own = (await table.command(club.ann, "board")).response
    assert labels(own).count("Explore") == count
    assert "Live board" in labels(own)
    if count:
        assert "Plan this" in (await club.ann.click(own, label="Explore")).response.content


async def test_a_turn_notice_in_a_dm_leads_to_planning_too(club):
    table = await club.start(clock="1d")
    await table.play(*MOVES[:2])
    await club.press(club.bob, "prefer:dm_notices:1")
    await table.play(MOVES[2])
    assert {"Explore", "Live board"} <= set(labels(club.bob.user.dm_channel.last_message))


async def test_the_answer_is_a_new_private_message_that_says_how_the_link_works(club):
    await club.start()
    games = (await club.ann.slash(club.channel, "games")).response
    result = await club.ann.click(games, label="Live board")
    assert result.response.id != games.id
    assert "personal" in private(result)
    assert "once, for 10 minutes" in private(result)
    assert "/#games&ticket=" in private(result)


async def test_a_replay_and_an_analysis_board_open_at_their_move_also_for_a_watcher(club):
    table = await club.start()
    await table.play(*MOVES)
    assert "/#match/1&" in await link_from(club.ann, table.board)
    replay = (await club.cat.slash(club.channel, "match replay", match="1", move=3)).response
    line = (
        await club.dan.click(
            (await club.dan.slash(club.channel, "match replay", match="1", move=2)).response, label="Explore"
        )
    ).response

    assert "/#match/1/3&" in (link := await link_from(club.cat, replay))
    assert (await view_at(club, link))["moves"] == MOVES
    assert "/2&ticket=" in (link := await link_from(club.dan, line))
    assert (await view_at(club, link))["moves"] == MOVES
    review = await club.ann.click(table.board, label="Review")
    assert "Live board" in labels([review.response, *review.followups][-1])


async def test_someone_who_cannot_see_a_match_gets_no_link(club):
    table = await club.start()
    stranger = club.env.create_guild()
    channel, eve = stranger.create_text_channel("other"), stranger.add_member(club.env.create_user("Eve"))
    for control_id in (id_of(table.board, "Live board"), "livegame:m1:0"):
        assert "no match #1 here" in private(await club.press(eve, control_id, channel))


async def test_with_the_page_off_boards_have_explore_and_an_old_button_says_so(club):
    table = await club.start()
    old = table.board
    club.settings = FixedSettings(**club.settings.model_dump() | {"web_port": None, "web_url": None})
    await club.restart()
    assert "switched off" in private(await club.ann.click(old, label="Live board"))
    await table.play(MOVES[0])
    assert "Explore" in labels(table.board)
    assert "Live board" not in labels(table.board)


@pytest.mark.parametrize(("command", "address"), [("learn", "exercise/julgonu/"), ("puzzle", "puzzle/")])
async def test_an_exercise_and_a_puzzle_open_on_the_page(club, command, address):
    shown = (await club.ann.slash(club.channel, f"julgonu {command}")).response
    assert (await view_at(club, await link_from(club.ann, shown)))["address"].startswith(address)


async def test_it_works_in_a_conversation_and_in_the_bots_dm(club, monkeypatch):
    board = (await club.ann.user.slash("julgonu computer")).response
    assert (await view_at(club, await link_from(club.ann.user, board)))["is_your_turn"]
    pass_off_as_group_dm(monkeypatch, club.channel)
    table = await club.start()
    assert (await view_at(club, await link_from(club.bob, table.board)))["is_playing"]
