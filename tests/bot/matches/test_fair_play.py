"""No help in a live match."""

import pytest

from bot.matches.computer.fair_play import LiveMatchError
from bot.matches.model import endings
from bot.matches.model.match import OfferKind, Terms
from bot.people.model import NO_SERVER, Actor
from bot.rules import Side, find_form, new_game
from bot.servers.model import Channel
from tests.bot.helpers import ANN, BOB, play, start

MOVES = ["b1-b3", "a2-c2", "g1-g3", "h2-f2", "c8-c5", "a7-c7"]
CAT = Actor(3, "Cat", ANN.server_id)
ANN_IN_A_DM = ANN._replace(server_id=NO_SERVER)


def game_after(moves):
    game = new_game("loa")
    for move in moves:
        game = game.play(move)
    return game


@pytest.fixture
async def live(services):
    return await play(services, await start(services, game="loa"), *MOVES)


async def against_computer(services, actor, position=None):
    terms = Terms(find_form("loa"), None, level=1, start=position)
    return await services.computer.start_match(actor, Channel(5), terms, Side.WHITE)


async def test_a_player_is_refused_anywhere_until_the_match_ends(services, live):
    game = game_after(MOVES)
    for actor in (ANN, ANN_IN_A_DM, BOB._replace(server_id=77)):
        with pytest.raises(LiveMatchError) as refusal:
            await services.fair_play.check_position(actor, game)
        assert "#" not in str(refusal.value)
    await services.fair_play.check_position(CAT, game)
    await services.play.act(live, ANN, endings.resign)
    await services.fair_play.check_position(ANN, game)


async def test_a_bystander_is_refused_only_by_the_check_of_that_server(services, live):
    with pytest.raises(LiveMatchError, match="in this server"):
        await services.fair_play.check_line(CAT, game_after(MOVES))
    await services.fair_play.check_line(CAT._replace(server_id=77), game_after(MOVES))
    await services.fair_play.check_line(CAT, game_after(MOVES[:4]))


async def test_a_whole_game_is_refused_if_it_only_passes_through(services, live):
    game = game_after(MOVES)
    for _ in range(6):
        game = game.play(game.legal_moves()[0])
    await services.fair_play.check_position(ANN, game)
    with pytest.raises(LiveMatchError):
        await services.fair_play.check_game(ANN, game)


async def test_no_match_against_the_computer_starts_near_a_live_one(services, live):
    position = str(game_after(MOVES).position)
    with pytest.raises(LiveMatchError):
        await against_computer(services, ANN_IN_A_DM, position)
    with pytest.raises(LiveMatchError, match="in this server"):
        await against_computer(services, CAT, position)
    assert (await against_computer(services, CAT._replace(server_id=77), position)).terms.start == position
    assert (await against_computer(services, ANN)).terms.start is None


async def test_the_computer_cannot_be_steered_into_replying_even_after_a_takeback(services):
    practice = await play(services, await against_computer(services, ANN), MOVES[0])
    for move in MOVES[1:5]:
        mover = None if practice.is_computers_turn else ANN
        practice = await services.play.move(practice, mover, move, practice.step)
    await play(services, await start(services, BOB, ANN, game="loa"), *MOVES[:5])
    practice = await services.play.offer(practice, ANN, OfferKind.TAKEBACK, practice.step)
    with pytest.raises(LiveMatchError, match="too close"):
        await play(services, practice, MOVES[4])
    assert await services.matches.get(practice.id) == practice


async def test_a_damaged_match_refuses_nothing(services, live):
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE matches SET moves = moves || ' z9'")
    await services.fair_play.check_position(ANN, game_after(MOVES))
