"""What is looked back on: history, statistics and imported games."""

import datetime
from typing import NamedTuple

from bot.matches.model.match import Match
from bot.records.ratings.model import Rating
from bot.rules import Form, Side


class HistoryFilter(NamedTuple):
    """Which finished matches to list. An `opponent` counts only together with a `player`.

    `event` is a tournament's id.
    """

    player: int | None = None
    opponent: int | None = None
    game: str | None = None
    event: int | None = None


class HistoryPage(NamedTuple):
    matches: list[Match]
    has_newer: bool
    has_older: bool


class Tally(NamedTuple):
    form: Form
    side: Side
    wins: int
    draws: int
    losses: int


class Streak(NamedTuple):
    """`current` counts wins in a row, or losses in a row if it is negative. `best` counts wins."""

    current: int = 0
    best: int = 0


class Statistics(NamedTuple):
    """A member's record. `ratings` has the most played form first, and `curve` is that one over time."""

    tallies: list[Tally]
    streak: Streak
    ratings: list[tuple[Form, Rating]]
    curve: list[tuple[datetime.datetime, float]]


class FileDetails(NamedTuple):
    """What a game file said besides the moves, and the reader's notes on it. `result` is like "1-0"."""

    players: tuple[str, ...]
    date: datetime.date | None
    result: str
    reason: str | None
    notes: tuple[str, ...]


class WaitingFile(NamedTuple):
    """A decoded file whose owner has yet to say which game it holds, and the notes on its decoding."""

    content: str
    notes: tuple[str, ...]


class GameQuestion(NamedTuple):
    """Which game does this waiting file hold? `candidates` are the keys of the games that its moves fit."""

    file_id: int
    candidates: tuple[str, ...]


class ImportedGame(NamedTuple):
    """A game from a file."""

    id: int
    form: Form
    start: str
    moves: tuple[str, ...]
    details: FileDetails
