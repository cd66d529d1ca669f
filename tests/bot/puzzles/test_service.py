"""What a try at a puzzle costs."""

import pytest

from bot.puzzles import Difficulty, Puzzle, wording
from bot.puzzles.judging import Finding, solution
from bot.puzzles.model import State
from tests.bot.helpers import ANN

# Here b4-a3 wins in eight turns, which is further than the judge looks.
SLOW_WIN = Puzzle("alquerque", "1b1b1/1b1b1/1b3/ww1w1/1w1w1 b", 2, Difficulty.EASY)
# After g3-h2 the Fox gets away.
CORNER = Puzzle("foxhounds", "8/8/8/8/8/4b1b1/1b6/4b1w1 b", 2, Difficulty.EASY)


@pytest.mark.parametrize(
    ("puzzle", "tried", "finding", "said", "streak"),
    [
        (SLOW_WIN, "b4-a3", Finding.UNPROVED, "costs you nothing", 1),
        (CORNER, "g3-h2", Finding.LOSES, "isn't it", 0),
    ],
)
async def test_only_a_refuted_move_is_a_miss(services, monkeypatch, puzzle, tried, finding, said, streak):
    monkeypatch.setattr("bot.puzzles.service.puzzles_of", lambda _: [puzzle])
    attempt = await services.puzzles.start(ANN, puzzle.game_key)
    move = puzzle.game.play(tried).moves[-1]
    attempt, ruling = await services.puzzles.play(ANN, attempt, move)
    assert (ruling.finding, attempt.moves) == (finding, ())
    assert said in wording.verdict(puzzle, puzzle.game, move, ruling)
    while attempt.state is State.OPEN:
        attempt, _ = await services.puzzles.play(ANN, attempt, solution(attempt.puzzle, attempt.game)[0])
    assert (await services.puzzles.record(ANN.id, puzzle.game_key)).progress.streak == streak
