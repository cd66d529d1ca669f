"""Playing, watching and studying through the socket."""

import asyncio
import re
from dataclasses import replace

from bot.live import addresses, attention
from bot.matches.model.endings import resign
from bot.matches.model.match import Terms
from bot.rules import Side, find_form
from bot.servers.model import Channel
from tests.support.games import HOUNDS_SLIP
from tests.support.live import CHANNEL, labels


async def seen(client):
    await client.send(type="here", is_visible=True, step=client.view["step"])
    await client.hear("here")


async def test_a_move_reaches_the_opponent_and_watchers_in_their_own_languages(site, ann, bob, match):
    eve = site.member("Eve")
    await site.services.languages.members.choose(eve.id, "es")
    white, black, spanish, english = [
        await site.visit(each, match) for each in (ann, bob, eve, site.member("Al"))
    ]
    await white.move("a1-a2")
    views = [await each.hear("view") for each in (white, black, spanish, english)]
    assert [view["moves"] for view in views] == [["a1-a2"]] * 4
    assert [bool(view["board"]["legal"]) for view in views] == [False, True, False, False]
    assert [view["status"] for view in views[1:]] == [
        "It is your turn.",
        "Le toca a Bob.",
        "It is Bob's turn.",
    ]


async def test_a_move_from_two_tabs_is_made_once(site, ann, match):
    tabs = [await site.visit(ann, match) for _ in range(2)]
    await asyncio.gather(*(tab.move(move) for tab, move in zip(tabs, ["a1-a2", "b1-b2"], strict=True)))
    first, second = [await tab.hear("view") for tab in tabs]
    assert first["moves"] == second["moves"] == list((await site.services.matches.get(match.id)).moves)
    assert len(first["moves"]) == 1


async def test_a_move_that_comes_together_with_the_close_of_its_socket_is_made(site, ann, bob, match):
    white, black = await site.visit(ann, match), await site.visit(bob, match)
    await white.move("a1-a2")
    await white.socket.close()
    assert (await black.hear("view"))["moves"] == ["a1-a2"]


async def test_a_refusal_names_players_and_gives_times_by_the_pages_clock(site, ann, bob, match, monkeypatch):
    await site.services.play.act(match, bob, resign)
    await site.services.people.change_preferences(bob.id, lambda old: replace(old, takes_challenges=False))
    client = await site.visit(ann, match)
    await client.tap("Rematch")
    assert await client.refusal() == "Bob isn't taking challenges."
    monkeypatch.setattr(site.services.limits, "_requests_per_minute", 0)
    await client.send(type="open", address="games", utc_offset=9 * 60)
    assert (await client.refusal()).endswith(" UTC+09:00.")


async def test_a_move_says_that_it_has_ended_a_vacation(site, ann, bob):
    match = await site.play(await site.match([ann, bob], clock="3d"), "a1-a2", "a4-a3")
    await site.services.vacations.take(ann, 5)
    client = await site.visit(ann, match)
    await client.move("b1-b2")
    await client.until(lambda view: any("vacation has ended" in note for note in view["notes"]))


async def test_a_move_that_crosses_the_end_of_the_match_starts_no_variation(site, ann, bob, match):
    client = await site.visit(ann, match)
    step = client.view["step"]
    await site.services.play.act(match, bob, resign)
    await client.until(lambda view: not view["is_playing"])
    await client.send(type="move", step=step, move="a1-a2")
    assert "out of date" in await client.refusal()
    assert client.view["moves"] == []


async def test_a_refused_move_gives_its_reason_as_plain_text(site, ann, match):
    client = await site.visit(ann, match)
    await client.move("a1-b2")
    assert "diagonal" in await client.refusal()


async def test_a_clock_starts_when_the_movers_page_has_shown_the_board(site, ann, bob, match):
    async def is_running():
        return not (await site.services.matches.get(match.id)).turn.is_standing

    site.skip(minutes=20)
    black, white = await site.visit(bob, match), await site.visit(ann, match)
    await seen(black)
    await white.send(type="here", is_visible=False, step=0)
    await white.hear("here")
    assert not await is_running()
    assert not white.view["seats"][0]["is_running"]
    await seen(white)
    clock = (await black.until(lambda view: view["seats"][0]["is_running"]))["seats"][0]
    assert 540_000 < clock["milliseconds"] <= 600_000
    assert await is_running()


async def test_a_player_is_in_view_until_they_hide_the_page_leave_it_or_fall_silent(
    site, ann, match, monkeypatch
):
    left, client = asyncio.Queue(), await site.visit(ann, match)
    site.services.attention.on_leaving(lambda *whose: left.put_nowait(whose))
    for request in ({"type": "here", "is_visible": False, "step": 0}, {"type": "open", "address": "games"}):
        await seen(client)
        assert site.services.attention.has_in_view(match.id, ann.id)
        await client.send(**request)
        assert await left.get() == (match.id, ann.id)
        await client.hear("here" if request["type"] == "here" else "view")
    monkeypatch.setattr(attention, "LAPSES_AFTER_SECONDS", 0.01)
    await seen(await client.open("match/1"))
    assert await left.get() == (match.id, ann.id)


async def test_a_player_is_told_their_seat_and_anyone_else_that_they_watch(site, bob, match):
    player, watcher = [(await site.visit(each, match)).view for each in (bob, site.member("Eve"))]
    assert [seat["is_own"] for seat in player["seats"] + watcher["seats"]] == [False, True, False, False]
    assert ["You are watching this match." in view["notes"] for view in (player, watcher)] == [False, True]


async def test_a_piece_that_must_capture_is_ringed_until_the_match_ends(site, ann, bob):
    match = await site.play(await site.match([ann, bob], "alquerque"), "c2-c3", "c4xc2")
    client = await site.visit(ann, match)
    assert client.view["board"]["forced"] == ["c1"]
    await client.tap("Resign")
    ended = await client.until(lambda view: not view["is_playing"])
    assert (ended["board"]["forced"], len(ended["board"]["legal"])) == ([], 1)


async def test_the_list_has_ones_open_matches_and_the_last_three_that_ended(site, ann, bob):
    for player in (ann, ann, ann, ann, site.member("Eve")):
        match = await site.play(await site.match([player, bob]), "a1-a2", "a4-a3")
        await site.services.play.act(match, bob, resign)
    client = await site.visit(ann)
    assert client.view["status"].startswith("You have no open match.")
    await site.match([ann, bob])
    assert labels((await client.open("games")).view)[:5] == [
        "#6 Jul-Gonu vs Bob · your move",
        *(f"#{number} Jul-Gonu vs Bob · finished" for number in (4, 3, 2)),
        "Learn Jul-Gonu",
    ]
    await client.tap("#4 Jul-Gonu vs Bob · finished")
    await client.until(lambda view: view["status"] == "Ann won: Black resigned.")


async def test_offers_a_resignation_and_a_rematch(site, ann, bob, match):
    match = await site.play(match, "a1-a2", "a4-a3")
    white, black = await site.visit(ann, match), await site.visit(bob, match)
    await white.tap("Draw")
    await black.tap("Decline")
    await white.until(lambda view: "The offer was declined." in view["notes"])
    await black.tap("Undo")
    await white.tap("Accept the takeback")
    await black.until(lambda view: view["moves"] == ["a1-a2"])
    await black.tap("Resign")
    await black.tap("Rematch")
    assert black.view["status"] == "Ann won: Black resigned."
    await white.tap("Accept the rematch")
    for client in (white, black):
        await client.until(lambda view: view["address"] == "match/2")
    assert black.view["is_your_turn"]


async def test_only_the_one_of_four_who_made_an_offer_is_told_so(site, ann, bob):
    players = [ann, bob, site.member("Cy"), site.member("Di")]
    match = await site.match(players, "loa", "four-player")
    first, second, third = [await site.visit(each, match) for each in players[:3]]
    await first.tap("Draw")
    await second.tap("Accept the draw")
    await second.until(
        lambda view: "You have accepted Ann's offer. It waits for the others." in view["notes"]
    )
    assert "You have offered a draw." not in second.view["notes"]
    await first.until(lambda view: "You have offered a draw." in view["notes"])
    await third.tap("Decline")
    await second.until(lambda view: "The offer was declined." in view["notes"])


async def test_a_win_on_time_is_claimed(site, ann, bob, match):
    match = await site.play(match, "a1-a2", "a4-a3")
    white, black = await site.visit(ann, match), await site.visit(bob, match)
    await site.services.clocks.board_seen(match.id, match.step)
    site.skip(minutes=11)
    await black.tap("Claim win")
    assert (await white.until(lambda view: not view["is_playing"]))[
        "status"
    ] == "Bob won: White ran out of time."


async def test_the_next_match_that_waits_is_offered(site, ann, bob):
    first, second = [await site.match([ann, bob], game, clock="3d") for game in ("julgonu", "loa")]
    client = await site.visit(ann, first)
    await client.move("a1-a2")
    await client.tap("Next match")
    assert (await client.until(lambda view: view["is_your_turn"]))["address"] == addresses.of_match(second.id)


async def test_the_computer_replies_and_gives_hints(site, ann):
    terms = Terms(find_form("julgonu"), None, level=1)
    match = await site.services.computer.start_match(ann, Channel(CHANNEL), terms, Side.WHITE)
    client = await site.visit(ann, match)
    await client.tap("Hint")
    (arrow,) = (await client.until(lambda view: view["board"]["arrows"]))["board"]["arrows"]
    await client.move("-".join(arrow["path"]))
    view = await client.until(lambda view: len(view["moves"]) == 2)
    assert (view["is_your_turn"], view["board"]["arrows"]) == (True, [])


async def test_exploring_a_running_match_gets_no_help_and_plays_nothing(site, ann, match):
    client = await site.visit(ann, match)
    await client.tap("Explore")
    await client.until(lambda view: view["address"] == "explore/1")
    await client.move("a1-a2")
    view = await client.until(lambda view: view["moves"])
    assert "Computer's view" not in labels(view)
    for action in ("evaluate", "play-from", "review"):
        await client.send(type=action, step=view["step"])
        assert "still being played" in await client.refusal()
    assert (await site.services.matches.get(match.id)).moves == ()


async def test_a_finished_match_is_reviewed_and_a_variation_is_found_again(site, ann, bob):
    match = await site.match([ann, bob], start="4/bb2/3w/1ww1 b")
    match = await site.play(match, "b3-b2", "d2-c2", "a3-a2")
    match = await site.services.play.act(match, bob, resign)
    client = await site.visit(ann, match)
    await client.tap("Review")
    view = await client.until(lambda view: view["chart"])
    assert len(view["chart"]) == len(match.moves) + 1
    await client.send(type="show", moves=1)
    await client.until(lambda view: view["shown"] == 1)
    await client.move("b1-a1")
    view = await client.until(lambda view: view["branch"] == 1)
    again = await client.open(view["bookmark"])
    assert (again.view["moves"], again.view["shown"]) == (["b3-b2", "b1-a1"], 2)
    await again.tap("Computer's view")
    await again.until(lambda view: view["board"]["arrows"])
    await again.tap("Back to the game")
    assert (await again.until(lambda view: view["branch"] is None))["moves"] == list(match.moves)


async def test_a_review_begins_with_its_readers_play_and_steps_through_every_mistake(site, ann, bob):
    match = await site.play(await site.match([ann, bob], game="foxhounds"), *HOUNDS_SLIP.split())
    client = await site.visit(bob, match)
    await client.tap("Review")
    view = await client.until(lambda view: view["chart"] and view["notes"][0].startswith("Your side, Hounds"))
    numbers = [int(number) for number in view["marks"]]
    counts = re.findall(r"(\d+) mistakes\. The best move was played on \d+ of \d+ turns", view["notes"][0])
    assert sum(map(int, counts)) == len(numbers) > 3
    assert "Move 35: Bob played d4-c3" in view["notes"][0]
    assert "Previous mistake" not in labels(view)
    for number in reversed(numbers):
        await client.tap("See move 35" if number == 35 else "Previous mistake")
        view = await client.until(lambda view, number=number: view["shown"] == number)
        assert view["notes"][0].startswith(f"Move {number}: ")
    await client.tap("Next mistake")
    await client.until(lambda view: view["shown"] == numbers[1])
    await client.tap("Computer's view")
    view = await client.until(lambda view: "Every move's result" in view["notes"][0])
    assert re.search(r"^(\w\d-\w\d, ){4}\w\d-\w\d: a win for ", view["notes"][0], re.MULTILINE)
    await client.tap("Retry against the computer")
    await client.until(lambda view: view["is_playing"])
    (retry,) = await site.services.play.open_of(bob)
    game = await site.services.games.of(match, bob.id)
    assert retry.terms.start == str(game.positions[numbers[1] - 1])


async def test_a_line_from_a_match_that_has_ended_since_is_reviewed_with_all_of_its_moves(site, ann, bob):
    moves = HOUNDS_SLIP.split()
    match = await site.play(await site.match([ann, bob], game="foxhounds"), *moves[:2])
    line = (await site.services.lines.open(bob, await site.services.games.of(match), match)).line
    await site.play(match, *moves[2:])
    client = await site.visit(bob, address=addresses.of_line(bob.server_id, line.id, 2))
    await client.tap("Review")
    view = await client.until(lambda view: view["chart"])
    assert (view["moves"], view["shown"]) == (moves, 2)


async def test_a_line_opened_in_the_bots_dm_starts_a_match_in_the_server_of_its_own(site, ann, match):
    match = await site.services.play.act(await site.play(match, "a1-a2", "a4-a3"), ann, resign)
    in_dm = ann._replace(server_id=0, channel_id=77)
    line = (await site.services.lines.open(in_dm, await site.services.games.of(match), match)).line
    client = await site.visit(in_dm, address=addresses.of_line(0, line.id, 0))
    await client.tap("Play from here")
    await client.until(lambda view: view["is_playing"])
    (started,) = await site.services.play.open_anywhere(ann.id)
    assert (started.server_id, started.place.channel_id) == (match.server_id, CHANNEL)


async def test_a_puzzle_is_revealed_stepped_through_and_followed_by_another(site, ann):
    client = await site.visit(ann, address="puzzles/julgonu")
    first = client.view["address"]
    assert client.view["moves"] == []
    await client.tap("Solution")
    view = await client.until(lambda view: view["moves"])
    await client.send(type="show", moves=len(view["moves"]))
    await client.until(lambda later: later["shown"] == len(view["moves"]))
    await client.tap("Next puzzle")
    await client.until(lambda view: view["address"] != first)


async def test_exercises_are_solved_one_after_another_and_recorded(site, ann):
    client = await site.visit(ann, address="exercise/foxhounds")
    while "Play level 1" not in labels(client.view):
        if "Next" in labels(client.view):
            await client.tap("Next")
        elif arrows := client.view["board"]["arrows"]:
            await client.move("-".join(arrows[0]["path"]))
        else:
            await client.tap("Show me")
        await client.hear("view")
    course = await site.services.learning.course(ann.id, "foxhounds")
    assert len(course.solved) == len(course.exercises)
    await client.tap("Play level 1")
    await client.until(lambda view: view["is_playing"])
