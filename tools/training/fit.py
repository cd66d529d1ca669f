"""Gradient descent for the network's two parts: the value of a position, and the gain of each move."""

from collections.abc import Callable

import numpy as np
from numba import njit

from bot.engine.games.loa.network import HIDDEN_UNITS, POLICY_OUTPUTS
from tools.training.board import legal_moves, mirrored
from tools.training.features import features_of, pattern_features
from tools.training.samples import child, evaluate
from tools.training.vectors import add_rows, add_to_rows

BATCH = 1024
WEIGHT_DECAY = 0.02
# In log-odds: a move that is this much worse than another is e times less worth ranking first.
TEMPERATURE = 0.25
MOST_GAIN = 4.0
# Ranking fixes only the differences between gains. This is the weight given to their level.
LEVEL_WEIGHT = 0.1


class Adam:
    """Weights, and the state of the AdamW method that improves them."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.astype(np.float32)
        self._mean = np.zeros_like(self.weights)
        self._variance = np.zeros_like(self.weights)
        self._steps = 0

    def descend(self, batch_loss: Callable[[np.ndarray], float], rates: np.ndarray) -> float:
        """Take a step at each rate, and return the mean loss. `batch_loss` fills in the gradient."""
        losses = []
        for rate in rates.tolist():
            gradient = np.zeros_like(self.weights)
            losses.append(batch_loss(gradient))
            self._steps += 1
            self._mean += 0.1 * (gradient - self._mean)
            self._variance += 0.001 * (gradient * gradient - self._variance)
            deviation = np.sqrt(self._variance / (1 - 0.999**self._steps)) + 0.01
            self.weights -= rate * (self._mean / deviation + WEIGHT_DECAY * self.weights)
        return float(np.mean(losses))


def network_of(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the value weights in the form that `evaluate` takes."""
    return weights, _pattern_sums(weights, *pattern_features())


@njit
def _pattern_sums(weights, starts, line_features):
    sums = np.empty((len(starts) - 1, HIDDEN_UNITS), np.float32)
    for pattern in range(len(sums)):
        sums[pattern] = _sum_rows(weights, line_features[starts[pattern] : starts[pattern + 1]])
    return sums


@njit
def _sum_rows(weights, features):
    total = np.zeros(weights.shape[1], np.float32)
    add_rows(total, weights, features)
    return total


@njit
def _image(row, symmetry):
    return mirrored(row[0], symmetry), mirrored(row[1], symmetry), row[2], row[3]


@njit
def value_loss(weights, gradient, positions, labels, symmetries, lines):
    """Return the mean squared error of the expected points, and add the log loss's gradient to `gradient`."""
    loss, slopes = 0.0, np.empty(HIDDEN_UNITS, np.float32)
    for index in range(len(positions)):
        features = features_of(_image(positions[index], symmetries[index]), *lines)
        hidden, score = _sum_rows(weights, features), 0.0
        for unit in range(HIDDEN_UNITS):
            slopes[unit] = 0 if hidden[unit] <= 0 else -1 if unit % 2 else 1
            score += slopes[unit] * hidden[unit]
        error = 1 / (1 + np.exp(-score)) - labels[index]
        slopes *= np.float32(error)
        add_to_rows(gradient, features, slopes)
        loss += error**2
    return loss / len(positions)


@njit
def _softmax(gains):
    odds = np.exp((gains - gains.max()) / TEMPERATURE)
    return odds / odds.sum()


@njit
def policy_loss(weights, gradient, positions, network, symmetries, lines):
    """Teach the policy what each move does to the value network's score, by adding to `gradient`.

    Return the mean log-odds by which the move ranked first falls short of the best.
    """
    loss = 0.0
    for index in range(len(positions)):
        position = _image(positions[index], symmetries[index])
        moves = legal_moves(position[0], position[1])
        if len(moves) == 0:
            continue
        features = features_of(position, *lines)
        outputs, before = _sum_rows(weights, features), evaluate(network, position)
        gains, guesses = np.empty(len(moves)), np.empty(len(moves))
        for number, move in enumerate(moves):
            gain = -evaluate(network, child(position, move)) - before
            gains[number] = max(-MOST_GAIN, min(gain, MOST_GAIN))
            guesses[number] = outputs[move >> 6] + outputs[64 + (move & 63)]
        wanted, guessed = _softmax(gains), _softmax(guesses)
        level = LEVEL_WEIGHT * (guessed * (guesses - gains)).sum() / TEMPERATURE
        slopes = np.zeros(POLICY_OUTPUTS, np.float32)
        for number, move in enumerate(moves):
            slope = guessed[number] * (1 + level) - wanted[number]
            slopes[move >> 6] += slope
            slopes[64 + (move & 63)] += slope
        add_to_rows(gradient, features, slopes)
        loss += gains.max() - gains[guesses.argmax()]
    return loss / len(positions)
