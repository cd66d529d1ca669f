"""Players to measure against: two novices for any game, and outside Lines of Action programs."""

import json
import os
import runpy
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.strength.match import Player, Timed
from bot.engine.budget import Budget
from bot.engine.expert import Expert
from bot.engine.search import Search
from bot.rules import Game, Move, Position


def random_mover(game: Game, seed: int) -> Move:
    return Random(f"novice {seed} {len(game.moves)}").choice(game.legal_moves())


def piece_counter(game: Game, seed: int) -> Move:
    """Choose a move like a beginner who sees the reply, counts pieces, and has no plan."""
    random = Random(f"novice {seed} {len(game.moves)}")
    tie_breaks = {move: random.randrange(50) for move in game.legal_moves()}
    return Search(game, Expert(), Budget(), None).choose(2, tie_breaks).move


def from_file(path: Path, seconds: float) -> Player:
    """Load a player from a Python file with `think(mover, other, seconds) -> ((from_bit, to_bit), depth)`.

    Armies are 64-bit sets with a1 as bit 0 and b1 as bit 1. It should count CPU time.
    """
    think = runpy.run_path(str(path))["think"]

    def choose(game: Game, seed: int) -> Move:
        bits, _ = think(game.position.own, game.position.enemy, seconds)
        squares = tuple(bit.bit_length() - 1 for bit in bits)
        return next(move for move in game.legal_moves() if move.path == squares)

    return choose


class Program:
    """Another process, which answers each line of input with a line of output and ends with its input."""

    def __init__(self, command: list[str], environment: dict[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)

    def ask(self, line: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            print(line, file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline().strip()):
            raise SystemExit(f"The opponent gave no answer to: {line}")
        return answer

    def cpu_seconds(self) -> float:
        """Return the CPU time that the process has used, as Linux counts it."""
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        user_ticks, system_ticks = fields[11:13]
        return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")


def from_command(command: str, seconds: float) -> Timed:
    """Start a program that answers "MOVER OTHER CPU_SECONDS" with a line that begins "FROM TO".

    Armies are decimal 64-bit sets and squares run from 0 to 63, with a1 as 0 and b1 as 1.
    """
    program = Program(shlex.split(command))

    def choose(game: Game, seed: int) -> Move:
        answer = program.ask(f"{game.position.own} {game.position.enemy} {seconds}")
        for move in game.legal_moves():
            if list(map(str, move.path)) == answer.split()[:2]:
                return move
        raise SystemExit(f'The opponent answered "{answer}", which is no legal move in {game.position}')

    return Timed(choose, program.cpu_seconds)


def from_checkout(folder: Path, seconds: float) -> Timed:
    """Start level 5 of another checkout of this project."""
    script = Path(__file__).with_name("checkout.py")
    program = Program([sys.executable, str(script)], {**os.environ, "PYTHONPATH": str(folder)})

    def choose(game: Game, seed: int) -> Move:
        request = [game.form.variant, game.form.rules, list(map(str, game.moves)), seconds, seed]
        return game.play(program.ask(json.dumps(request))).moves[-1]

    return Timed(choose, program.cpu_seconds)


class OpenSpielMcts:
    """OpenSpiel's C++ MCTS with its solver, one random rollout a leaf and an exploration constant of 2.

    Its own limit is on the wall clock, which a busy machine would cut short. So it is given a
    number of simulations instead: as many as fitted into the CPU time on its previous move.
    """

    def __init__(self, seconds: float) -> None:
        # Imported here, so that the other benchmarks run without the `bench` extra.
        self._pyspiel = import_module("pyspiel")
        self._rules = self._pyspiel.load_game("lines_of_action")
        self._seconds = seconds
        self._simulations = 100

    def __call__(self, game: Game, seed: int) -> Move:
        state = self._state(game)
        seed = (seed + len(game.moves)) % 2**31
        rollouts = self._pyspiel.RandomRolloutEvaluator(1, seed)
        bot = self._pyspiel.MCTSBot(self._rules, rollouts, 2.0, self._simulations, 1000, True, seed, False)
        start = time.process_time()
        root = bot.mcts_search(state)
        spent = time.process_time() - start
        # A search that solved its position stopped early, and says little about the next.
        if root.explore_count >= self._simulations:
            self._simulations = max(2, round(self._simulations * self._seconds / spent))
        name = state.action_to_string(root.best_child().action)
        return next(move for move in game.legal_moves() if str(move) == name)

    def _state(self, game: Game) -> Any:
        """Return the game as OpenSpiel's state, with any loops cut out, since it stops at a repetition."""
        routes: dict[Position, tuple[Move, ...]] = {game.positions[0]: ()}
        for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
            routes.setdefault(after, (*routes[before], move))
        state = self._rules.new_initial_state()
        for move in routes[game.position]:
            state.apply_action(state.string_to_action(str(move)))
        return state
