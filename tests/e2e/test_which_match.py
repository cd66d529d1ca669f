"""A command that names no match never lands in one that the member may not have meant."""

import pytest

from bot.rules.gamefile.scanning import reported_moves
from tests.support.club import MINUTE, choose, labels, options, private


async def move(club, text, channel=None, **named):
    return await club.ann.slash(channel or club.channel, "julgonu move", move=text, **named)


def versions(club):
    return [match.version for match in club.stored.matches()]


@pytest.mark.parametrize("command", ["move", "abort", "resign", "draw", "takeback", "hint"])
@pytest.mark.parametrize("doubt", ["in another channel", "has just ended"])
async def test_every_command_asks_before_it_reaches_beyond_the_channel_or_past_an_ending(
    club, command, doubt
):
    table = await club.against_computer(level=1)
    if command == "takeback":
        await move(club, "d1-d2", table.home)
    if doubt == "has just ended":
        channel = club.channel
        await (await club.start()).command(club.bob, "abort")
    else:
        channel = club.server.create_text_channel("chat")
    before = versions(club)
    if command == "move":
        asked = await move(club, "a1-a2", channel)
    else:
        asked = await club.ann.slash(channel, f"match {command}")
    assert doubt in private(asked)
    assert "match #1, Jul-Gonu against Computer?" in private(asked)
    assert labels(asked.response) == ["Confirm", "Cancel"]
    assert versions(club) == before
    answer = await club.ann.click(asked.response, label="Confirm")
    if command == "hint":
        assert "Try **" in answer.response.content
    elif command != "draw":
        assert versions(club)[0] > before[0]


async def test_a_move_typed_twice_is_not_played_in_a_second_match_even_after_a_restart(club):
    first, second = await club.start(), await club.start(black=club.cat)
    await move(club, "a1-a2", match="1")
    await club.restart()
    asked = await move(club, "a1-a2")
    assert private(asked) == (
        "You have just played in match #1, Jul-Gonu against Bob.\nDo you mean match #2, Jul-Gonu against Cat?"
        "\nThe move to play is **a1-a2**."
    )
    assert club.moves(second) == []
    await club.ann.click(asked.response, label="Confirm")
    assert club.moves(first) == club.moves(second) == ["a1-a2"]


async def test_a_suggested_move_in_each_of_two_matches_needs_no_question(club):
    tables = await club.start(), await club.start()
    for table in tables:
        suggested = await club.ann.autocomplete(club.channel, "julgonu move", "move", "b1")
        assert suggested[0]["name"] == f"b1-b2 (match #{table.number})"
        await move(club, suggested[0]["value"])
        assert club.moves(table) == ["b1-b2"]


async def test_nothing_is_asked_once_the_other_match_is_no_longer_recent(club):
    _, second = await club.start(), await club.start()
    await move(club, "a1-a2", match="1")
    await club.env.advance_time(11 * MINUTE)
    await move(club, "b1-b2")
    assert club.moves(second) == ["b1-b2"]


async def test_nothing_is_asked_in_a_match_that_was_begun_or_played_since_an_ending(club):
    running = await club.start()
    await (await club.start()).command(club.bob, "abort")
    await club.env.advance_time(1)
    await running.play("a1-a2", "a4-a3")
    await move(club, "b1-b2")
    assert len(club.moves(running)) == 3
    await running.resign(club.bob)
    await club.env.advance_time(1)
    rematch = await club.start()
    await move(club, "a1-a2")
    assert club.moves(rematch) == ["a1-a2"]


async def test_without_threads_each_channel_means_its_own_match(club):
    await club.start("loa")
    await club.change_settings(threads=False)
    await club.restart()
    tables = [await club.start(channel=club.server.create_text_channel(name)) for name in ("one", "two")]
    assert [table.home.name for table in tables] == ["one", "two"]
    for table in tables:
        await move(club, "a1-a2", table.home)
        assert club.moves(table) == ["a1-a2"]


async def test_a_suggestion_and_a_match_option_that_disagree_are_asked_about(club):
    first, second = await club.start(), await club.start()
    asked = await move(club, "a1-a2 (match #1)", match="2")
    assert [label[:2] for label in options(asked.response)] == ["#1", "#2"]
    assert club.moves(first) == club.moves(second) == []
    await choose(club.ann, asked.response, "#1 ")
    await move(club, "b1-b2 (match #2)", match="2")
    assert (club.moves(first), club.moves(second)) == (["a1-a2"], ["b1-b2"])


async def test_abort_acts_at_once_only_if_the_match_is_named_or_in_its_thread(club):
    named = await club.start()
    assert "Abort match #1, Jul-Gonu against Bob?" in private(
        await club.ann.slash(club.channel, "match abort")
    )
    assert club.result(named) is None
    done = await club.ann.slash(club.channel, "match abort", match="1")
    assert "You aborted match #1, Jul-Gonu against Bob." in private(done)
    in_thread = await club.start()
    await club.ann.slash(in_thread.home, "match abort")
    assert club.result(named) == club.result(in_thread) == "void"


async def test_a_late_abort_does_not_advise_resigning_another_match(club):
    await (await club.start()).play("a1-a2", "a4-a3")
    await (await club.start()).command(club.bob, "abort")
    refusal = private(await club.ann.slash(club.channel, "match abort"))
    assert "match #2, Jul-Gonu against Bob, has just ended: Black aborted the match." in refusal
    assert "resign" not in refusal


async def test_the_picker_the_confirmation_and_the_acknowledgement_name_the_match(club):
    table = await club.start("loa")
    picking = await club.ann.click(table.board, label="b1")
    assert "match #1, Lines of Action against Bob" in private(picking)
    await club.start("foxhounds")
    await club.press(club.ann, "prefer:confirm_moves:1")
    asked = await club.ann.slash(club.channel, "foxhounds move", move="@e1 e1-d2")
    assert "match #2, Fox and Hounds against Bob" in private(asked)
    await club.ann.click(asked.response, label="Confirm")
    assert "You played **@e1 e1-d2** in match #2, Fox and Hounds against Bob." in asked.response.content
    assert reported_moves(asked.response.content) == "@e1 e1-d2"
