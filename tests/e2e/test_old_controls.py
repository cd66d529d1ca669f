"""A restored backup hands out numbers again. A control from before then must reach nothing new."""

import pytest

from tests.support import internals
from tests.support.club import private


@pytest.mark.parametrize(
    "control", ["accept:2", "resign:1:1", "pick:1:2:b1b2", "answer:1:6:1", "replay:i1:0:open"]
)
async def test_a_control_on_a_message_older_than_what_it_names_is_refused(club, control):
    older = internals.snapshot(club.env, (await club.ann.slash(club.channel, "stats")).response)
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    await table.command(club.bob, "draw")
    await club.cat.slash(club.channel, "loa challenge")
    await club.ann.slash(club.channel, "import", file=("game.txt", b"b1-b3 a2-c2"), game="loa")
    before = [(match.id, match.version) for match in club.stored.matches()]
    (result,) = await internals.deliver(club.env, internals.prepare_click(club.env, club.ann, older, control))
    assert any(words in private(result) for words in ("restored from a backup", "expired", "no longer kept"))
    assert [(match.id, match.version) for match in club.stored.matches()] == before
