"""A message that no longer holds says so, and its controls do nothing else."""

from tests.support import internals
from tests.support.club import DAY, controls, id_of, labels, private


async def tap_as_seen(club, member, seen, control):
    return private(
        *await internals.deliver(club.env, internals.prepare_click(club.env, member, seen, control))
    )


async def test_a_claim_against_ann_never_acts_on_bob(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    await club.env.advance_time(4 * DAY)
    notice = table.home.history()[-1]
    seen, claim = internals.snapshot(club.env, notice), id_of(notice, "Claim win")
    await table.play("b1-b2")
    await club.env.advance_time(4 * DAY)
    assert "earlier turn" in await tap_as_seen(club, club.ann, seen, claim)
    assert club.result(table) is None
    await club.ann.click(table.home.history()[-1], label="Claim win")
    assert club.result(table) == "white"


async def test_an_offer_that_a_command_accepts_loses_its_buttons(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    offer = (await table.command(club.ann, "draw")).response
    await table.command(club.bob, "draw")
    assert (club.result(table), labels(offer)) == ("draw", [])


async def test_a_declined_offer_keeps_saying_who_declined(club):
    table = await club.start()
    offer = (await table.command(club.ann, "draw")).response
    await club.bob.click(offer, label="Decline")
    await table.play("a1-a2")
    assert "Bob **declined**" in offer.content


async def test_rematch_is_switched_off_everywhere_once_the_rematch_has_begun(club):
    table = await club.win(club.ann, club.bob)
    await club.bob.click((await club.ann.click(table.board, label="Rematch")).response, label="Accept")
    result = next(message for message in club.public() if "won as" in message.content)
    for message in (table.board, result):
        assert "Rematch" not in labels(message)
        assert controls(message)[0]["label"] == "Played again as #2"
    assert "match #2" in private(await club.press(club.ann, "rematch:1"))
    assert len(club.stored.challenges()) == 2


async def test_a_match_against_the_computer_has_one_rematch(club):
    table = await club.against_computer()
    await table.resign(club.ann)
    await club.ann.click(table.board, label="Rematch")
    assert "match #2" in private(await club.press(club.ann, "rematch:1"))
    assert len(club.stored.matches()) == 2


async def test_a_deleted_channel_is_no_longer_named_as_the_place_to_start(club):
    gone, kept = (club.server.create_text_channel(name) for name in ("gone", "kept"))
    await club.start()
    await club.change_settings(channels=(gone.id, kept.id))
    internals.delete_channel(club.env, gone)
    refusal = private(await club.cat.slash(club.channel, "loa computer"))
    assert (f"<#{kept.id}>" in refusal, f"<#{gone.id}>" in refusal) == (True, False)
    internals.delete_channel(club.env, kept)
    assert (await club.against_computer("loa", club.cat)).number == 2
