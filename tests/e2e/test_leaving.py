"""What a member is asked before giving up a match."""

from bot.records.ratings.model import MOST_ABORTS
from tests.support.club import labels, private


async def test_an_abort_past_the_daily_limit_is_refused_before_it_is_asked_about(club):
    for _ in range(MOST_ABORTS):
        await (await club.start(rated=True)).command(club.ann, "abort")
    table = await club.start(rated=True)
    for refused in (
        await club.ann.click(table.board, label="Abort"),
        await table.command(club.ann, "resign"),
    ):
        assert "You have aborted" in private(refused)
        assert labels(refused.response) == []
