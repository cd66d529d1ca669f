"""Exercises, puzzles, analysis and reviews in the bot's DM and in a conversation, and their guards there."""

import pytest
from simcord import interactions

from bot.people.model import NO_SERVER, conversation_in
from tests.e2e.test_analysis_board import OPENING, PLAY, VIEW, Board, explore
from tests.support.club import labels, private
from tests.support.puzzles import solve, tap

# Discord's number for the context of a DM between people.
PRIVATE_CHANNEL = 2


@pytest.fixture(params=["the bot's DM", "a conversation"])
def ann(request, club, monkeypatch):
    """Ann outside the server. SimCord has no conversations, so her DM is reported as one."""
    build = interactions.base_payload

    def build_in_conversation(backend, **arguments):
        record, payload = build(backend, **arguments)
        return record, payload if "guild_id" in payload else payload | {"context": PRIVATE_CHANNEL}

    is_conversation = request.param == "a conversation"
    if is_conversation:
        monkeypatch.setattr(interactions, "base_payload", build_in_conversation)
    yield club.ann.user
    (place,) = set(club.stored.exported("analysis_lines", "server_id"))
    assert place == (-club.ann.user.dm_channel.id if is_conversation else NO_SERVER)


async def test_one_learns_solves_explores_and_reviews(club, ann):
    exercise = (await ann.slash("julgonu learn")).response
    assert "**b1-b2** does it" in (await tap(ann, exercise, "b1-b2")).content
    for command in ("julgonu puzzle", "puzzle"):
        assert "Solved" in (await solve(club, ann, (await ann.slash(command)).response)).content

    board = Board(ann, await ann.slash("julgonu explore", position="4/b2b/2w1/2w1 w"))
    await board.tap(VIEW)
    assert "Every move's result" in board.text
    await board.tap(PLAY)
    table = club.newest()
    club.forge(table, terms=club.match(table).terms._replace(level=5))
    await ann.slash("julgonu move", move="c2-c3")
    assert [match.result.winner for match in club.stored.matches()] == ["black"]

    mistake = (await ann.slash("match review")).response
    assert "Better was" in mistake.content
    assert "Analysis board" in private(await ann.click(mistake, label="Explore"))
    assert "Match #2 has started" in private(await ann.click(mistake, label="Retry against the computer"))
    boards = [each for each in ann.dm_channel.history() if "match #2" in each.content]
    assert "Hint" in labels(boards[-1])
    (server_id,) = {match.server_id for match in club.stored.matches()}
    calls = [each.path for each in club.env.http_requests if each.path.startswith("/channels/")]
    assert server_id == NO_SERVER or calls == []


async def test_a_servers_running_match_gets_no_help_from_outside(club, ann):
    table = await club.start()
    await table.play(*OPENING)
    position = str(club.game(table).position)
    board = Board(ann, await ann.slash("julgonu explore", position=position))
    for label in (VIEW, PLAY):
        assert "too close" in private(await board.tap(label))
    assert "too close" in private(await ann.slash("julgonu computer", position=position))
    assert len(club.stored.matches()) == 1


async def test_help_from_outside_counts_as_a_hint_in_a_servers_computer_match(club, ann):
    table = await club.against_computer()
    club.set_moves(table, [*OPENING, "a4-a3"])
    assert club.stored.exported("unaided_matches", "match_id") == [table.number]
    board = Board(ann, await ann.slash("julgonu explore", position=str(club.game(table).position)))
    await board.tap(VIEW)
    assert club.stored.exported("unaided_matches") == []


async def test_a_bystander_gets_no_help_with_a_match_from_before_the_server_added_the_bot(club):
    table = await club.start()
    await table.play(*OPENING)
    conversation = conversation_in(club.channel.id)
    await club.change_settings(conversation)
    club.forge(table, server_id=conversation)
    board = await explore(club, member=club.cat, position=str(club.game(table).position))
    assert "too close" in private(await board.tap(VIEW))
