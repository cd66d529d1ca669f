"""Reviews of matches and of imported games."""

import json
import re

from tests.support.club import controls, labels, private
from tests.support.games import ALQUERQUE_TWO_ROUTES, HOUNDS_SLIP, JULGONU_WHITE_WINS

# The Hounds play perfectly, and the Fox's last move shortens the game.
FOX_HURRIES = """
    @c1 c1-d2 f8-e7 d2-c1 d8-c7 c1-d2 e7-f6 d2-c3 c7-d6 c3-b4 b8-c7 b4-a5 c7-b6 a5-b4 f6-e5 b4-c3 d6-c5 c3-d4
    h8-g7 d4-c3 g7-h6 c3-d4 b6-a5 d4-c3 a5-b4 c3-d2 c5-d4 d2-e3 e5-f4 e3-d2 f4-e3 d2-c1"""


async def resigned(club, game, moves, member):
    """Play until resigning gives a result, and put the match straight at these moves."""
    table = await club.start(game)
    await table.play(*moves[:3])
    club.set_moves(table, moves)
    await table.resign(member)
    return table


def is_enabled(message, label):
    return not next(each for each in controls(message) if each.get("label") == label).get("disabled")


async def test_a_review_is_one_message_that_begins_with_the_askers_own_play(club):
    table = await resigned(club, "foxhounds", HOUNDS_SLIP.split(), club.bob)
    for member, name, side in ((club.bob, "Bob", "Hounds"), (club.ann, "Ann", "Fox")):
        asked = await table.command(member, "review")
        review = asked.response
        assert review.ephemeral
        assert not asked.followups
        assert (
            re.search(
                r"\*\*(.*)\*\*: \d+ mistakes\. The best move was played on \d+ of \d+ turns", review.content
            )[1]
            == f"Your side, {side}"
        )
        ((number, player),) = re.findall(r"\*\*Move (\d+)\*\*: (\w+) played", review.content)
        assert player == name
        assert "**Move 35** decided the game against Hounds" in review.content
        assert "every position exactly" in review.content
        assert "chart of the advantage" in review.attachments[0].description
        assert labels(review)[:2] == ["Retry against the computer", f"See move {number}"]
        retry = await member.click(review, label="Retry against the computer")
        said = " ".join(each.content for each in (retry.response, *retry.followups))
        assert f"You are back before move {number}" in said


async def test_a_review_is_of_the_latest_match_that_was_not_aborted(club):
    table = await resigned(club, "julgonu", JULGONU_WHITE_WINS.split()[:-1], club.ann)
    aborted = await club.start()
    await aborted.play("a1-a2")
    await club.press(club.bob, f"abort:{aborted.number}:1")
    assert not any(label == "Resign" for label in labels(aborted.board))
    assert f"#{table.number}" in private(await club.ann.slash(club.channel, "match review"))


async def test_a_long_review_shows_progress_and_says_what_is_estimated(club):
    table = await club.start("alquerque")
    await table.play(*ALQUERQUE_TWO_ROUTES.split())
    await table.resign(club.ann)
    mark = club.mark()
    review = await club.ann.slash(club.channel, "match review")
    assert "estimate" in [review.response, *review.followups][-1].content
    edits = [
        request.json["content"] for request in club.env.http_requests[mark:] if request.method == "PATCH"
    ]
    bars = [text.count("▰") for text in edits if text.startswith("Reviewing")]
    assert bars == sorted(set(bars)) != []


async def test_a_review_of_a_game_that_was_never_in_doubt_says_so(club):
    table = await club.start("foxhounds")
    await table.play("@e1 e1-d2")
    await table.resign(club.ann)
    assert "a win for Hounds, and no move let it slip" in private(await table.command(club.ann, "review"))


async def test_the_deciding_move_and_its_punishment_are_stepped_through_in_the_same_message(club):
    table = await resigned(club, "foxhounds", HOUNDS_SLIP.split(), club.bob)
    message = (await table.command(club.cat, "review")).response
    await club.cat.click(message, label="See move 35")
    assert message.content.startswith("**Move 35**: Bob played **d4-c3**. Better was **h4-g3**.")
    line = re.search(r"This sequence punishes the mistake: (.*)\.", message.content)[1].split(", ")
    for shown, move in enumerate(line, start=1):
        await club.cat.click(message, label="Next" if shown > 1 else "See what follows")
        assert f"{shown} of 5: {', '.join(line[:shown])}" in message.content
        assert move[-2:] in message.attachments[0].description.partition("Last move")[2]
    assert not is_enabled(message, "Next")
    await club.cat.click(message, label="See move 35")
    assert "Move 34 of 56" in private(await club.cat.click(message, label="Replay from here"))
    await club.cat.click(message, label="Review")
    assert "decided the game" in message.content
    for outdated in ("turningpoint:m1:1", "punishment:m1:1:1:next"):
        assert "out of date" in private(await club.press(club.cat, outdated))
    assert "5 of 5" in private(await club.press(club.cat, "punishment:m1:35:99:next"))
    assert "don't know" in private(await club.press(club.cat, "turningpoint:x1:1"))


async def test_a_replay_steps_through_every_mistake_and_then_marks_them(club):
    table = await resigned(club, "foxhounds", HOUNDS_SLIP.split(), club.bob)
    message, numbers = (await table.command(club.bob, "replay")).response, []
    while is_enabled(message, "Next mistake"):
        await club.bob.click(message, label="Next mistake")
        numbers.append(int(re.match(r"\*\*Move (\d+)", message.content)[1]))
    await club.bob.click(message, label="Previous mistake")
    assert message.content.startswith(f"**Move {numbers[-2]}**")
    await club.bob.click(message, label="Review")
    assert sum(map(int, re.findall(r"(\d+) mistakes", message.content))) == len(numbers) > 3

    marked = (await club.bob.slash(club.channel, "match replay", move=35)).response
    assert "This is a mistake. Better was **h4-g3**." in marked.content
    options = next(each["options"] for each in controls(marked) if "options" in each)
    noted = [int(option["label"].split(".")[0]) for option in options if option.get("description")]
    assert noted == [number for number in numbers if 25 < number <= 50]
    assert not is_enabled(marked, "Next mistake")
    await club.bob.click(marked, label="Next")
    assert "mistake" not in marked.content


async def test_a_replay_without_mistakes_says_so_and_keeps_its_board(club):
    table = await club.start("foxhounds")
    await table.play("@e1 e1-d2")
    await table.resign(club.ann)
    message = (await club.ann.slash(club.channel, "match replay", move=1)).response
    await club.ann.click(message, label="Next mistake")
    assert "Move 1 of 3" in message.content
    assert "no mistake" in message.content
    assert not is_enabled(message, "Next mistake")


async def test_a_stored_review_of_the_first_format_is_made_again(club):
    table = await resigned(club, "foxhounds", HOUNDS_SLIP.split(), club.bob)
    review = private(await table.command(club.bob, "review"))
    ((stored,),) = club.sql("SELECT review FROM reviews")
    old = json.loads(stored)
    old |= {"format": 1, "turning_points": old.pop("mistakes")[-3:]}
    club.sql("UPDATE reviews SET review = ?", json.dumps(old))
    assert "mistake" not in private(await club.bob.slash(club.channel, "match replay", move=35))
    assert private(await table.command(club.bob, "review")) == review


async def test_a_review_says_so_if_a_won_game_was_resigned(club):
    table = await resigned(club, "julgonu", JULGONU_WHITE_WINS.split()[:-1], club.ann)
    review = await table.command(club.ann, "review")
    assert "White resigned a won game" in [review.response, *review.followups][-1].content


async def test_a_game_that_was_lost_from_the_start_shows_the_weakest_defence(club):
    table = await resigned(club, "foxhounds", FOX_HURRIES.split(), club.ann)
    review = await table.command(club.ann, "review")
    assert "**Move 32**: Ann played **d2-c1**." in private(review)
    assert "**Move 32** gave up the most resistance" in private(review)


async def test_an_imported_game_is_reviewed_for_its_owner_unless_it_is_one_that_they_are_playing(club):
    opened = await club.cat.slash(
        club.channel, "import", file=("game.txt", JULGONU_WHITE_WINS.encode()), game="julgonu"
    )
    review = await club.cat.click(opened.response, label="Review")
    assert "Black played" in private(review)
    assert "decided the game against Black" in private(review)
    assert "imported" in private(await club.cat.click(review.response, label="Replay"))
    assert "no longer kept" in private(await club.press(club.dan, "reviewimport:1"))

    live = await club.start(white=club.cat)
    club.set_moves(live, JULGONU_WHITE_WINS.split()[:7])
    number = re.search(r"\*\*Move (\d+)", review.response.content)[1]
    for control in (
        "reviewimport:1",
        "overview:i1",
        "nextmistake:i1:0",
        f"turningpoint:i1:{number}",
        f"punishment:i1:{number}:1:next",
    ):
        assert "too close to a match" in private(await club.press(club.cat, control))
    assert "mistake" not in private(await club.press(club.cat, f"replay:i1:{number}:open"))
