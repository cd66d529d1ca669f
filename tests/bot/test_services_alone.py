"""`bot` is the whole application: a script can use every feature with no cog and no Discord."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import FixedSettings
from bot.learning.exercise import Exercise
from bot.learning.goals import Reach
from bot.matches.model import endings
from bot.people.model import DELETED, Actor, Rights
from bot.puzzles.judging import solution
from bot.puzzles.model import State
from bot.referee.model import Verdict
from bot.referee.service import Call
from bot.rules import Side, find_form
from bot.servers.model import Channel
from bot.services import Services
from bot.tournaments.model import Format
from bot.tournaments.service import Proposal
from tests.bot.helpers import BOB, play, start

SERVER, CHANNEL = 9, 5
ZED = Actor(123456789012345678, "Zebedee", SERVER)
MEMBERS = {each.id: each for each in (ZED, BOB, Actor(3, "Cat", SERVER))}
REFEREE = Actor(77, "Rex", SERVER, rights=Rights(manages_server=True))
EXERCISE = Exercise(key="step", title="Step", rule="", task="Go to b2.", goal=Reach("b2"), tip="", lesson="")


@pytest.fixture
async def services(tmp_path, clock):
    settings = FixedSettings(database=tmp_path / "parlour.db", workers=1, heartbeat_seconds=0, backups=0)
    services = Services(settings, lambda: clock.now, exercises={"julgonu": [EXERCISE]})
    await services.start()
    services.scheduler.resume()
    yield services
    await services.stop()
    await services.close()


async def play_a_match(services):
    """Play a rated match to a win on the board."""
    match = await start(services, ZED, BOB, game="foxhounds", rated=True)
    while not match.result:
        match = await play(services, match, str((await services.games.of(match)).legal_moves()[0]))
    return match


async def solve_a_puzzle(services):
    attempt = await services.puzzles.start(ZED, "julgonu")
    while attempt.state is State.OPEN:
        attempt, _ = await services.puzzles.play(ZED, attempt, solution(attempt.puzzle, attempt.game)[0])
    return attempt


async def solve_an_exercise(services):
    attempt = await services.learning.attempt("julgonu", EXERCISE.key)
    return await services.learning.play(ZED, attempt, attempt.game.play("b1-b2").moves[-1])


async def play_a_tournament(services):
    """Play a round-robin in which the member with the lower id always resigns."""
    proposal = Proposal("Cup", Format.ROUND_ROBIN, find_form("julgonu"), clock="3d")
    cup = await services.tournaments.create(REFEREE, Channel(CHANNEL), proposal)
    await services.tournaments.note_card(cup, 500)
    for member in MEMBERS.values():
        await services.tournament_entries.join(member, cup.id)
    await services.tournaments.start(REFEREE, cup.id)
    async with asyncio.timeout(60):
        while (event := await services.tournament_lookup.get(cup.id)).tournament.is_current:
            for pairing in event.pairings:
                if pairing.is_running and not (match := await services.matches.get(pairing.match_id)).result:
                    match = await play(services, match, "a1-a2", "a4-a3")
                    loser = MEMBERS[min(player.id for player in match.players)]
                    await services.play.act(match, loser, endings.resign)
            await asyncio.sleep(0.01)
    return event


async def tables_naming(services, member):
    db = services.database.reader
    tables = [name for (name,) in await db.run("SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {table: str(list(map(tuple, await db.run(f"SELECT * FROM {table}")))) for table in tables}
    return {table for table in tables if str(member.id) in rows[table] or member.name in rows[table]}


async def test_a_member_plays_everything_and_is_then_exported_and_erased(services):
    match = await play_a_match(services)
    assert match.result.winner is not None
    assert (await solve_a_puzzle(services)).state is State.SOLVED
    assert (await solve_an_exercise(services)).is_solved
    event = await play_a_tournament(services)
    assert len([each for each in event.pairings if each.match_id]) == 3

    loser = Side.BLACK if match.result.winner is Side.WHITE else Side.WHITE
    call = Call(REFEREE, CHANNEL, "It was agreed.")
    act = await services.refereeing.propose_result(call, match.id, Verdict(loser.value))
    await services.refereeing.confirm(REFEREE, act.id)
    assert (await services.matches.get(match.id)).result.winner is loser

    stored = await tables_naming(services, ZED)
    assert stored >= {"ratings", "puzzle_progress", "exercises_solved", "tournament_entrants"}
    assert "referee_act_players" in stored
    assert stored <= {table for table, rows in (await services.privacy.export(ZED.id)).items() if rows}
    await services.privacy.erase(ZED)
    assert await tables_naming(services, ZED) == set()
    assert {player.id for player in (await services.matches.get(match.id)).players} == {DELETED, BOB.id}


def test_none_of_that_imports_a_front_end():
    """The import contracts hold any import that is made later, inside a function."""
    script = f"import sys, {__name__}; print(*sorted({{'discord', 'cogs', 'web'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2]) == b"\n"
