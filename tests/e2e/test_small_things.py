"""Small places where a newcomer was misled."""

import pytest

from tests.support.club import answer, choose, labels, private


async def test_a_second_tap_on_play_the_computer_leads_to_the_first_match(club):
    page = (await club.ann.slash(club.channel, "julgonu rules")).response
    await club.ann.click(page, label="Play the computer")
    again = await club.ann.click(page, label="Play the computer")
    assert "already: it is #1" in private(again)
    assert "your turn" in private(await club.ann.click(answer(again), label="Show the board"))

    await club.newest().command(club.ann, "abort")
    await club.ann.click(page, label="Play the computer")
    assert club.newest().number == 2


async def test_games_accepts_one_challenge_by_a_button_and_one_of_several_by_a_menu(club):
    for member in (club.ann, club.cat):
        await member.slash(club.channel, "julgonu challenge", opponent=club.bob)
    await choose(club.bob, (await club.bob.slash(club.channel, "games")).response, "Cat")
    assert set(club.newest().players) == {club.bob, club.cat}
    await club.bob.click((await club.bob.slash(club.channel, "games")).response, label="Accept")
    assert set(club.newest().players) == {club.bob, club.ann}
    assert not any("Accept" in labels(message) for message in club.public())


async def test_the_lobby_knows_of_your_own_challenge(club):
    await club.ann.slash(club.channel, "julgonu challenge")
    assert "Only you are waiting" in private(await club.ann.slash(club.channel, "lobby"))
    assert "Nobody is waiting" in private(await club.ann.slash(club.channel, "lobby", game="loa"))


async def test_a_question_about_the_match_shows_the_move(club):
    await club.start()
    asked = private(
        await club.ann.slash(club.server.create_text_channel("other"), "julgonu move", move="a1-a2")
    )
    assert "Do you mean match #1" in asked
    assert "**a1-a2**" in asked


async def test_nobody_is_offered_a_rematch_with_a_deleted_player(club):
    table = await club.start()
    await table.let_everyone_move()
    await club.bob.click((await club.bob.slash(club.channel, "privacy delete")).response, label="Confirm")
    for result in (table.board, club.public()[-1]):
        assert labels(result) == ["Replay", "Review"]


@pytest.mark.parametrize(("game", "page"), [("julgonu", 2), ("alquerque", 0), ("loa", 6), ("foxhounds", 3)])
async def test_a_rules_page_marks_its_rulings(club, game, page):
    text = private(await club.press(club.ann, f"rules:{game}:{page}"))
    assert "\n⚖️ " in text
    assert "-# ⚖️ marks a rule" in text


async def test_a_parachute_card_says_whose_colour_is_placed(club):
    card = (await club.ann.slash(club.channel, "loa challenge", variant="parachute")).response
    assert "opponent's colour" in card.content
