"""A restored backup hands out a challenge's number again, while its old card is still in the channel."""

import pytest

from tests.support.club import labels, private


@pytest.mark.parametrize(("who", "label"), [("bob", "Accept"), ("bob", "Decline"), ("ann", "Withdraw")])
async def test_an_old_card_does_not_reach_the_new_challenge_with_its_number(club, who, label):
    old = (await club.ann.slash(club.channel, "julgonu challenge", opponent=club.bob)).response
    for table in ("chairs", "challenges", "jobs", "sqlite_sequence"):
        club.sql(f"DELETE FROM {table}")
    await club.restart(down_for=60)
    new = (await club.ann.slash(club.channel, "loa challenge", opponent=club.bob)).response
    assert "expired" in private(await getattr(club, who).click(old, label=label))
    assert [(each.id, each.status) for each in club.stored.challenges()] == [(1, "open")]
    await getattr(club, who).click(new, label=label)
    assert labels(new) == []
