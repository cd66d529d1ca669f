"""Replays, GIFs, export and import."""

import io

import pytest
from PIL import Image

from bot.rules import GAMES, Side, all_forms, find_form, new_game
from bot.rules.gamefile import MAX_FILE_BYTES, read_game
from rendering import Ending, render_board, render_replay
from tests.support.club import DAY, choose, labels, options, private
from tests.support.diagrams import form_id, quiet_game, random_game
from tests.support.games import JULGONU_WHITE_WINS

MOVES = JULGONU_WHITE_WINS.split()


async def finished(club):
    table = await club.start()
    await table.play(*MOVES)
    return table


def newest_import(club):
    return max(club.stored.exported("imports"), key=lambda game: game["id"])["moves"].split()


async def import_file(club, data, name="game.txt", **options):
    return await club.cat.slash(club.channel, "import", file=(name, data), **options)


async def test_anyone_can_step_through_a_match_without_disturbing_others(club):
    await finished(club)
    before = len(club.public())
    replay = (await club.cat.click(club.public()[-1], label="Replay")).response
    assert replay.ephemeral
    assert labels(replay)[:2] == ["Next", "Last"]
    for label, number in (("Next", 1), ("Last", 13), ("Back", 12)):
        await club.cat.click(replay, label=label)
        assert f"Move {number} of 13" in replay.content
    await club.restart()
    await choose(club.cat, replay, "2. ")
    assert await replay.attachments[0].read() == render_board(
        new_game("julgonu").play(MOVES[0]).play(MOVES[1])
    )
    await club.cat.click(replay, label="First")
    assert "The start" in replay.content
    assert len(club.public()) == before


async def test_by_default_the_latest_match_is_meant(club):
    await finished(club)
    await club.win(club.ann, club.cat, "loa")
    assert "match #2" in private(await club.ann.slash(club.channel, "match replay"))
    assert "Move 5 of 13" in private(await club.bob.slash(club.channel, "match replay", move=5))
    assert "no match here yet" in private(await club.dan.slash(club.channel, "match replay"))


async def test_a_gif_has_every_move_and_holds_the_last(club):
    table = await finished(club)
    replay = (await table.command(club.ann, "replay")).response
    gif = Image.open(
        io.BytesIO(await (await club.ann.click(replay, label="GIF")).response.attachments[0].read())
    )
    first = gif.info["duration"]
    gif.seek(len(MOVES))
    assert gif.n_frames == len(MOVES) + 1
    assert gif.info["duration"] >= 4 * first


async def test_a_game_of_1000_moves_can_be_listed_stepped_through_and_animated(club):
    table = await club.start("loa")
    club.set_moves(table, quiet_game(find_form("loa"), 999).moves)
    await club.bob.slash(table.home, "loa move", move=str(club.game(table).legal_moves()[0]))
    summary = (
        await choose(club.ann, (await club.ann.slash(club.channel, "history")).response, "#1 ")
    ).response
    assert len(read_game(await summary.attachments[1].read()).game.moves) == 1000
    replay = (await club.ann.click(summary, label="Replay")).response
    await choose(club.ann, replay, "Moves 976 to 1,000")
    await choose(club.ann, replay, "1000. ")
    assert "Move 1,000 of 1,000" in replay.content
    # A busy machine can take longer over a thousand frames than SimCord usually waits for the bot.
    club.env.settle_timeout = 110
    (gif,) = (await club.ann.click(replay, label="GIF")).response.attachments
    assert gif.size <= 10 * 1024 * 1024


async def test_an_export_has_the_tags_and_keeps_a_name_as_text(club):
    awkward = club.join("x", nick='a"] [Result "0-1')
    table = await club.start(white=awkward)
    await table.play("a1-a2")

    async def exported():
        return (await (await table.command(club.bob, "export")).response.attachments[0].read()).decode()

    assert '[Result "*"]' in await exported()
    await table.resign(club.bob)
    record = read_game(await exported())
    assert record.players == ('a"] [Result "0-1', "Bob")
    assert (record.result, record.termination, record.clock) == ("1-0", "Black resigned", "3d")
    assert record.date == club.env.now().date()


async def test_an_aborted_match_is_exported_without_a_result(club):
    table = await club.start()
    await table.command(club.ann, "abort")
    assert b'[Result "*"]' in await (await table.command(club.bob, "export")).response.attachments[0].read()


async def test_export_and_then_import_gives_the_same_game_in_every_form(club):
    for form in all_forms():
        game = random_game(form, 3, 30)
        chosen = {"variant": form.variant, "rules": form.rules} if form.has_rule_sets else {}
        table = await club.start(form.kind.key, **chosen)
        club.set_moves(table, game.moves)
        (file,) = (await table.command(club.ann, "export")).response.attachments
        replay = (await import_file(club, await file.read(), file.filename)).response
        assert await replay.attachments[0].read() == render_board(game), form_id(form)
        assert newest_import(club) == club.moves(table)
    assert club.stored.exported("tallies") == []


async def test_a_bare_move_list_as_notepad_saves_it(club):
    data = "My game\r\n\r\n1. B1–B2 {nice} b4 to b3\r\n".encode("utf-16")
    assert "game" in private(await import_file(club, data, "GAME.PGN"))
    assert "Move 2 of 2" in private(await import_file(club, data, "GAME.PGN", game="julgonu"))


async def test_a_file_of_many_games_asks_which(club):
    data = b"".join(f'[Game "julgonu"]\n[White "No {n}"]\n\n1. a1-a2 *\n\n'.encode() for n in range(1, 31))
    asked = await import_file(club, data)
    assert "holds 30 games" in private(asked)
    assert "No 30" in private(await choose(club.cat, asked.response, "30. "))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'[Game "julgonu"]\n\n1. a1-a2 a4-a3\n2. b1-b4\n', "line 4"),
        (render_board(new_game("loa")), "picture"),
        (b"", "no game in that file"),
        (b" " * (MAX_FILE_BYTES + 1), "too large"),
    ],
    ids=["illegal move", "picture", "empty", "too large"],
)
async def test_a_bad_file_gets_a_plain_reason(club, data, reason):
    assert reason in private(await import_file(club, data))
    assert club.stored.exported("imports") == []


async def test_a_file_past_the_limit_is_not_downloaded(club, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", None)
    assert "256 KiB" in private(await import_file(club, b" " * (10 * MAX_FILE_BYTES)))


async def test_an_import_is_kept_for_30_days(club):
    replay = (await import_file(club, b"a1-a2", game="julgonu")).response
    await club.env.advance_time(29 * DAY)
    assert "The start" in private(await club.cat.click(replay, label="Back"))
    await club.env.advance_time(2 * DAY)
    assert "no longer kept" in private(await club.cat.click(replay, label="Next"))


async def test_an_import_is_its_owners_alone_and_the_oldest_make_room(club, monkeypatch):
    monkeypatch.setattr("bot.records.imports.KEPT_EACH", 2)
    for _ in range(3):
        await import_file(club, b"a1-a2", game="julgonu")
    assert sorted(club.stored.exported("imports", "id")) == [2, 3]
    assert "no longer kept" in private(await club.press(club.ann, "replay:i3:0:open"))


async def test_the_longest_summary_is_not_cut(club, monkeypatch):
    monkeypatch.setattr("cogs.records.replay_messages._ROOM_FOR_MOVES", 2000)
    club.ann, club.bob, club.cat, club.dan = (
        club.join(f"m{n}", nick=sign * 32) for n, sign in enumerate("*_~|")
    )
    await club.press(club.ann, "prefer:text_board:1")
    table = await club.start("loa", variant="four-player", rules="tournament", rated=True)
    club.set_moves(table, quiet_game(find_form("loa", "four-player", "tournament"), 100).moves)
    await table.resign(club.bob)
    assert private(await club.press(club.ann, "summary:1")).endswith("moves are in the file.")


async def test_a_gif_has_the_viewers_side_below_if_they_prefer_it(club):
    table = await club.start()
    await table.play("a1-a2")
    for member, flipped in ((club.bob, True), (club.ann, False)):
        await club.press(member, "prefer:own_side_below:1")
        (gif,) = (await club.press(member, "gif:m1")).response.attachments
        assert await gif.read() == render_replay(club.game(table), flipped=flipped)


async def test_the_menus_reach_every_move(club):
    table = await club.start("loa")
    club.set_moves(table, quiet_game(find_form("loa"), 51).moves)
    replay = (await table.command(club.ann, "replay")).response
    offered = []
    for part in ("Moves 1 to 25", "Moves 26 to 50", "Move 51"):
        await choose(club.ann, replay, part)
        offered += [label for label in options(replay) if label[0].isdigit()]
    assert offered == [f"{number}. {move}" for number, move in enumerate(club.moves(table), start=1)]


async def test_only_a_live_match_opens_at_its_latest_move(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    assert "Move 2 of 2" in private(await table.command(club.ann, "replay"))
    assert "The start" in private(await club.ann.slash(table.home, "match replay", move=0))
    assert "The start" in private(await club.press(club.ann, "replay:m1:0:open"))
    summary = (await club.press(club.ann, "summary:1")).response
    assert "Move 2 of 2" in private(await club.ann.click(summary, label="Replay"))
    await table.resign(club.bob)
    assert "The start" in private(await table.command(club.ann, "replay"))


async def test_an_export_and_an_import_say_how_moves_are_numbered(club):
    table = await club.win(club.ann, club.bob)
    sent = await table.command(club.ann, "export")
    assert "Game files number whole rounds" in private(sent)
    opened = await import_file(club, await sent.response.attachments[0].read())
    assert "Here each move has its own number" in private(opened)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("a1-a2 Resigns", Ending(Side.WHITE, "Black resigned")),
        ("a1-a2 0-1", Ending(Side.BLACK, "")),
        ("a1-a2 1/2-1/2", Ending(None, "")),
        ('[Termination "aborted"]\na1-a2 *', Ending(None, "aborted", is_void=True)),
        ("a1-a2 *", None),
    ],
)
async def test_an_import_is_drawn_with_the_result_in_its_file(club, text, ending):
    replay = (await import_file(club, text.encode(), game="julgonu")).response
    game = new_game("julgonu").play("a1-a2")
    assert await replay.attachments[0].read() == render_board(game, ending=ending)
    await club.cat.click(replay, label="Back")
    assert "White to move" in replay.attachments[0].description


async def test_a_file_that_fits_one_game_opens_with_a_note(club):
    opened = private(await import_file(club, b"b1-b3 a2-c2 g1-g3 h7-f7"))
    assert "its moves fit only Lines of Action" in opened
    assert "Move 4 of 4" in opened
    assert club.stored.exported("import_files") == []


async def test_a_file_that_fits_several_games_gets_a_menu_that_outlives_a_restart(club):
    menu = (await import_file(club, '[White "Zoë"]\n*'.encode("cp1252"))).response
    assert options(menu) == [kind.title for kind in GAMES.values()]
    await club.restart()
    assert "no longer kept" in private(await club.press(club.ann, "importas:1:loa"))
    opened = private(await choose(club.cat, menu, "Alquerque"))
    assert "Alquerque" in opened
    assert "Zoë" in opened
    assert "not Unicode" in opened
    await club.env.advance_time(DAY + 1)
    assert "no longer kept" in private(await choose(club.cat, menu, "Alquerque"))


async def test_a_file_that_fits_no_game_gets_a_menu_that_leads_to_its_mistake(club):
    menu = (await import_file(club, b"1. b1-b3 a2-c2\n2. g1-g8")).response
    assert len(options(menu)) == len(GAMES)
    assert "line 2" in private(await choose(club.cat, menu, "Lines of Action"))


async def test_waiting_files_are_few_and_are_exported_and_erased(club):
    for number in range(4):
        await import_file(club, f"{{File {number}}} g1-g8".encode())
    assert sorted(club.stored.exported("import_files", "id")) == [2, 3, 4]
    exported = (await club.cat.slash(club.channel, "privacy export")).response.attachments
    assert b"{File 3} g1-g8" in b"".join([await file.read() for file in exported])
    await club.cat.click((await club.cat.slash(club.channel, "privacy delete")).response, label="Confirm")
    assert club.sql("SELECT * FROM import_files") == []


async def test_many_notes_do_not_crowd_out_the_one_about_colours(club, monkeypatch):
    monkeypatch.setattr("cogs.records.file_messages._ROOM_FOR_NOTES", 250)
    text = 'Friday night\n[Black "Zoë"]\n[White "Bob"]\n[Odd "tag"]\n1. b1-b3 {good} a2-c2'
    data = text.encode("cp1252")
    first, *_, last = read_game(data, "loa").notes
    opened = private(await import_file(club, data, game="loa"))
    assert "White" in first
    assert first in opened
    assert last not in opened


async def test_the_moves_of_a_summary_and_of_a_replay_can_be_pasted_into_a_file(club):
    table = await club.start("foxhounds")
    await table.play("@e1 e1-d2")
    await table.resign(club.bob)
    summary = private(await club.press(club.cat, "summary:1"))
    numbers = range(1, len(club.moves(table)) + 1)
    steps = [private(await club.press(club.cat, f"replay:m1:{number}:open")) for number in numbers]
    move_lines = [line for step in steps for line in step.splitlines() if line.startswith("Move ")]
    for copied in (summary, "\n".join(move_lines), "\n".join(steps)):
        for text in (copied, copied.replace("**", "")):
            opened = private(await import_file(club, text.encode(), game="foxhounds"))
            assert f"Move {len(numbers)} of {len(numbers)}" in opened
            assert newest_import(club) == club.moves(table)
