"""Matches that start from a position, and the buttons that lead to the analysis board or to another try."""

import pytest

from bot.rules.gamefile import read_games
from tests.support import internals
from tests.support.club import labels, private

# Black moves first, and wins at once with c2xc3.
BLACK_WINS = "4/bw2/2b1/b2w b"
# White can hold the draw, but c2-c3 loses at once.
DRAWN = "4/b2b/2w1/2w1 w"
ONLY_A_PASS = "w6w/8/8/8/8/8/ww4ww/bw4wb b"


async def test_a_challenge_shows_its_position_and_everything_after_it_starts_there(club):
    card = (
        await club.ann.slash(club.channel, "julgonu challenge", side="white", position=BLACK_WINS)
    ).response
    assert f"`{BLACK_WINS}`" in card.content
    assert f"White: {club.ann.mention}\nBlack, moving first: *open seat*" in card.content
    assert "Black to move" in card.attachments[0].description
    await club.bob.click(card, label="Accept")
    table = club.newest()
    assert "from a position" in card.content
    await club.restart()
    await table.play("c2xc3")
    assert club.result(table) == "black"

    (file,) = internals.uploads_of(club.env, (await table.command(club.ann, "export")).response)
    assert str(read_games(file)[0].game.positions[0]) == BLACK_WINS
    replay = (await table.command(club.ann, "replay")).response
    assert "Black: a1, a3, c2." in replay.attachments[0].description
    assert "win for Black" in private(await table.command(club.ann, "review"))
    await club.ann.click(table.board, label="Rematch")
    await club.bob.click(table.board, label="Rematch")
    assert [match.terms.start for match in club.stored.matches()] == [BLACK_WINS] * 2
    assert club.newest().mover == club.ann
    assert club.stored.exported("tallies") == club.stored.exported("streaks") == []


@pytest.mark.parametrize("command", ["challenge", "computer"])
async def test_a_position_that_no_match_can_start_from_is_refused_with_the_reason(club, command):
    for game, position, reason in (
        ("julgonu", "b3/4/4/wwww b", "Black has one stone left"),
        ("julgonu", "bbbb/b3/4/wwww w", "Too many pieces"),
        ("julgonu", "`", "The usual start of Jul-Gonu is `bbbb/4/4/wwww w`"),
        ("foxhounds", "1b1b1b1b/8/8/8/8/8/8/1w6 w", "dark squares only"),
        ("loa", ONLY_A_PASS, "Black can only pass"),
    ):
        assert reason in private(await club.ann.slash(club.channel, f"{game} {command}", position=position))
    assert club.stored.matches() == club.stored.challenges() == []


async def test_a_match_from_a_position_cannot_be_rated(club):
    refusal = await club.ann.slash(club.channel, "julgonu challenge", rated=True, position=BLACK_WINS)
    assert "can't be rated" in private(refusal)


async def test_against_the_computer_one_moves_first_and_beats_no_level(club):
    table = await club.against_computer(position=BLACK_WINS)
    await table.play("c2xc3")
    assert club.result(table) == "black"
    assert club.stored.exported("levels_beaten") == []
    assert "Retry from my mistake" not in labels(table.board)
    table = await club.against_computer(position=BLACK_WINS, side="white", level=5)
    assert club.moves(table) == ["c2xc3"]


async def test_in_four_player_the_member_gets_the_seat_that_is_to_move(club):
    position = "1WWWWWW1/b6B/b6B/b6B/b6B/b6B/b6B/1wwwwww1 B"
    table = await club.against_computer("loa", variant="four-player", position=position)
    assert "your turn as **Black 2**" in table.board.content
    assert club.moves(table) == []


async def test_a_player_cannot_play_the_computer_from_a_running_matchs_position(club):
    table = await club.start()
    await table.play("a1-a2", "d4-d3", "b1-b2", "c4-c3", "b2-b3")
    for member in table.players:
        refusal = await member.slash(
            club.channel, "julgonu computer", position=str(club.game(table).position)
        )
        assert "too close to a match" in private(refusal)


async def test_a_board_a_replay_and_an_import_lead_to_the_analysis_board(club):
    table = await club.start()
    await table.play("a1-a2", "d4-d3")
    assert "Move 2 of 2" in private(await club.cat.click(table.board, label="Explore"))
    own_copy = (await table.command(club.dan, "board")).response
    assert "Move 2 of 2" in private(await club.dan.click(own_copy, label="Explore"))
    replay = (await table.command(club.ann, "replay")).response
    await club.ann.click(replay, label="Back")
    opened = private(await club.ann.click(replay, label="Explore"))
    assert "**Analysis board** · match #1\nMove 1 of 2" in opened
    file = ("game.txt", b'[Game "julgonu"]\n\n1. b1-b2 *')
    imported = (await club.dan.slash(club.channel, "import", file=file)).response
    assert "Computer's view" in labels((await club.dan.click(imported, label="Explore")).response)


async def lose_to_a_mistake(club):
    """White and the computer make a safe move each, which leads to DRAWN, and White then errs."""
    table = await club.against_computer(position="b3/3b/2w1/1w2 w", level=5)
    club.forge(table, moves=("b1-c1", "a4-a3"), seats_moved=frozenset({0, 1}), move_times=(0, 0))
    await club.ann.slash(table.home, "julgonu move", move="c2-c3")
    assert club.result(table) == "black"
    return table


async def test_try_again_after_a_loss_to_the_computer_goes_back_to_before_the_mistake(club):
    table = await lose_to_a_mistake(club)
    assert "aren't playing" in private(await club.bob.click(table.board, label="Retry from my mistake"))
    answer = await club.ann.click(table.board, label="Retry from my mistake")
    assert "back before move 3, where you played **c2-c3**" in private(answer)
    terms = club.stored.match(2).terms
    assert (terms.start, terms.level) == (DRAWN, 5)
    assert "your turn as **White**" in club.newest().board.content
    assert "already, in match #2" in private(await club.ann.click(table.board, label="Retry from my mistake"))


async def test_trying_a_mistake_again_says_whose_side_one_gets(club):
    table = await lose_to_a_mistake(club)
    taken_over = private(await club.press(club.ann, "retrymove:m1:1"))
    assert "You take over as **Black**, to find a better move 2 than **a4-a3**" in taken_over
    assert "where you played **c2-c3**" in private(await club.press(club.ann, "retrymove:m1:2"))
    assert "You take over as **White**" in private(await club.press(club.bob, "retrymove:m1:2"))
    after_the_end = f"retrymove:m1:{len(club.moves(table)) + 1}"
    assert "don't know that control" in private(await club.press(club.ann, after_the_end))


async def test_a_reviews_mistake_can_be_explored_and_tried_again(club):
    table = await lose_to_a_mistake(club)
    mistake = (await table.command(club.ann, "review")).response
    assert f"`{DRAWN}`" in private(await club.ann.click(mistake, label="Explore"))
    await club.ann.click(mistake, label="Retry against the computer")
    terms = club.stored.match(2).terms
    assert (terms.start, terms.level) == (DRAWN, 5)
    assert "Better was" in mistake.content
