"""Who sees, with no Discord: a directory that the test fills in stands for the front end."""

import random
from datetime import timedelta
from itertools import combinations

import pytest

from bot.people.model import Actor, Rights
from bot.records.model import HistoryFilter
from bot.servers.directory import Audience, ChannelFacts, Directory
from tests.bot.referee.helpers import SERVER, finish

ROLES, MEMBERS = (1, 2, 3), (7, 8)
STAFF = Audience(allowed_roles=frozenset({1}))


def any_audience(chance):
    def some(ids):
        return frozenset(each for each in ids if chance.random() < 0.3)

    return Audience(
        chance.random() < 0.5, some(ROLES), some(ROLES), some(ROLES), some(MEMBERS), some(MEMBERS)
    )


def test_one_audience_covers_another_exactly_if_no_member_is_only_in_the_other():
    chance, answers = random.Random(0), set()
    people = [
        (user, set(roles)) for user in (*MEMBERS, 9) for n in range(4) for roles in combinations(ROLES, n)
    ]
    for _ in range(1000):
        wide, narrow = any_audience(chance), any_audience(chance)
        expected = all(wide.includes(*each) for each in people if narrow.includes(*each))
        assert wide.covers(narrow) == expected, (wide, narrow)
        assert wide.covers(wide.without_members())
        answers.add(expected)
    assert answers == {True, False}


@pytest.fixture
def odd_channels_are_for_staff(monkeypatch):
    def cached(self, server_id, channel_id):
        return ChannelFacts(STAFF if channel_id % 2 else Audience(everyone=True))

    monkeypatch.setattr(Directory, "cached", cached)


@pytest.mark.usefixtures("odd_channels_are_for_staff")
async def test_pages_of_history_hold_all_that_a_member_sees_and_no_more(services, clock):
    chance, stored = random.Random(1), []
    for _ in range(40):
        clock.now += timedelta(minutes=chance.randrange(2))
        players, game = chance.sample(range(1, 6), 2), chance.choice(["loa", "julgonu"])
        match = await finish(services, players, "draw", game=game, rated=False)
        channel_id, home_id = chance.randrange(10, 14), chance.choice([None, None, 10, 11])
        async with services.transactions.begin() as transaction:
            statement = "UPDATE matches SET channel_id = ?, home_id = ? WHERE id = ?"
            transaction.db.queue(statement, (channel_id, home_id, match.id))
        stored.insert(0, (match.id, players, game, channel_id % 2 or home_id == 11))

    for role_ids in (frozenset(), frozenset({1})):
        reader = Actor(1, "Ann", SERVER, rights=Rights(role_ids=role_ids))
        for wanted in (HistoryFilter(), HistoryFilter(game="loa"), HistoryFilter(2), HistoryFilter(2, 3)):
            expected = [
                number
                for number, players, game, is_private in stored
                if (role_ids or not is_private or reader.id in players)
                and {wanted.player, wanted.opponent} <= {None, *players}
                and wanted.game in (None, game)
            ]
            pages = [await services.history.page(reader, wanted, 3)]
            while pages[-1].has_older:
                pages.append(await services.history.page(reader, wanted, 3, pages[-1].matches[-1].id))
                back = await services.history.page(reader, wanted, 3, pages[-1].matches[0].id, newer=True)
                assert back.matches == pages[-2].matches
            assert [match.id for page in pages for match in page.matches] == expected
