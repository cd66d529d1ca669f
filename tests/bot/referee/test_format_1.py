"""Correcting a match that the first release stored."""

import shutil
from pathlib import Path

import pytest

from bot.hosting.check import audit
from bot.matches import matches_sql
from tests.bot.referee.helpers import CALL, REFEREE, rule

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format1" / "parlour.sqlite"


@pytest.fixture
def clock(clock, tmp_path):
    """Puts the old file in place before the services open it."""
    shutil.copy(FIXTURE, tmp_path / "parlour.db")
    return clock


async def test_voiding_takes_back_exactly_the_points_that_were_shown(services, refereeing):
    db = services.database.reader
    first_rated = await db.value("SELECT min(match_id) FROM seats WHERE rating_after != rating_before")
    match = await matches_sql.get(db, first_rated)

    async def ratings():
        return [await services.ratings.of(match.server_id, match.form, each.id) for each in match.players]

    before = await ratings()
    call = CALL._replace(actor=REFEREE._replace(server_id=match.server_id))
    assert (await rule(refereeing, match, "void", call)).only_reverses
    while await refereeing.corrections.do_some(match.server_id):
        pass
    for player, old, new in zip(match.players, before, await ratings(), strict=True):
        assert (new.shown, new.games) == (
            old.shown - player.rating.after + player.rating.before,
            old.games - 1,
        )
    assert await audit(db, lambda *_: None) == []
