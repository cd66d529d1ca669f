"""Stored reviews, the computer's answer to a draw, and which matches count towards a level."""

import asyncio
from dataclasses import replace

import pytest

from bot.matches.model import endings
from bot.matches.model.match import OfferKind, Terms
from bot.people.model import NO_SERVER
from bot.records.archive import FoundGame
from bot.refusals import NotYoursError, OutdatedError
from bot.rules import Side, find_form, new_game
from bot.servers.model import Channel
from tests.bot.helpers import ANN, BOB, play, start
from tests.support.games import JULGONU_WHITE_WINS

MOVES = JULGONU_WHITE_WINS.split()
JULGONU = find_form("julgonu")


@pytest.fixture
def steps(services, monkeypatch):
    """Lists the slow work that is done, and does it in this process to save starting another."""
    done = []

    async def run(work, server_id):
        await asyncio.sleep(0)
        done.append(server_id)
        return work()

    monkeypatch.setattr(services.workers, "run", run)
    return done


async def review(services, match, actor=ANN, report=None):
    async def ignore(progress):
        pass

    return await services.reviews.of(
        actor, FoundGame(await services.games.of(match), match), report or ignore
    )


async def finished(services):
    return await play(services, await start(services), *MOVES)


async def change(services, statement):
    async with services.transactions.begin() as transaction:
        transaction.db.queue(statement)


async def stored(services):
    return [row[0] for row in await services.database.reader.run("SELECT match_id FROM reviews")]


async def test_a_review_is_made_once_however_many_ask_and_whenever(services, steps):
    await review(services, await finished(services))
    steps_of_one = len(steps)
    match = await finished(services)
    first, second = await asyncio.gather(review(services, match), review(services, match, BOB))
    assert first == second == await review(services, match)
    assert steps == [ANN.server_id] * 2 * steps_of_one != []


async def test_a_review_goes_on_for_one_member_when_the_other_gives_up(services, steps):
    match, has_begun = await finished(services), asyncio.Event()

    async def hang(progress):
        has_begun.set()
        await asyncio.Event().wait()

    abandoned = asyncio.create_task(review(services, match, BOB, hang))
    await has_begun.wait()
    assert (await review(services, match)).loser is Side.BLACK
    abandoned.cancel()


@pytest.mark.parametrize("value", ["json_set(review, '$.format', 0)", "'{'", "'[]'"])
async def test_a_damaged_or_outdated_review_is_made_again(services, steps, value):
    match = await finished(services)
    made = await review(services, match)
    await change(services, f"UPDATE reviews SET review = {value}")
    steps.clear()
    assert await review(services, match) == made
    assert steps
    assert await stored(services) == [match.id]


async def test_a_changed_result_gets_a_new_review(services, steps):
    match = await finished(services)
    await review(services, match)
    steps.clear()
    await review(services, replace(match, result=match.result._replace(winner=None)))
    assert steps


async def test_reviews_are_bounded_and_go_with_their_match(services, steps, monkeypatch):
    monkeypatch.setattr("bot.analysis.reviews.MOST_KEPT", 2)
    for _ in range(3):
        match = await finished(services)
        await review(services, match)
    assert await stored(services) == [2, 3]
    await change(services, "DELETE FROM matches WHERE id = 3")
    await review(services, match)
    assert await stored(services) == [2]


async def against_computer(services, position=None):
    terms = Terms(JULGONU, None, level=3, start=position)
    return await services.computer.start_match(ANN, Channel(5), terms, Side.WHITE)


async def test_an_accepted_draw_is_dropped_if_the_board_has_changed_meanwhile(services, monkeypatch):
    match = await against_computer(services)

    async def accept_after_a_move(*_):
        await play(services, match, MOVES[0])
        return True

    monkeypatch.setattr(services.workers, "think", accept_after_a_move)
    with pytest.raises(OutdatedError):
        await services.play.offer(match, ANN, OfferKind.DRAW, match.step)
    assert (await services.matches.get(match.id)).result is None


@pytest.mark.parametrize(("moves_set_up", "beaten"), [(0, {JULGONU: [3]}), (2, {})])
async def test_only_a_win_from_the_usual_start_counts(services, moves_set_up, beaten):
    game = new_game("julgonu")
    for move in MOVES[:moves_set_up]:
        game = game.play(move)
    match = await against_computer(services, str(game.position))
    for move in MOVES[moves_set_up:]:
        match = await services.play.move(match, None if match.is_computers_turn else ANN, move, match.step)
    assert match.result.winner is Side.WHITE
    assert await services.levels.beaten_by(ANN.id, ANN.server_id) == beaten


async def test_a_rematch_swaps_sides_and_one_from_the_bots_dm_leaves_the_servers_result_alone(services):
    first = await services.computer.start_match(ANN, Channel(5), Terms(JULGONU, None, level=3), Side.WHITE)
    first = await services.play.act(first, ANN, endings.resign)
    with pytest.raises(NotYoursError):
        await services.computer.rematch(BOB, first, Channel(5))
    await services.computer.rematch(ANN._replace(server_id=NO_SERVER), first, Channel(6))
    assert (await services.matches.get(first.id)).rematch_id is None
    again = await services.computer.rematch(ANN, first, Channel(5))
    assert (again.terms, again.side_of(ANN.id)) == (first.terms, Side.BLACK)
    assert (await services.matches.get(first.id)).rematch_id == again.id
