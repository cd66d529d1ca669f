"""Positions to test on, and a slow, plain search to check the engine's claims against."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from bot.engine.table import Table
from bot.rules import MOVE_LIMIT, PASS, Form, Game, Position, Side, new_game
from bot.rules.squares import bits_of
from tests.support.diagrams import random_game


def table_positions(key: str, table: Table, seed: int = 0) -> Iterator[Position]:
    """Endless random positions that the table holds, with either side to move."""
    random, position_type = Random(seed), type(new_game(key).position)
    is_colour_blind = all(seat == 0 for seat, _, _ in table.materials)
    while True:
        seat, own_count, enemy_count = random.choice(table.materials)
        seat = random.randrange(2) if is_colour_blind else seat
        points = random.sample(table.points, own_count + enemy_count)
        own, enemy = bits_of(points[:own_count]), bits_of(points[own_count:])
        yield position_type(enemy, own, 1) if seat else position_type(own, enemy, 0)


def decided_games(key: str, table: Table, *, wins: bool, lengths: range) -> Iterator[Game]:
    """Endless games that start where the mover wins, or loses, in one of `lengths` moves."""
    for position in table_positions(key, table):
        if (verdict := table[position]) and verdict.wins == wins and verdict.moves in lengths:
            yield Game.begin(new_game(key).form, position)


def endings(form: Form, moves_before_end: int) -> Iterator[Game]:
    """Endless random games, each stopped shortly before somebody won."""
    for seed in count():
        game = random_game(form, seed, 300)
        if game.outcome and game.outcome.winner:
            yield Game.begin(form, game.positions[-1 - moves_before_end])


def near_quiet_limit(game: Game, moves_left: int) -> Game:
    return replace(game, quiet_moves=100 - moves_left)


def near_move_limit(game: Game, moves_left: int) -> Game:
    """Only the number of the moves so far is real."""
    return replace(game, moves=(PASS,) * (MOVE_LIMIT - moves_left))


def seen_twice(game: Game, position: Position) -> Game:
    return replace(game, occurrences={**game.occurrences, position: 2})


def can_force_win(game: Game, side: Side, moves: int) -> bool:
    """By trying everything through `Game`, so under every draw rule."""
    if game.outcome or not moves:
        return bool(game.outcome) and game.outcome.winner is side
    wins = (can_force_win(game.play(move), side, moves - 1) for move in game.legal_moves())
    return any(wins) if game.side is side else all(wins)
