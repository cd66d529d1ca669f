"""What a match's board says and offers."""

from bot.rules import new_game
from bot.rules.gamefile.scanning import reported_moves
from rendering import render_board
from tests.support.club import controls, labels, private


async def test_a_placement_names_its_piece_and_can_be_pasted_back(club):
    fox, parachute = await club.start("foxhounds"), await club.start("loa", variant="parachute")
    assert "choose where to place the Fox." in fox.board.content
    for table, turn, news in (
        (fox, "@e1 e1-d2", "Ann placed the Fox on **e1**, and played **e1-d2**."),
        (parachute, "a3-c3 @d4", "Ann played **a3-c3**, and placed a black checker on **d4**."),
    ):
        await table.play(turn)
        assert news in table.board.content
        assert reported_moves(news) == turn
    assert reported_moves("Ann placed the Fox (**@e1**), and played **e1-d2**.") == "@e1 e1-d2"


async def test_a_boards_buttons_keep_their_places(club):
    table, rows = await club.start(), []
    for move in ("a1-a2", "a4-a3", "b1-b2"):
        rows.append([each["label"] for each in controls(table.board)[-4:]])
        await table.play(move)
    assert rows == [["Draw", "Undo", "Explore", last] for last in ("Abort", "Abort", "Resign")]


async def test_a_first_board_against_the_computer_warns_of_hints_and_aborts_at_one_tap(club):
    untouched = await club.against_computer(side="black", level=1)
    assert "Only a win without hints" in untouched.board.content
    assert "aren't playing" in private(await club.bob.click(untouched.board, label="Abort"))
    await club.ann.click(untouched.board, label="Abort")
    assert club.result(untouched) == "void"
    played = await club.against_computer(level=1)
    await club.ann.slash(played.home, "julgonu move", move="a1-a2")
    assert "Only a win without hints" not in played.board.content


async def test_all_three_of_the_computers_moves_are_drawn(club):
    table = await club.against_computer("loa", variant="four-player", level=1)
    await club.ann.slash(table.home, "loa move", move=str(club.game(table).legal_moves()[0]))
    game, (picture,) = club.game(table), table.board.attachments
    assert len(game.moves) == 4
    assert await picture.read() == render_board(game, turns=3) != render_board(game)
    assert [seat in picture.description for seat in ("Black 1 moved", "White 1 moved")] == [True, False]


async def test_takeback_is_offered_only_to_those_who_have_moved(club):
    alone = await club.against_computer(side="black", level=1)
    assert len(club.moves(alone)) == 1
    assert "Undo" not in labels(alone.board)
    table = await club.start()
    await table.play("a1-a2")
    assert "Undo" in labels(table.board)
    assert "Undo" in labels((await table.command(club.ann, "board")).response)
    assert "Undo" not in labels((await table.command(club.bob, "board")).response)


async def test_a_board_warns_of_the_draw_after_100_quiet_moves(club):
    table, game = await club.start(), new_game("julgonu")
    while game.quiet_moves < 80:
        quiet = (game.play(move) for move in game.legal_moves() if not move.captured)
        game = next(after for after in quiet if not after.outcome and after.position not in game.positions)
    club.set_moves(table, game.moves[:-1])
    await club.bob.slash(table.home, "julgonu move", move=str(game.moves[-1]))
    assert "the game is drawn in 20 moves" in table.board.content
