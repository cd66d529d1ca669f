"""Self-play: positions of Lines of Action, each with how well it turned out.

Scores here are log-odds for the side to move. A `network` is the value weights of each feature,
and their sums for each pattern of a line.
"""

import numpy as np
from numba import njit

from bot.engine.games.loa.network import HIDDEN_UNITS
from tools.training.board import after, can_connect, is_connected, legal_moves
from tools.training.features import MOST_SHAPE_FEATURES, add_shape_features, pattern_numbers
from tools.training.vectors import add_rows

WIN = 100.0
MOST_TURNS = 150
# How many of a position's best-looking moves are searched more deeply.
SEARCH_WIDTH = 5
# A search meets many positions that good play would not, so the network has to learn those too.
RANDOM_MOVE_CHANCE = 0.07
# How much of a position's label comes from the rest of the game, and not from its own search.
HINDSIGHT = 0.75


@njit(fastmath=True)
def evaluate(network, position):
    """Return the network's score, unless the game is over or the mover can end it."""
    own, enemy = position[:2]
    if is_connected(own) or is_connected(enemy):
        return WIN * (int(is_connected(own)) - int(is_connected(enemy)))
    features = np.empty(MOST_SHAPE_FEATURES, np.int16)
    size, bridges = add_shape_features(position, features)
    if can_connect(own, enemy, bridges):
        return WIN - 1
    by_feature, by_pattern = network
    hidden = np.zeros(HIDDEN_UNITS, np.float32)
    add_rows(hidden, by_feature, features[:size])
    add_rows(hidden, by_pattern, pattern_numbers(own, enemy))
    score = 0.0
    for unit in range(0, HIDDEN_UNITS, 2):
        score += max(hidden[unit], 0) - max(hidden[unit + 1], 0)
    return score


@njit
def child(position, move):
    """Return the position after a move, with nothing placed. A negative move is a pass."""
    own, enemy, own_held, enemy_held = position
    if move >= 0:
        own, enemy = after(own, enemy, move)
    return enemy, own, enemy_held, own_held


@njit
def _search(network, position, depth, alpha, beta):
    """Return the score and the best move, by an alpha-beta search of the best-looking moves."""
    moves = legal_moves(position[0], position[1])
    if len(moves) == 0:
        return -evaluate(network, child(position, -1)), -1
    scores = np.empty(len(moves))
    for index, move in enumerate(moves):
        scores[index] = -evaluate(network, child(position, move))
        if scores[index] == WIN or (depth == 1 and scores[index] >= beta):
            return scores[index], move
    best, best_move = -np.inf, -1
    for _ in range(1 if depth == 1 else min(SEARCH_WIDTH, len(moves))):
        index = scores.argmax()
        score, following = scores[index], child(position, moves[index])
        scores[index] = -np.inf
        if depth > 1 and score > 1 - WIN and not is_connected(following[0]):
            score = -_search(network, following, depth - 1, -beta, -max(alpha, best))[0]
        if score > best:
            best, best_move = score, moves[index]
            if best >= beta:
                break
    return best, best_move


@njit
def _after_placing(network, position):
    """Let the side that has just moved place a checker, if that looks better than keeping it."""
    own, enemy, own_held, enemy_held = position
    best, lowest_score = position, evaluate(network, position)
    is_random = np.random.random() < RANDOM_MOVE_CHANCE
    for square in np.random.permutation(64):
        if not (own | enemy) >> square & 1:
            placed = own | 1 << square, enemy, own_held, enemy_held - 1
            if is_random:
                return placed
            score = evaluate(network, placed)
            if score < lowest_score:
                best, lowest_score = placed, score
    return best


@njit
def _is_over(position):
    return is_connected(position[0]) or is_connected(position[1])


@njit
def _chance(score):
    return 1 / (1 + np.exp(-score))


@njit
def self_play(network, position, depth, seed):
    """Play one game, after a few random moves. Return its positions and the mover's expected points in each.

    The labels are temporal differences: each blends the position's own search with the next label.
    """
    np.random.seed(seed)
    positions = np.empty((MOST_TURNS, 4), np.int64)
    labels, hindsight = np.empty(MOST_TURNS), np.empty(MOST_TURNS)
    turns, opening_turns = 0, np.random.randint(2, 8)
    while turns < MOST_TURNS and abs(evaluate(network, position)) < WIN - 1 and not _is_over(position):
        score, move = _search(network, position, depth, -np.inf, np.inf)
        for column in range(4):
            positions[turns, column] = position[column]
        labels[turns], hindsight[turns] = _chance(score), HINDSIGHT
        if move >= 0 and (turns < opening_turns or np.random.random() < RANDOM_MOVE_CHANCE):
            moves = legal_moves(position[0], position[1])
            move = moves[np.random.randint(len(moves))]
            # What follows a random move says nothing about the position before it.
            hindsight[turns] = 0
        elif position[2]:
            # The search knows nothing of placing.
            hindsight[turns] = 1
        position = child(position, move)
        if position[3] and move >= 0 and not _is_over(position):
            position = _after_placing(network, position)
        turns += 1
    label = _chance(evaluate(network, position)) if turns < MOST_TURNS else 0.5
    for turn in range(turns - 1, -1, -1):
        label = hindsight[turn] * (1 - label) + (1 - hindsight[turn]) * labels[turn]
        labels[turn] = label
    return positions[:turns].copy(), labels[:turns].copy()
