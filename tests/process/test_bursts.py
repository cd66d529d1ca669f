"""More requests at once than the bot takes on."""

from tests.standin.waiting import until
from tests.standin.world import new_id
from tests.support.stored import Stored

CAPACITY = 4


async def test_a_burst_is_refused_instead_of_queued(stage):
    async def suggested_matches():
        typing = stage.discord.autocomplete(burst[0].user_id, burst[0].channel, "loa move", match="")
        return (await typing.answer()).choices

    bot = await stage.start(max_in_flight=CAPACITY)
    burst = [stage.discord.command(new_id(), stage.discord.add_channel(), "loa computer") for _ in range(40)]
    # Those that get in stay in, so no refusal can have waited for them.
    stalled = stage.rest.inject("|".join(each.token for each in burst[:CAPACITY]), times=CAPACITY)
    await until(lambda: all("too busy" in each.text for each in burst[CAPACITY:]))
    await until(lambda: stalled.hits == CAPACITY)
    assert len(Stored(bot.database).matches()) == CAPACITY
    assert await suggested_matches() == []

    stalled.end()
    await until(lambda: not bot.query("SELECT * FROM jobs WHERE kind = 'board'"))
    assert await suggested_matches() == ["1"]
