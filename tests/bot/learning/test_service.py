"""Exercises through `Services`, with no front end."""

import pytest

from bot.learning.goals import Miss
from bot.refusals import OutdatedError
from tests.bot.helpers import ANN


async def test_an_exercise_is_recorded_once_its_goal_is_met(services):
    learning = services.learning
    first, second, *_ = (await learning.course(ANN.id, "loa")).exercises
    attempt = await learning.attempt("loa", first.key)
    assert isinstance(await learning.play(ANN, attempt, attempt.game.play("b1-b2").moves[-1]), Miss)
    assert (await learning.course(ANN.id, "loa")).to_resume() is first
    assert (await learning.play(ANN, attempt, await learning.hint(attempt))).is_solved
    assert (await learning.course(ANN.id, "loa")).to_resume() is second


@pytest.mark.parametrize(("key", "moves"), [("gone", []), ("move", ["b1-b2"]), ("move", ["h8"])])
async def test_moves_that_no_longer_fit_are_refused(services, key, moves):
    with pytest.raises(OutdatedError):
        await services.learning.attempt("loa", key, moves)
