"""`/referee`, as a referee and the players see it."""

import re

import pytest

from bot.hosting.check import audit
from bot.rules import new_game
from tests.support import internals
from tests.support.club import DAY, labels, private


@pytest.fixture
async def rex(club):
    """A referee by role, without Manage Server."""
    club.referees = club.server.create_role("Referees")
    await club.env.bot.services.referees.choose_role(club.server.id, club.referees.id)
    return club.join("Rex", roles=[club.referees])


async def act(club, referee, name, **options):
    return await referee.slash(club.channel, f"referee {name}", **{"reason": "As agreed."} | options)


async def win_on_the_board(club):
    table = await club.start("foxhounds", rated=True)
    game = new_game("foxhounds")
    while not (after := game.play(game.legal_moves()[0])).outcome:
        game = after
    await table.let_everyone_move()
    club.set_moves(table, game.moves)
    await table.players[game.seat].slash(table.home, "foxhounds move", move=str(after.moves[-1]))
    return table, after.outcome.winner


async def test_a_result_against_the_board_is_confirmed_told_logged_and_exported(club, rex):
    table, winner = await win_on_the_board(club)
    assert club.result(table) == winner
    suggested = await rex.autocomplete(club.channel, "referee result", "match", "")
    assert [choice["value"] for choice in suggested] == ["1"]
    asked = await act(
        club, rex, "result", match="1", result=winner.other.value, reason="@everyone **engine**"
    )
    assert "Change this to" in private(asked)
    await club.restart()
    mark = club.mark()
    await rex.click(asked.response, label="Confirm")
    assert club.result(table) == winner.other
    assert sorted(club.pings(mark)) == sorted(player.id for player in table.players)
    notice = club.public()[-1].content
    assert f"{rex.mention} changed match #1" in notice
    assert "> @\u200beveryone \\*\\*engine\\*\\*" in notice
    first_id = max(club.stored.exported("ratings"), key=lambda rating: rating["mu"])["user_id"]
    assert first_id == table.players[0 if winner.other == "white" else 1].id
    log, (fox, hounds) = private(await rex.slash(club.channel, "referee log")), table.players
    assert f"Fox and Hounds · {fox.name} vs {hounds.name}" in log
    assert f"from a win for {hounds.name} (Hounds) to **a win for {fox.name} (Fox)**" in log
    assert "(Fox)" in asked.response.content
    assert "a referee changed the result" in private(await table.command(club.ann, "replay"))
    review = await table.command(club.ann, "review")
    assert "goes by the result on the board" in review.response.content
    assert await audit(club.env.bot.services.database.reader, lambda *_: None) == []

    results, games = internals.uploads_of(
        club.env, (await rex.slash(club.channel, "referee export")).response
    )
    assert f'"{winner.other}","corrected"' in results.decode()
    assert f'[Result "{"1-0" if winner.other == "white" else "0-1"}"]' in games.decode()
    assert "Fox won: a referee changed the result" in private(
        await club.cat.slash(club.channel, "import", file=("a.txt", games))
    )


async def test_more_time_shows_on_a_new_board_and_a_ruling_ends_the_match(club, rex):
    table = await club.start(white=rex, black=club.bob)
    await table.let_everyone_move()
    await club.env.advance_time(4 * DAY)
    overdue = club.public(table.home)[-1]
    assert labels(overdue)
    (due,) = set(re.findall(r"<t:(\d+):", private(await act(club, rex, "time", match="1", amount="1d"))))
    assert f"<t:{due}:R>" in table.board.content
    assert "A referee gave Rex 1 day more" in table.board.content
    said = "\n".join(message.content for message in club.public(table.home))
    assert "no win to claim" in said
    assert "more time: **1 day**. ⚠️ The referee's own match." in said

    await rex.click((await act(club, rex, "result", match="1", result="draw")).response, label="Confirm")
    assert "**Draw**: a referee ended the match." in table.board.content


async def test_a_member_who_has_left_is_suspended_and_their_matches_voided(club, rex):
    table = await club.win(club.ann, club.bob, rated=True)
    club.server.remove_member(club.ann)
    asked = await act(club, rex, "suspend", member=club.ann.user, void=True)
    assert "void their 1 rated match" in private(asked)
    mark = club.mark()
    await rex.click(asked.response, label="Confirm")
    assert club.result(table) == "void"
    assert club.bob.id in club.pings(mark)
    assert club.stored.exported("ratings") == club.stored.exported("tallies") == []
    assert "reinstated" in private(await act(club, rex, "reinstate", member=club.ann.user))


async def test_only_a_referee_gets_past_any_command_or_click(club, rex):
    table = await club.start()
    asked = await act(club, rex, "result", match="1", result="void")
    internals.remove_role(club.env, rex, club.referees)
    answers = [
        await rex.click(asked.response, label="Confirm"),
        await act(club, rex, "result", match="1", result="void"),
        await act(club, rex, "time", match="1"),
        *[await act(club, rex, name, member=club.bob) for name in ("suspend", "reinstate")],
        *[await rex.slash(club.channel, f"referee {name}") for name in ("log", "export")],
        *[await club.press(rex, control) for control in ("referee-log:1", "referee-export:1")],
    ]
    assert all("for referees" in private(answer) for answer in answers)
    assert await rex.autocomplete(club.channel, "referee time", "match", "") == []
    assert club.result(table) is None


async def test_a_page_of_the_longest_reasons_is_shown_whole(club, rex):
    for name in ("suspend", "reinstate") * 3:
        await act(club, rex, name, member=club.bob, reason="*" * 200)
    assert "Give a reason" in private(await act(club, rex, "suspend", member=club.bob, reason="\u200b"))
    first = (await rex.slash(club.channel, "referee log")).response
    assert first.content.count(club.bob.mention) == 4
    assert len(first.content) < 2000
    second = (await rex.click(first, label="Older")).response
    assert (second.content.count(club.bob.mention), labels(second)) == (2, ["Newer"])


async def test_a_corrected_match_from_a_position_stays_out_of_the_statistics(club, rex):
    await club.win(club.ann, club.bob)
    before = club.stored.exported("tallies"), club.stored.exported("streaks")
    table = await club.start(position="4/bw2/2b1/b2w b")
    await table.play("c2xc3")
    asked = await act(club, rex, "result", match=str(table.number), result="white")
    await rex.click(asked.response, label="Confirm")
    assert club.result(table) == "white"
    assert (club.stored.exported("tallies"), club.stored.exported("streaks")) == before


async def test_a_page_of_the_log_fits_with_the_longest_names_and_reasons(club, rex):
    club.ann, club.bob, club.cat, club.dan = (club.join("*" * 31 + letter) for letter in "abcd")
    await club.start("loa", variant="four-player")
    for result in ("white", "black", "white", "black"):
        asked = await act(club, rex, "result", match="1", result=result, reason="*" * 200)
        await rex.click(asked.response, label="Confirm")
    log = private(await rex.slash(club.channel, "referee log"))
    assert (log.count("match #1"), log.count("\n> ")) == (4, 4)
    assert len(log) < 2000
