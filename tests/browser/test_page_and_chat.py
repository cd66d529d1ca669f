"""Matches between a phone on the live board and members in chat, with the real bot between them."""

import pytest
from playwright.async_api import expect

from bot.rules import Game, all_forms
from tests.standin.waiting import until
from tests.support import internals
from tests.support.games import short_game
from tests.support.live_club import link_from, open_live_club

pytestmark = pytest.mark.asyncio(loop_scope="module")
FORMS = {form.title: form for form in all_forms() if form.rules == "house"}


def last_turns(whole):
    """The end of a game, from a position at which a match can start. Two pages play the whole of it."""
    start = max(len(whole.moves) - 12, 0)
    while whole.rewind(start).is_mid_turn or whole.rewind(start).must_pass:
        start -= 1
    game = Game.begin(whole.form, whole.positions[start])
    for move in whole.moves[start:]:
        game = game.play(move)
    return game


@pytest.mark.parametrize("title", FORMS)
async def test_every_form_is_played_to_its_end_between_a_page_and_chat(
    tmp_path, monkeypatch, open_page, title
):
    form, game = FORMS[title], last_turns(short_game(FORMS[title]))
    internals.hurry(monkeypatch)
    # On a busy machine the page's pulse can be late.
    monkeypatch.setattr("bot.live.attention.LAPSES_AFTER_SECONDS", 600)
    async with open_live_club(tmp_path / "parlour.db") as club:
        variant = {"variant": form.variant} if form.variant != "standard" else {}
        table = await club.start(form.kind.key, clock="5m+3s", position=str(game.positions[0]), **variant)
        phone, mark = await open_page(await link_from(club.bob, table.board)), club.mark()
        await until(lambda: club.env.bot.services.attention.has_in_view(table.number, club.bob.id))
        for count, (before, move) in enumerate(zip(game.replay(), game.moves, strict=False)):
            if before.must_pass:
                continue
            mover = table.players[before.seat]
            if mover is club.bob:
                if count:
                    await phone.has_moves(count)
                await phone.play(move)
                await until(lambda before=count: len(club.moves(table)) > before)
                await club.env.settle()
            else:
                # A move on the page is stored before its board is posted.
                await until(lambda mover=mover: mover.mention in table.board.content)
                await mover.slash(table.home, f"{table.game} move", move=str(move))
                if not game.rewind(count + 1).outcome:
                    assert club.bob.id not in club.pings(mark)

        await expect(phone.status).to_contain_text(f"won: {game.outcome.reason}.")
        await expect(phone.moves).to_have_text([str(move) for move in game.moves])
        await until(lambda: game.outcome.reason in table.board.content)
        assert club.ann.id in club.pings(mark)
        await phone.page.close()
        await club.env.settle()
