"""Playing the computer, and learning from it."""

import re

from bot.engine import Hint, Judgement
from bot.rules import PASS
from bot.text import msg
from tests.support import internals
from tests.support.club import id_of, labels, private
from tests.support.games import JULGONU_WHITE_WINS


async def test_a_match_in_a_dm_is_unrated_and_has_no_clock(club):
    first = (await club.ann.user.slash("julgonu computer", level=1)).response
    assert "Due" not in first.content
    await club.ann.user.click(first, label="a1-a2")
    assert "Computer played" in club.ann.user.dm_channel.last_message.content
    (match,) = club.stored.matches()
    assert (match.server_id, match.step) == (0, 2)
    assert (match.terms.rated, match.terms.clock, match.terms.level) == (False, None, 1)


async def test_three_computer_seats_are_told_on_the_board_of_the_members_move(club):
    table = await club.against_computer("loa", variant="four-player")
    mark = club.mark()
    await table.play("b1-b3")
    assert len(club.moves(table)) == 4
    assert table.board.content.count("played") == 4
    assert len(table.boards) == 2
    assert club.pings(mark) == []


async def test_a_takeback_is_granted_and_an_early_draw_is_not(club):
    table = await club.against_computer()
    await table.play("a1-a2")
    assert "declines the draw" in private(await table.command(club.ann, "draw"))
    assert "only recently" in private(await table.command(club.ann, "draw"))
    assert not any("offers a draw" in message.content for message in table.home.history())
    await club.ann.click(table.board, label="Undo")
    assert club.moves(table) == []
    assert table.mover is club.ann


async def test_a_restart_on_the_computers_turn_loses_nothing(club):
    table = await club.against_computer()
    club.env.bot.services.scheduler.pause()
    await table.play("a1-a2")
    assert "thinking" in table.board.content
    await club.restart()
    await club.restart()
    assert len(club.moves(table)) == 2
    assert table.mover is club.ann


async def test_a_hint_tells_the_truth_where_it_is_known_and_can_be_played(club):
    table = await club.against_computer("foxhounds", side="black", level=5)
    hint = await club.ann.click(table.board, label="Hint")
    move, distance = re.match(
        r"Try \*\*(.+)\*\*: it \w.+\.\n-# With best play it wins in (\d+), counting both", private(hint)
    ).groups()
    assert f"arrow suggests {move}" in hint.response.attachments[0].description
    await club.ann.click(hint.response, label=f"Play {move}")
    assert club.moves(table)[2] == move
    assert f"wins in {int(distance) - 2}," in private(await table.command(club.ann, "hint"))


async def test_a_hint_says_when_it_is_an_estimate(club):
    table = await club.against_computer("loa")
    assert "My estimate" in private(await table.command(club.ann, "hint"))
    assert "aren't playing" in private(await table.command(club.bob, "hint"))


async def test_a_running_match_between_people_gets_no_hint_and_no_review(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    assert "Hint" not in labels(table.board)
    assert (
        private(await table.command(club.ann, "hint")) == "Hints are only for matches against the computer."
    )
    assert "still being played" in private(await table.command(club.ann, "review"))


async def test_a_member_has_one_long_task_at_a_time(club):
    table = await club.against_computer()
    seen, hint = internals.snapshot(club.env, table.board), id_of(table.board, "Hint")
    answers = await internals.deliver(
        club.env, *(internals.prepare_click(club.env, club.ann, seen, hint) for _ in "12")
    )
    assert sorted(private(answer)[:5] for answer in answers) == ["I'm s", "Try *"]


async def test_a_hint_whose_first_answer_fails_never_replaces_the_shared_board(club):
    table = await club.against_computer()
    club.env.inject_error("POST", "/interactions/*/callback", status=503)
    assert "Try **" in private(await club.ann.click(table.board, label="Hint"))
    assert "Abort" in labels(table.board)


async def test_matches_against_the_computer_neither_offer_the_next_nor_are_offered(club):
    alone, friendly = await club.against_computer(), await club.start("loa")
    assert (await alone.play("a1-a2")).followups == []
    assert (await friendly.play("b1-b3")).followups == []


async def test_the_computer_takes_a_draw_when_it_is_losing_and_not_when_it_is_winning(club):
    almost_won = JULGONU_WHITE_WINS.split()[:-1]
    winning = await club.against_computer(level=5, side="black")
    club.set_moves(winning, almost_won[:-1])
    assert "declines" in private(await winning.command(club.ann, "draw"))
    assert club.result(winning) is None
    losing = await club.against_computer(level=5)
    club.set_moves(losing, almost_won)
    await losing.command(club.ann, "draw")
    assert club.result(losing) == "draw"
    assert labels(losing.board) == ["Rematch", "Replay", "Review"]


async def test_a_hint_in_a_lost_position_opens_with_its_reason(club):
    table = await club.against_computer("foxhounds", level=5)
    advice, outlook = private(await table.command(club.ann, "hint")).split("\n")
    assert re.fullmatch(r"Try \*\*[a-h]1\*\*: it is the toughest defence that I can find\.", advice)
    cost = "A win with hints doesn't count in `/stats`."
    assert (
        outlook
        == f"-# A perfect opponent could still win in 45 moves, but the lower levels make mistakes. {cost}"
    )


async def test_a_hint_to_pass_has_a_plain_button(club, monkeypatch):
    async def suggest_passing(*_):
        return Hint(PASS, msg("holds the draw"), Judgement(PASS, 0, exact=False))

    table = await club.against_computer("loa", variant="parachute")
    monkeypatch.setattr(club.env.bot.services.hints, "suggest", suggest_passing)
    hint = await table.command(club.ann, "hint")
    assert private(hint).startswith("Try **passing**: it holds the draw.")
    assert labels(hint.response) == ["Pass"]


async def test_no_hint_draw_or_reply_helps_in_a_match_against_a_person(club):
    moves = JULGONU_WHITE_WINS.split()[:8]
    practice, live = await club.against_computer(), await club.start()
    club.set_moves(practice, moves)
    club.set_moves(live, moves)
    for name in ("hint", "draw"):
        assert "too close to a match" in private(await practice.command(club.ann, name))
    await club.ann.slash(practice.home, "julgonu move", move="d2-d3", match=str(practice.number))
    assert club.moves(practice)[:9] == [*moves, "d2-d3"]


async def test_the_board_says_when_the_computer_has_replied_as_level_1(club):
    opening = ["d2-c3", "d4xd2", "d1xd3", "b4xd2xd4", "b2xb4"]
    practice, live = await club.against_computer("alquerque", level=5), await club.start("alquerque")
    club.set_moves(practice, opening[:4])
    club.set_moves(live, opening)
    await club.ann.slash(practice.home, "alquerque move", move=opening[4], match=str(practice.number))
    assert len(club.moves(practice)) == 6
    assert "replied as level 1" in practice.board.content
