"""Matches between two players, from paired random openings."""

import time
from collections.abc import Callable, Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bot.engine.budget import Budget, Clock
from bot.engine.player import choose_within
from bot.rules import Game, Move, Side

# Given a game and a seed, a legal move.
Player = Callable[[Game, int], Move]

OPENING_MOVES = 4


class Timed:
    """A player, and the CPU time that it has used on the moves where it had a choice."""

    def __init__(self, player: Player, clock: Clock = time.process_time) -> None:
        self._player = player
        self._clock = clock
        self._seconds: list[float] = []

    def __call__(self, game: Game, seed: int) -> Move:
        if len(moves := game.legal_moves()) == 1:
            return moves[0]
        start = self._clock()
        move = self._player(game, seed)
        self._seconds.append(self._clock() - start)
        return move

    @property
    def mean_seconds(self) -> float:
        return fmean(self._seconds)


def parlour(level: int, seconds: float) -> Player:
    """Return Parlour's player. It thinks on CPU time, so that a busy machine favours neither side."""
    return lambda game, seed: choose_within(game, level, Budget(seconds, clock=time.process_time), seed)


def random_opening(start: Game, random: Random, moves: int = OPENING_MOVES) -> Game:
    game = start
    while len(game.moves) < moves:
        game = game.play(random.choice(game.legal_moves()))
        if game.outcome:
            game = start
    return game


def openings(start: Game, number: int, seed: int) -> Iterator[tuple[Game, int]]:
    """Yield a match's openings, each with a seed for the players."""
    random = Random(seed)
    for _ in range(number):
        yield random_opening(start, random), random.getrandbits(32)


def play_out(game: Game, white: Player, black: Player, seed: int) -> Game:
    while not game.outcome:
        game = game.play((white if game.side is Side.WHITE else black)(game, seed))
    return game


def points(game: Game, side: Side) -> float:
    assert game.outcome
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner is side)


def play_pairs(start: Game, player: Player, opponent: Player, pairs: int, seed: int) -> Iterator[list[float]]:
    """Play each opening from both sides, and after each pair of games yield the player's points so far."""
    results: list[float] = []
    for opening, game_seed in openings(start, pairs, seed):
        results.append(points(play_out(opening, player, opponent, game_seed), Side.WHITE))
        results.append(points(play_out(opening, opponent, player, game_seed), Side.BLACK))
        yield results


def play_match(
    name: str, start: Game, player: Player, opponent: Player, games: int, seed: int
) -> list[float]:
    """Return the player's points in each game. Prints the score so far after each pair of games."""
    results: list[float] = []
    for results in play_pairs(start, player, opponent, max(1, games // 2), seed):
        print(f"{name}, after {len(results)} games: {summary(results)}", flush=True)
    return results


def summary(results: list[float]) -> str:
    """Return the score, its standard error over pairs of games, and wins, draws and losses."""
    pairs = [fmean(results[index : index + 2]) for index in range(0, len(results), 2)]
    error = f" ± {100 * stdev(pairs) / sqrt(len(pairs)):.1f}" if len(pairs) > 1 else ""
    return f"{fmean(results):.1%}{error} (+{results.count(1)} ={results.count(0.5)} -{results.count(0)})"


def verdict(results: list[float], target: float) -> str:
    return f"target {target:.0%}: {'met' if fmean(results) >= target else 'MISSED'}"
