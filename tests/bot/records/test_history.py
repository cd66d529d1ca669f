"""Whose finished matches the bot's DM lists."""

import pytest

from bot.matches.model import endings
from bot.people.model import NO_SERVER, Actor, conversation_in
from bot.records.model import HistoryFilter
from tests.bot.helpers import start

ANN, BOB, CAT = 1, 2, 3


@pytest.mark.parametrize(
    ("player", "opponent", "listed"),
    [(None, None, [2, 1]), (ANN, CAT, [2]), (BOB, None, [1]), (BOB, ANN, [1]), (BOB, CAT, [])],
)
async def test_the_dm_lists_only_own_matches_from_servers(services, player, opponent, listed):
    for server_id, *pair in [(9, ANN, BOB), (8, CAT, ANN), (9, BOB, CAT), (conversation_in(5), ANN, BOB)]:
        white, black = (Actor(user_id, "Member", server_id) for user_id in pair)
        await services.play.act(await start(services, white, black), white, endings.abort)
    page = await services.history.page(Actor(ANN, "Ann", NO_SERVER), HistoryFilter(player, opponent), 10)
    assert [match.id for match in page.matches] == listed


async def test_a_damaged_match_does_not_hide_the_older_ones(services):
    ann, bob = Actor(ANN, "Ann", 9), Actor(BOB, "Bob", 9)
    for _ in range(5):
        await services.play.act(await start(services, ann, bob), ann, endings.abort)
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE matches SET offers = '{' WHERE id = 4")
    page = await services.history.page(ann, HistoryFilter(), 2)
    assert ([match.id for match in page.matches], page.has_older) == ([5, 3], True)
