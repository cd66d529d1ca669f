"""The analysis board: moving for both sides, old taps, the computer's view, and what is stored."""

import json
import re

import pytest

from bot.analysis.lines import KEPT_EACH
from bot.rules.gamefile import read_games
from tests.support import internals
from tests.support.club import DAY, choose, controls, id_of, labels, options, private

VIEW, PLAY = "Computer's view", "Play from here"
OPENING = ["a1-a2", "d4-d3", "b1-b2", "c4-c3", "b2-b3"]


class Board:
    """One member's analysis board, which is a single private message."""

    def __init__(self, member, result):
        assert "Analysis board" in private(result)
        self.member, self.message = member, result.response

    @property
    def text(self):
        return self.message.content

    @property
    def position(self):
        return self.text.split("option: `")[1].split("`")[0]

    async def tap(self, *taps):
        for label in taps:
            result = await self.member.click(self.message, label=label)
        return result

    async def play(self, *moves):
        for move in moves:
            await self.tap(*([move] if move in labels(self.message) else move.split("-")))


async def explore(club, command="julgonu", member=None, **given):
    member = member or club.ann
    return Board(member, await member.slash(club.channel, f"{command} explore", **given))


def stored_moves(club):
    return club.stored.exported("analysis_lines", "moves")


async def test_one_moves_for_both_sides_steps_about_and_exports_across_a_restart(club):
    board = await explore(club)
    await board.play("a1-a2", "d4-d3")
    await club.restart()
    await board.play("b1-b2")
    await board.tap("Back", "Back")
    assert "Move 1 of 3: White, **a1-a2**" in board.text
    assert "**Black** to move" in board.text
    await board.play("d4-d3")
    assert "Move 2 of 3" in board.text
    await choose(club.ann, board.message, "The start")
    await board.tap("Next")
    await board.play("a4-a3")
    assert board.position == "1bbb/b3/w3/1www w"
    assert "Next" not in labels(board.message)
    (file,) = internals.uploads_of(club.env, (await board.tap("Export")).response)
    assert list(map(str, read_games(file)[0].game.moves)) == ["a1-a2", "a4-a3"]
    assert club.public() == []


async def test_a_parachute_turn_fits_five_rows_and_reads_as_text(club):
    await club.press(club.ann, "prefer:text_board:1")
    board = await explore(club, "loa", variant="parachute", rules="tournament")
    assert "Parachute, tournament rules" in board.text
    assert "White: " in board.text
    await board.tap("a3")
    assert "Where does the checker on **a3** go?" in board.text
    await board.tap("Back", "a3", "c3")
    assert len(board.message.components) == 5
    assert {"Pass", "Back", VIEW, PLAY} <= set(labels(board.message))
    await choose(club.ann, board.message, "e5")
    assert stored_moves(club) == ["a3-c3 @e5"]
    assert "e5" in board.message.attachments[0].description


async def test_a_typed_position_is_read_or_refused_with_an_example(club):
    board = await explore(club, position="`b2b/4/4/wwww b`")
    assert board.position == "b2b/4/4/wwww b"
    over = await explore(club, position="b3/4/4/wwww b")
    assert "**White wins**: Black has one stone left." in over.text
    assert [control["label"] for control in controls(over.message)] == ["Share"]
    refusal = private(await club.ann.slash(club.channel, "julgonu explore", position="bbbb/4/wwww w"))
    assert "4 ranks" in refusal
    assert "`bbbb/4/4/wwww w`" in refusal


async def test_double_and_stale_taps_change_nothing_more(club):
    board = await explore(club)
    seen = internals.snapshot(club.env, board.message)
    first, other, play = (id_of(board.message, label) for label in ("a1-a2", "b1-b2", PLAY))
    taps = [internals.prepare_click(club.env, club.ann, seen, first) for _ in range(2)]
    await internals.deliver(club.env, *taps)
    for stale in (other, play):
        await internals.deliver(club.env, internals.prepare_click(club.env, club.ann, seen, stale))
        assert "out of date" in board.text
        assert "Move 1 of 1" in board.text
    assert stored_moves(club) == ["a1-a2"]
    assert club.stored.matches() == []


async def test_a_control_reaches_neither_anothers_line_nor_one_made_after_a_restore(club):
    board = await explore(club)
    old = id_of(board.message, "a1-a2")
    assert "no longer kept" in private(await club.press(club.bob, old))
    club.sql("DELETE FROM analysis_lines")
    await explore(club)
    assert "no longer kept" in private(await club.press(club.ann, old))
    assert stored_moves(club) == [""]


async def test_odd_arguments_are_answered_and_change_nothing(club):
    board = await explore(club)
    _, line, checksum, *_ = id_of(board.message, "a1-a2").split(":")
    for odd in (
        f"linepick:{line}:{checksum}:0:h8",
        f"linepick:{line}:{checksum}:0:a1a4",
        f"linepick:{line}:{checksum}:0:💥",
        f"linestep:{line}:{'9' * 18}:next",
        f"linerestore:{line}",
        *("explore:x1:0", "explore:m:0", "explore:i1:0", "retrymove:m1:0", "retrymatch:1"),
    ):
        assert "went wrong" not in private(await club.press(club.ann, odd))
    assert stored_moves(club) == [""]


async def test_a_variation_leaves_the_match_alone_and_can_return_to_it(club):
    table = await club.start()
    await table.play(*OPENING)
    board = Board(club.cat, await table.command(club.cat, "explore"))
    assert "Move 5 of 5" in board.text
    await choose(club.cat, board.message, "2.")
    await board.play("c1-c2")
    assert "your variation" in board.text
    await board.tap("Back")
    assert "Move 2 of 5" in board.text
    assert "your variation begins at move 3" in board.text
    await board.play("b1-b2")
    assert "Move 3 of 5" in board.text
    assert "The game as it was played" not in options(board.message)
    await board.play("a4-a3")
    await choose(club.cat, board.message, "The game as it was played")
    assert "Move 3 of 5" in board.text
    assert club.moves(table) == OPENING


async def test_the_view_gives_every_result_in_a_solved_game_and_an_estimate_elsewhere(club):
    board = await explore(club, position="4/wb2/2w1/w2b w")
    await board.tap(VIEW)
    assert "**White wins**: c2xc3 in 1" in board.text
    assert "An arrow suggests c2xc3" in board.message.attachments[0].description
    board = await explore(club, "loa")
    await board.tap(VIEW)
    assert "Best is **" in board.text
    assert "(estimate)" in board.text
    assert len(re.findall(r"^\*\*\S+\*\*(?:, \S+){4}: ", board.text, re.MULTILINE)) == 3
    assert labels(board.message)[-1] == PLAY


@pytest.mark.parametrize("who", ["ann", "cat"])
async def test_a_running_match_gets_no_help_however_far_the_line_goes(club, who):
    table, member = await club.start(), getattr(club, who)
    board = Board(member, await table.command(member, "explore"))
    await board.play(*OPENING)
    assert not {VIEW, PLAY} & set(labels(board.message))
    position = next(c["custom_id"] for c in controls(board.message)).split(":")[1:4]
    for name in ("lineview", "lineplay"):
        refusal = await club.press(member, ":".join([name, *position]))
        assert "still being played" in private(refusal)
    assert "still being played" in private(await club.press(member, f"retrymove:m{table.number}:0"))
    await table.resign(club.bob)
    await board.tap("Back", VIEW)
    assert "Every move's result" in board.text


@pytest.mark.parametrize("who", ["ann", "cat"])
async def test_typing_a_running_matchs_position_gets_no_help(club, who):
    table = await club.start()
    await table.play(*OPENING)
    board = await explore(club, member=getattr(club, who), position=str(club.game(table).position))
    for moves in ([], ["d3-d2", "a2-a3", "c3-c2", "a3-a2"]):
        await board.play(*moves)
        for label in (VIEW, PLAY):
            assert "too close to a match" in private(await board.tap(label))


async def test_the_view_of_ones_own_match_with_the_computer_counts_as_a_hint(club):
    table = await club.against_computer()
    await Board(club.bob, await table.command(club.bob, "explore")).tap(VIEW)
    assert club.stored.exported("unaided_matches", "match_id") == [table.number]
    await Board(club.ann, await table.command(club.ann, "explore")).tap(VIEW)
    assert club.stored.exported("unaided_matches") == []


async def test_play_from_here_starts_one_match_for_the_side_to_move_and_keeps_the_board(club):
    board = await explore(club)
    await board.play("a1-a2")
    seen, play = internals.snapshot(club.env, board.message), id_of(board.message, PLAY)
    taps = [internals.prepare_click(club.env, club.ann, seen, play) for _ in range(2)]
    await internals.deliver(club.env, *taps)
    (match,) = club.stored.matches()
    assert (match.terms.start, match.terms.level, match.terms.rated) == ("bbbb/4/w3/1www b", 1, False)
    assert "your turn as **Black**" in club.newest().board.content
    assert "Analysis board" in board.text


async def test_lines_are_bounded_and_expire_a_week_after_their_last_change(club):
    oldest = await explore(club)
    await club.env.advance_time(DAY)
    for _ in range(KEPT_EACH):
        newest = await explore(club)
    assert len(stored_moves(club)) == len(club.sql("SELECT * FROM jobs WHERE kind = 'analysis line'")) == 20
    assert "no longer kept" in private(await oldest.tap("a1-a2"))
    await club.env.advance_time(6 * DAY)
    await newest.play("a1-a2")
    await club.env.advance_time(2 * DAY)
    assert stored_moves(club) == ["a1-a2"]
    await club.env.advance_time(6 * DAY)
    assert stored_moves(club) == []


async def test_lines_are_exported_and_erased_with_the_members_data(club):
    await (await explore(club)).play("a1-a2")
    await (await explore(club, member=club.bob)).play("b1-b2")
    (file,) = internals.uploads_of(club.env, (await club.ann.slash(club.channel, "privacy export")).response)
    assert [line["moves"] for line in json.loads(file)["analysis lines"]] == ["a1-a2"]
    await club.ann.click((await club.ann.slash(club.channel, "privacy delete")).response, label="Confirm")
    assert stored_moves(club) == ["b1-b2"]
