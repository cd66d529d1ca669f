"""No help in a live match."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.engine import choose_move
from bot.matches.computer import fair_play_sql
from bot.matches.computer.fair_play import LiveMatchError
from bot.matches.jobs import COMPUTER_JOB, job_for
from bot.matches.model import endings
from bot.matches.model.match import Terms
from bot.people.model import NO_SERVER, Actor
from bot.records.archive import FoundGame
from bot.refusals import LimitError
from bot.rules import Side, find_form, new_game
from bot.servers.model import Channel
from tests.bot.helpers import ANN, BOB, play, start
from tests.support.diagrams import quiet_game
from tests.support.games import JULGONU_WHITE_WINS

MOVES = ["b1-b3", "a2-c2", "g1-g3", "h2-f2", "c8-c5", "a7-c7"]
ALQUERQUE = ["d2-c3", "d4xd2", "d1xd3", "b4xd2xd4", "b2xb4"]
CAT = Actor(3, "Cat", ANN.server_id)
ANN_IN_A_DM = ANN._replace(server_id=NO_SERVER)


def game_after(moves, key="loa"):
    game = new_game(key)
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


@pytest.fixture
def levels_asked(services, monkeypatch):
    """Lists the level of each of the computer's searches, which is done in this process."""
    asked = []

    async def choose(game, level, seconds, seed):
        asked.append(level)
        return choose_move(game, level, seed=seed, nodes=100)

    monkeypatch.setattr(services.workers, "choose_move", choose)
    return asked


async def reply_after(services, actor, game, moves, level=5):
    """Bring a match against the computer through these moves, and let the computer reply to the last."""
    computer = game_after(moves, game).side
    terms = Terms(find_form(game), None, level=level)
    match = await services.computer.start_match(actor, Channel(5), terms, computer.other)
    for move in moves:
        match = await services.play.move(match, None if match.is_computers_turn else actor, move, match.step)
    await services.computer.take_turn(job_for(COMPUTER_JOB, match, match.started_at))
    return await services.matches.get(match.id)


async def can_beat_a_level(services, match):
    return match.id in await fair_play_sql.unaided_of(
        services.database.reader, match.mover.id, match.form.kind.key
    )


@pytest.mark.parametrize("actor", [ANN, ANN_IN_A_DM, CAT], ids=["player", "player in a DM", "bystander"])
async def test_a_game_that_opens_alike_goes_on_with_a_reply_at_level_1(services, levels_asked, actor):
    await play(services, await start(services, game="alquerque"), *ALQUERQUE)
    match = await reply_after(services, actor, "alquerque", ALQUERQUE)
    assert (len(match.moves), levels_asked, match.last_step.held_back) == (6, [1], True)
    assert not await can_beat_a_level(services, match)


@pytest.mark.parametrize(
    ("actor", "live_moves", "level", "asked"),
    [
        (ANN, 1, 5, 1),  # The player's own position, in its opening.
        (ANN, 0, 5, 5),
        (ANN, 2, 5, 5),
        (CAT, 1, 5, 1),
        (CAT, 0, 5, 5),
        (CAT, 2, 5, 5),
        (ANN, 1, 1, 1),
    ],
)
async def test_in_the_opening_only_the_very_position_holds_the_computer_back(
    services, levels_asked, actor, live_moves, level, asked
):
    await play(services, await start(services, game="loa"), *MOVES[:live_moves])
    match = await reply_after(services, actor, "loa", MOVES[:1], level)
    assert levels_asked == [asked]
    assert match.last_step.held_back is (asked != level)
    assert await can_beat_a_level(services, match) is (asked == level)


async def view(services, actor, game):
    board = await services.lines.open(actor, game)
    return await services.advice.evaluate(actor, board.line.id, len(game.moves))


async def test_a_bystander_gets_no_view_or_hint_at_the_very_position_of_an_opening(services):
    await play(services, await start(services, game="loa"), *MOVES[:2])
    for check in (services.fair_play.check_line, services.fair_play.check_hint):
        with pytest.raises(LiveMatchError, match="in this server"):
            await check(CAT, game_after(MOVES[:2]))
        for length in (0, 1, 3):
            await check(CAT, game_after(MOVES[:length]))


@pytest.mark.parametrize("actor", [ANN_IN_A_DM, CAT], ids=["player", "bystander"])
async def test_the_lines_of_a_view_stop_at_a_live_position(services, actor):
    game = reached = new_game("foxhounds", position="8/2b1b1b1/1b6/8/8/4w3/8/8 b")
    whole = (await view(services, actor, game))[1].variations[0].moves
    for move in whole[:4]:
        reached = reached.play(move)
    await start(services, game="foxhounds", start=str(reached.position))
    assert len(whole) == 5
    assert (await view(services, actor, game))[1].variations[0].moves == whole[:4]


async def test_the_line_that_punishes_a_mistake_stops_at_a_live_position(services):
    async def report(progress):
        pass

    match = await play(services, await start(services), *JULGONU_WHITE_WINS.split())
    found = FoundGame(await services.games.of(match), match)
    whole = (await services.reviews.of(CAT, found, report)).punishments
    number = min(number for number, line in whole.items() if len(line) == 5)
    reached = found.game.rewind(number)
    for move in whole[number][:4]:
        reached = reached.play(move)
    await start(services, start=str(reached.position))
    for review in (await services.reviews.of(CAT, found, report), await services.reviews.stored(CAT, found)):
        assert review.punishments[number] == whole[number][:4]
    assert (await services.reviews.stored(CAT._replace(server_id=77), found)).punishments == whole


async def test_a_puzzles_move_is_held_up_by_a_live_match_but_not_by_a_chance_likeness(services):
    live = new_game("foxhounds", position="8/2b1b1b1/1b6/8/8/4w3/8/8 b")
    await start(services, game="foxhounds", start=str(live.position))
    with pytest.raises(LiveMatchError):
        await services.fair_play.check_puzzle_move(ANN, live, live.legal_moves()[0])
    # Mirrored, shifted a rank, and a move further on.
    alike = new_game("foxhounds", position="1b1b1b2/6b1/8/8/3w4/8/8/8 b").play("b8-a7")
    with pytest.raises(LiveMatchError):
        await services.fair_play.check_position(ANN, alike)
    await services.fair_play.check_puzzle_move(ANN, alike, alike.legal_moves()[0])


async def test_a_view_is_withheld_if_a_match_reaches_its_position_during_the_search(services, monkeypatch):
    async def think(make_work, seconds):
        await play(services, await start(services, game="loa"), *MOVES)
        return make_work(seconds)()

    monkeypatch.setattr(services.workers, "think", think)
    with pytest.raises(LiveMatchError):
        await view(services, ANN, game_after(MOVES))


@pytest.mark.parametrize("length", range(5))
async def test_a_player_gets_no_view_of_their_opening(services, length):
    await play(services, await start(services, game="loa"), *MOVES[:length])
    for shown in (length, length + 1):
        with pytest.raises(LiveMatchError):
            await view(services, ANN_IN_A_DM, game_after(MOVES[:shown]))


@pytest.mark.parametrize("actor", [ANN_IN_A_DM, CAT], ids=["player", "bystander"])
@pytest.mark.parametrize("position", ["8/2b1b1b1/1b6/4w3/8/8/8/8 w", "1b1b1b2/6b1/3w4/8/8/8/8/8 b"])
async def test_no_disguise_gets_a_view_or_a_match(services, actor, position):
    await start(services, game="foxhounds", start="8/2b1b1b1/1b6/4w3/8/8/8/8 b")
    with pytest.raises(LiveMatchError):
        await view(services, actor, new_game("foxhounds", position=position))
    terms = Terms(find_form("foxhounds"), None, level=5, start=position)
    with pytest.raises(LiveMatchError):
        await services.computer.start_match(actor, Channel(5), terms, None)


async def test_taps_on_a_long_game_are_served_one_at_a_time_and_not_by_the_threads_that_draw(services, live):
    class NoThreads(ThreadPoolExecutor):
        def submit(self, *_):
            raise AssertionError("These threads are for drawing.")

    game = quiet_game(find_form("loa"), 90)
    line = (await services.lines.open(ANN, game)).line
    asyncio.get_running_loop().set_default_executor(NoThreads())
    taps = [services.practice.play_from(ANN, Channel, line.id, 90) for _ in range(4)]
    started, *refused = await asyncio.gather(*taps, return_exceptions=True)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
    assert started.terms.start == str(game.position)
    assert [type(each) for each in refused] == [LimitError] * 3


async def test_a_damaged_match_refuses_nothing(services, live):
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE matches SET moves = moves || ' z9'")
    await services.fair_play.check_position(ANN, game_after(MOVES))
