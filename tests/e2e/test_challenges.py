"""Making, accepting, declining and withdrawing challenges, and rematches."""

import discord
import pytest

from tests.support import internals
from tests.support.club import DAY, HOUR, choose, id_of, labels, private


async def challenge(club, game="julgonu", **options):
    return (await club.ann.slash(club.channel, f"{game} challenge", **options)).response


def open_challenges(club):
    return [challenge for challenge in club.stored.challenges() if challenge.status == "open"]


def match_count(club):
    return len(club.stored.matches())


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
    kept, dropped = await challenge(club), await challenge(club, "loa")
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
    assert club.stored.challenges() == []


async def test_ten_challenges_ping_once_and_lock_nothing(club):
    for _ in range(10):
        await club.ann.click(await challenge(club, opponent=club.bob), label="Withdraw")
    assert club.pings() == [club.bob.id]
    table = await club.start(white=club.bob, black=club.cat)
    assert table.mover is club.bob


@pytest.mark.settings(max_open_challenges=2)
async def test_at_the_limit_a_challenge_can_be_withdrawn_from_the_list_of_games(club):
    first, _ = await challenge(club), await challenge(club, "loa")
    assert "2 challenges open" in private(await club.ann.slash(club.channel, "alquerque challenge"))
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
    assert club.stored.challenges() == []


async def test_a_rematch_keeps_the_options_and_swaps_the_sides(club):
    first = await club.win(club.ann, club.bob, "loa", variant="four-player", rules="tournament", clock="1h")
    assert "aren't playing" in private(await club.join("Eve").click(first.board, label="Rematch"))
    card = (await club.bob.click(first.board, label="Rematch")).response
    await club.ann.click(card, label="Accept")
    await club.cat.click(club.public()[-1], label="Rematch")
    await club.dan.click(card, label="Accept")
    second = club.newest()
    assert second.players == (club.bob, club.ann, club.dan, club.cat)
    assert {(match.form.variant, match.form.rules, match.terms.clock) for match in club.stored.matches()} == {
        ("four-player", "tournament", "1h")
    }
    assert second.home.id not in (first.home.id, club.channel.id)
    assert f"/{second.home.id}/" in card.content


async def test_a_rematch_with_the_computer_starts_at_once(club):
    first = await club.against_computer(level=1)
    await first.resign(club.ann)
    await club.ann.click(first.board, label="Rematch")
    second = club.newest()
    assert "Computer (White) vs Ann (Black)" in second.board.content
    assert len(club.moves(second)) == 1


async def test_both_pressing_rematch_at_once_starts_it_and_keeps_the_last_board(club):
    table = await club.win(club.ann, club.bob)
    seen, rematch = internals.snapshot(club.env, table.board), id_of(table.board, "Rematch")
    await internals.deliver(
        club.env, *(internals.prepare_click(club.env, each, seen, rematch) for each in table.players)
    )
    assert match_count(club) == 2
    assert "Ann won" in table.board.content
    assert [message for message in club.public(table.home) if "Accept" in labels(message)] == []


async def test_a_card_works_even_if_the_bot_stopped_before_storing_it(club):
    card = await challenge(club, opponent=club.bob)
    club.sql("UPDATE challenges SET card_id = NULL, card_channel_id = NULL")
    await club.bob.click(card, label="Accept")
    assert "Started" in card.content
    assert club.newest().home.id == card.id


async def test_a_challenge_pings_again_once_one_was_accepted_or_half_a_day_has_passed(club):
    await challenge(club, opponent=club.bob)
    await club.env.advance_time(12 * HOUR)
    await challenge(club, opponent=club.bob)
    assert club.pings() == [club.bob.id] * 2
    table = await club.win(club.ann, club.bob)
    mark = club.mark()
    await club.ann.click(table.board, label="Rematch")
    assert club.pings(mark) == [club.bob.id]


async def test_a_challenge_cannot_be_accepted_from_another_server(club):
    card = await challenge(club)
    other = club.env.create_guild("Other")
    outsider = other.add_member(club.env.create_user("Eve"))
    assert "expired" in private(
        await club.press(outsider, id_of(card, "Accept"), other.create_text_channel("x"))
    )


async def test_sides_go_by_each_games_own_names(club):
    def names(game, command):
        choices = club.env.bot.tree.get_command(game).get_command(command).get_parameter("side").choices
        return {choice.value: choice.name for choice in choices}

    assert names("foxhounds", "challenge") == {
        "white": "Fox (usually moves first)",
        "black": "Hounds",
        "random": "Random",
    }
    assert names("julgonu", "computer")["black"] == names("loa", "challenge")["black"] == "Black"


async def test_where_the_bot_may_not_post_the_challenger_is_warned_and_the_match_can_be_played(club):
    denied = discord.PermissionOverwrite(send_messages=False, create_public_threads=False)
    channel = club.server.create_text_channel("quiet", overwrites={club.server.me: denied})
    (warning,) = (await club.cat.slash(channel, "julgonu challenge")).followups
    assert "lack permission" in warning.content
    table = await club.start(channel=channel)
    await club.ann.click(table.board, label="a1-a2")
    assert table.mover is club.bob


async def test_a_repeated_challenge_is_refused_until_it_is_old_and_then_replaces_the_first(club):
    first = await challenge(club)
    again = await challenge(club)
    assert again.ephemeral
    assert "open already" in again.content
    assert not (await challenge(club, clock="1h")).ephemeral
    await club.env.advance_time(12 * HOUR)
    assert "Accept" in labels(await challenge(club))
    assert "withdrawn" in first.content
    assert len(open_challenges(club)) == 2


async def test_repeating_a_challenge_never_costs_anyone_their_seat(club):
    card = await challenge(club, "loa", variant="four-player")
    await club.bob.click(card, label="Accept")
    await club.env.advance_time(DAY)
    assert "open already" in (await challenge(club, "loa", variant="four-player")).content
    assert club.bob.mention in card.content


async def test_a_declined_challenge_pings_only_the_challenger_and_only_once(club):
    card = await challenge(club, opponent=club.bob)
    decline, mark = id_of(card, "Decline"), club.mark()
    await club.bob.click(card, label="Decline")
    assert f"{club.bob.mention} declined your challenge" in club.public()[-1].content
    await club.press(club.bob, decline)
    await challenge(club, opponent=club.bob)
    assert club.pings(mark) == [club.ann.id]


async def test_nobody_can_challenge_or_rematch_a_member_whom_they_refuse(club):
    table = await club.win(club.ann, club.bob)
    panel = (await club.ann.slash(club.channel, "preferences")).response
    await club.ann.select(panel, [club.bob], custom_id="block")
    for refused in (
        await club.ann.slash(club.channel, "julgonu challenge", opponent=club.bob),
        await club.ann.slash(club.channel, "loa challenge", partner=club.bob),
        await club.ann.click(table.board, label="Rematch"),
    ):
        assert f"You refuse {club.bob.mention}" in private(refused)
    assert open_challenges(club) == []
