"""Making, accepting, declining and withdrawing challenges, and rematches."""

import pytest

from tests.support import internals
from tests.support.club import DAY, HOUR, choose, id_of, labels, private


async def challenge(club, game="julgonu", **options):
    return (await club.ann.slash(club.channel, f"{game} challenge", **options)).response


def match_count(club):
    return club.sql("SELECT count(*) FROM matches")[0][0]


async def test_a_card_shows_the_game_variant_rule_set_sides_and_clock(club):
    card = await challenge(
        club, "loa", opponent=club.bob, variant="parachute", rules="tournament", side="black"
    )
    assert "Parachute, tournament rules" in card.content
    assert f"White, moving first: {club.bob.mention}" in card.content
    assert f"Black: {club.ann.mention}" in card.content
    assert "casual · 3 days a turn" in card.content
    assert club.pings() == [club.bob.id]
    await club.bob.click(card, label="Accept")
    assert club.newest().players == (club.bob, club.ann)
    assert labels(card) == []


async def test_only_the_one_who_is_named_can_accept_or_decline(club):
    card = await challenge(club, opponent=club.bob)
    assert "for someone else" in private(await club.cat.click(card, label="Accept"))
    assert "aren't part" in private(await club.cat.click(card, label="Decline"))
    assert "your own" in private(await club.ann.click(card, label="Accept"))
    assert "Only the challenger" in private(await club.bob.click(card, label="Withdraw"))
    assert match_count(club) == 0


@pytest.mark.parametrize(
    ("who", "label", "word"), [("bob", "Decline", "declined"), ("ann", "Withdraw", "withdrawn")]
)
async def test_a_closed_challenge_cannot_be_accepted(club, who, label, word):
    card = await challenge(club, opponent=club.bob)
    late = internals.prepare_click(
        club.env, club.bob, internals.snapshot(club.env, card), id_of(card, "Accept")
    )
    await getattr(club, who).click(card, label=label)
    assert word in card.content
    assert labels(card) == []
    assert word in private(*await internals.deliver(club.env, late))
    assert match_count(club) == 0


async def test_a_challenge_lasts_a_week_across_restarts(club):
    kept, dropped = await challenge(club), await challenge(club)
    await club.restart()
    await club.env.advance_time(7 * DAY - HOUR)
    await club.cat.click(kept, label="Accept")
    await club.env.advance_time(2 * HOUR)
    assert match_count(club) == 1
    assert "Started" in kept.content
    assert "expired" in dropped.content
    assert labels(dropped) == []


async def test_of_two_who_accept_at_once_one_gets_the_seat(club):
    card = await challenge(club)
    seen, accept = internals.snapshot(club.env, card), id_of(card, "Accept")
    clicks = [internals.prepare_click(club.env, member, seen, accept) for member in (club.bob, club.cat)]
    _, second = await internals.deliver(club.env, *clicks)
    assert "accepted already" in private(second)
    assert match_count(club) == 1
    assert set(club.newest().players) == {club.ann, club.bob}


async def test_four_player_starts_when_every_seat_is_taken(club):
    card = await challenge(club, "loa", opponent=club.bob, partner=club.cat, side="black")
    for member in (club.cat, club.dan):
        await member.click(card, label="Accept")
        assert match_count(club) == 0
    assert "You have your seat" in private(await club.dan.click(card, label="Accept"))
    await club.bob.click(card, label="Accept")
    table = club.newest()
    assert table.players == (club.bob, club.ann, club.dan, club.cat)
    assert "Bob (White 1) & Dan (White 2) vs Ann (Black 1) & Cat (Black 2)" in table.board.content


async def test_giving_up_an_open_seat_leaves_the_challenge_open(club):
    card = await challenge(club, "loa", variant="four-player")
    await club.bob.click(card, label="Accept")
    await club.bob.click(card, label="Decline")
    assert club.bob.mention not in card.content
    assert "Accept" in labels(card)


async def test_impossible_challenges_are_refused(club):
    robot = club.server.add_member(club.env.create_user("Robot", bot=True))
    cases = [
        ("julgonu", {"opponent": club.ann}, "can't challenge yourself"),
        ("julgonu", {"opponent": robot}, "can't challenge a bot"),
        ("julgonu", {"rated": True, "side": "white"}, "assigns the sides"),
        ("loa", {"opponent": club.bob, "partner": club.bob}, "different member"),
        ("loa", {"variant": "parachute", "partner": club.bob}, "four players"),
    ]
    for game, options, reason in cases:
        assert reason in private(await club.ann.slash(club.channel, f"{game} challenge", **options))
    assert "made in a server" in private(await club.ann.user.slash("julgonu challenge"))
    assert club.sql("SELECT * FROM challenges") == []


async def test_ten_challenges_ping_once_and_lock_nothing(club):
    for _ in range(10):
        await challenge(club, opponent=club.bob)
    assert club.pings() == [club.bob.id]
    table = await club.start(white=club.bob, black=club.cat)
    assert table.mover is club.bob


@pytest.mark.settings(max_open_challenges=2)
async def test_at_the_limit_a_challenge_can_be_withdrawn_from_the_list_of_games(club):
    first, _ = await challenge(club), await challenge(club)
    assert "2 challenges open" in private(await club.ann.slash(club.channel, "julgonu challenge"))
    listed = await club.ann.slash(club.channel, "games")
    assert "withdrawn" in private(await choose(club.ann, listed.response, "Jul-Gonu"))
    assert "withdrawn" in first.content
    assert not (await challenge(club)).ephemeral


@pytest.mark.settings(max_open_matches=1)
async def test_the_limit_on_open_matches_holds_for_challengers_too(club):
    card = await challenge(club)
    table = await club.start()
    assert "too many matches" in private(await club.cat.click(card, label="Accept"))
    assert "1 match open" in private(await club.bob.slash(club.channel, "loa computer"))
    await table.resign(club.bob)
    await club.cat.click(card, label="Accept")
    assert match_count(club) == 2


async def test_a_card_that_cannot_be_posted_leaves_no_challenge(club):
    club.env.inject_error("POST", "/interactions/*/callback", status=503)
    assert "try again" in private(await club.ann.slash(club.channel, "julgonu challenge"))
    assert club.sql("SELECT * FROM challenges") == []


async def test_a_rematch_keeps_the_options_and_swaps_the_sides(club):
    first = await club.win(club.ann, club.bob, "loa", variant="four-player", rules="tournament", clock="1h")
    assert "aren't playing" in private(await club.join("Eve").click(first.board, label="Rematch"))
    card = (await club.bob.click(first.board, label="Rematch")).response
    await club.ann.click(card, label="Accept")
    await club.cat.click(club.public()[-1], label="Rematch")
    await club.dan.click(card, label="Accept")
    second = club.newest()
    assert second.players == (club.bob, club.ann, club.dan, club.cat)
    assert club.sql("SELECT DISTINCT variant, rules, clock FROM matches") == [
        ("four-player", "tournament", "1h")
    ]
    assert second.home.id not in (first.home.id, club.channel.id)
    assert f"/{second.home.id}/" in card.content


async def test_a_rematch_with_the_computer_starts_at_once(club):
    first = await club.against_computer(level=1)
    await first.resign(club.ann)
    await club.ann.click(first.board, label="Rematch")
    second = club.newest()
    assert "Computer (White) vs Ann (Black)" in second.board.content
    assert len(club.moves(second)) == 1
