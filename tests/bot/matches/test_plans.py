"""Planned replies, through `Services`."""

import asyncio
import random
from datetime import timedelta

import pytest

from bot.analysis.lines import EXPIRY_JOB, KEPT_EACH
from bot.config import FixedSettings
from bot.matches.challenges.model import Guest
from bot.matches.model import endings
from bot.matches.model.match import OfferKind, Terms
from bot.matches.plans import wording
from bot.matches.plans.model import MOST_MOVES, MOST_PLANS
from bot.people.model import Actor
from bot.refusals import LimitError, NotFoundError, NotYoursError, OutdatedError, RefusedError
from bot.rules import Side, find_form
from bot.servers.model import Channel
from bot.services import Services
from bot.storage import facts
from bot.storage.migrate import RESTORED_FACT
from tests.bot.helpers import ANN, BOB, jobs_of, play, start
from tests.support.head_start import new_database
from tests.support.live import Members

CAT, DAN = Actor(3, "Cat", 9), Actor(4, "Dan", 9)


@pytest.fixture
def members():
    return Members()


@pytest.fixture
async def services(tmp_path, clock, members):
    settings = FixedSettings(database=new_database(tmp_path / "parlour.db"), commands_per_minute=9999)
    services = Services(settings, lambda: clock.now, directory=members)
    await services.database.open()
    yield services
    await services.stop()
    await services.close()


@pytest.fixture
async def match(services):
    """Ann has moved, and waits for Bob."""
    return await play(services, await start(services), "a1-a2")


async def plan(services, member, match, moves):
    line = await services.games.of(match)
    for move in moves.split():
        line = line.play(move)
    return await services.plans.add(member, match.id, line)


async def listed(services, member, match):
    plans = await services.plans.of(member, await services.matches.get(match.id))
    return [wording.describe(each.replies) for each in plans]


async def stored(services, member=ANN):
    return (await services.privacy.export(member.id))["plans"]


async def test_a_line_that_is_followed_is_answered_at_once_reply_by_reply(services, match):
    await plan(services, ANN, match, "d4-d3 b1-b2 c4-c3 b2-b3 d3-d2")
    assert await listed(services, ANN, match) == [
        "After d4-d3, you reply **b1-b2**. Then: c4-c3 → **b2-b3**."
    ]
    played = await services.play.submit(match, BOB, "d4-d3", match.step)
    assert list(map(str, played.moves)) == ["d4-d3"]
    assert (played.match.moves[1:], played.match.last_step.played) == (("d4-d3", "b1-b2"), 2)
    assert await listed(services, ANN, match) == ["After c4-c3, you reply **b2-b3**."]
    match = await play(services, played.match, "c4-c3", "d3-d2")
    assert (match.moves[3:], match.mover.id) == (("c4-c3", "b2-b3", "d3-d2"), ANN.id)
    assert await stored(services) == []


async def test_two_taps_on_one_move_get_one_reply(services, match):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    taps = [services.play.move(match, BOB, "d4-d3", match.step) for _ in range(2)]
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert sum(isinstance(each, OutdatedError) for each in results) == 1
    assert (await services.matches.get(match.id)).moves == ("a1-a2", "d4-d3", "b1-b2")


async def test_a_move_that_is_not_stored_uses_up_no_plan(services, match, monkeypatch):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    monkeypatch.setattr(services.matches, "publish", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await play(services, match, "d4-d3")
    monkeypatch.undo()
    assert (await services.matches.get(match.id)).moves == ("a1-a2",)
    assert (await play(services, match, "d4-d3")).moves[1:] == ("d4-d3", "b1-b2")


async def test_several_lines_are_kept_and_only_their_owner_can_drop_one(services, match):
    for moves in ("d4-d3 b1-b2", "c4-c3 c1-c2", "c4-c3 c1-c2"):
        await plan(services, ANN, match, moves)
    first, second = await services.plans.of(ANN, match)
    assert not await services.plans.drop(BOB, match.id, second.id)
    assert await services.plans.drop(ANN, match.id, first.id)
    assert not await services.plans.drop(ANN, match.id, first.id)
    assert await listed(services, ANN, match) == ["After d4-d3, you reply **b1-b2**."]
    assert (await play(services, match, "c4-c3")).mover.id == ANN.id


async def test_a_longer_line_takes_a_shorter_ones_place_and_the_later_of_two_replies_counts(services, match):
    for moves in ("d4-d3 b1-b2", "d4-d3 b1-b2 c4-c3 b2-b3", "d4-d3 b1-b2 b4-b3 c1-c2", "d4-d3 b1-b2"):
        assert (await plan(services, ANN, match, moves)).replaced == 0
    assert len(await stored(services)) == 2
    planned = await plan(services, ANN, match, "d4-d3 d1-d2")
    assert "replaces 2 plans" in wording.after_planning(planned)
    assert (await play(services, match, "d4-d3")).moves[-1] == "d1-d2"


async def test_the_planners_present_turn_is_left_to_them(services):
    match = await start(services)
    planned = await plan(services, ANN, match, "a1-a2 d4-d3 b1-b2")
    assert "first play **a1-a2** in the match yourself" in wording.after_planning(planned)
    assert (await plan(services, ANN, match, "d1-d2 d4-d3 c1-c2")).replaced == 0
    assert (await services.matches.get(match.id)).moves == ()
    assert (await play(services, match, "a1-a2", "d4-d3")).moves[-1] == "b1-b2"


async def test_a_plan_changes_nothing_that_anyone_else_can_read(services, match):
    async def seen_by_bob():
        now = await services.matches.get(match.id)
        return now, await services.privacy.export(BOB.id), await services.plans.of(BOB, now)

    before, events = await seen_by_bob(), []
    services.watchers.watch(events.append)
    await plan(services, ANN, match, "d4-d3 b1-b2")
    assert (await seen_by_bob(), events) == (before, [])
    assert await services.plans.of(CAT, match) == []


async def test_a_move_off_the_lines_clears_them_and_does_not_wait_for_discord(services, match, members):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    questions = []
    members.rights_of = lambda *question: questions.append(question)
    match = await play(services, match, "c4-c3")
    assert (match.moves[1:], await stored(services), questions) == (("c4-c3",), [], [])


async def test_a_takeback_clears_everyones_plans(services, match):
    match = await play(services, match, "d4-d3")
    await plan(services, ANN, match, "b1-b2 c4-c3 b2-b3")
    await plan(services, BOB, match, "b1-b2 c4-c3")
    match = await services.play.offer(match, BOB, OfferKind.TAKEBACK, match.step)
    assert await stored(services)
    await services.play.answer(match, ANN, match.offers[0].number, accept=True)
    assert await stored(services) == await stored(services, BOB) == []


@pytest.mark.parametrize("ending", ["abort", "damage", "erasure", "opponent's erasure", "restore"])
async def test_the_end_clears_plans_and_so_does_a_restored_backup(services, match, ending):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    if ending == "abort":
        await services.play.act(match, BOB, endings.abort)
    elif ending.endswith("erasure"):
        await services.privacy.erase(ANN if ending == "erasure" else BOB)
    else:
        async with services.transactions.begin() as transaction:
            if ending == "damage":
                await services.matches.close_damaged(transaction, match.id)
            else:
                facts.put(transaction.db, RESTORED_FACT, "yes")
                await services.restores.check(transaction)
    assert await stored(services) == []


async def test_a_planned_reply_ends_no_vacation_and_the_clock_still_waits(services, match, clock):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    for member in (ANN, BOB):
        await services.vacations.take(member, 10)
    match = await play(services, await services.matches.get(match.id), "d4-d3", "c4-c3")
    assert (await services.vacations.allowance_of(ANN.id)).current
    assert not (await services.vacations.allowance_of(BOB.id)).current
    assert match.waits_on(ANN.id)
    assert match.deadline == clock.now + timedelta(days=13)


async def test_two_plans_that_meet_play_out_even_to_the_end(services):
    match = await start(services, clock="7d+1d")
    shuffle = "a1-a2 d4-d3 b1-b2 c4-c3 a2-a1 d3-d4 b2-b1 c3-c4 "
    await plan(services, ANN, match, shuffle * 2)
    await plan(services, BOB, match, shuffle * 2)
    match = await play(services, match, "a1-a2")
    assert (match.result.code, match.last_step.played, len(match.move_times)) == ("repetition", 16, 16)


async def test_a_planner_who_has_left_the_server_does_not_reply(services, match, members):
    await plan(services, ANN, match, "d4-d3 b1-b2 c4-c3 b2-b3")
    members.left.add(ANN.id)
    assert (await play(services, match, "d4-d3")).mover.id == ANN.id
    assert await stored(services) == []


async def test_a_reply_is_made_while_discord_gives_no_answer(services, match, members):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    members.is_down = True
    assert (await play(services, match, "d4-d3")).moves[-1] == "b1-b2"


async def test_a_damaged_plan_does_not_cost_the_opponent_their_move(services, match):
    await plan(services, ANN, match, "d4-d3 b1-b2")
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE plans SET moves = 'a1-a2 d4-d3 b1-b4'")
    match = await play(services, match, "d4-d3")
    assert match.moves == ("a1-a2", "d4-d3")


async def test_what_cannot_be_planned(services, match):
    for moves in ("", "d4-d3"):
        with pytest.raises(RefusedError, match="no reply to plan yet"):
            await plan(services, ANN, match, moves)
    with pytest.raises(NotYoursError):
        await plan(services, CAT, match, "d4-d3 b1-b2")
    with pytest.raises(RefusedError, match="counted in days"):
        await plan(services, DAN, await start(services, CAT, DAN, clock="1h"), "a1-a2 d4-d3")
    later = await play(services, match, "c4-c3")
    with pytest.raises(OutdatedError, match="as it stands"):
        await plan(services, ANN, match, "d4-d3 b1-b2")
    await services.play.act(later, ANN, endings.resign)
    with pytest.raises(OutdatedError, match="is over"):
        await plan(services, BOB, later, "b1-b2 d4-d3")


def wander(game, length, seed):
    chance = random.Random(seed)
    while len(game.moves) < length and not game.outcome:
        game = game.play(chance.choice(game.legal_moves()))
    return game


async def test_the_limits_on_number_and_length(services):
    match = await start(services, game="loa")
    game = await services.games.of(match)
    await services.plans.add(BOB, match.id, wander(game, MOST_MOVES, 1))
    with pytest.raises(LimitError, match=f"{MOST_MOVES} moves ahead"):
        await services.plans.add(BOB, match.id, wander(game, MOST_MOVES + 2, 1))
    others = [move for move in game.legal_moves() if move != wander(game, 1, 1).moves[0]]
    for move in others[: MOST_PLANS - 1]:
        await services.plans.add(BOB, match.id, wander(game.play(move), 2, 1))
    with pytest.raises(LimitError, match="Drop one first"):
        await services.plans.add(BOB, match.id, wander(game.play(others[-1]), 2, 1))
    await services.plans.add(BOB, match.id, wander(game.play(others[0]), 4, 1))
    assert len(await stored(services, BOB)) == MOST_PLANS


async def start_form(services, form, position=None):
    players = [ANN, BOB, CAT, DAN][: form.seats]
    guests = [Guest(each.id) for each in players[1:]]
    made = await services.challenges.make(
        ANN, Channel(5), Terms(form, "3d", start=position), Side.WHITE, guests
    )
    for guest in players[1:]:
        match = (await services.challenges.accept(guest, made.challenge.id)).match
    return match, players


async def test_a_turn_of_two_moves_is_planned_whole_and_waits_for_the_whole_turn_before_it(services):
    match, _ = await start_form(services, find_form("loa", "parachute"))
    line = wander(await services.games.of(match), 4, 1)
    assert [each.seat for each in line.positions] == [0, 0, 1, 1, 0]
    with pytest.raises(RefusedError, match="Finish your turn"):
        await services.plans.add(BOB, match.id, line.rewind(3))
    await services.plans.add(BOB, match.id, line)
    await services.plans.add(ANN, match.id, wander(line, 6, 1))
    match = await play(services, match, line.moves[0])
    assert len(match.moves) == 1
    assert len((await play(services, match, line.moves[1])).moves) == 6


async def test_with_four_seats_each_plan_plays_only_its_own(services):
    match, players = await start_form(services, find_form("loa", "four-player"))
    line = wander(await services.games.of(match), 8, 1)
    for seat in (1, 3):
        await services.plans.add(next(p for p in players if p.id == match.players[seat].id), match.id, line)
    lengths = []
    for index in (0, 2, 4, 6):
        match = await play(services, match, line.moves[index])
        lengths.append(len(match.moves))
    assert lengths == [2, 4, 6, 8]
    assert match.moves == tuple(map(str, line.moves))


async def test_plans_go_on_through_either_players_forced_passes(services):
    match, _ = await start_form(services, find_form("loa"), "6bw/7b/8/3b2b1/8/8/bb6/wb6 b")
    with pytest.raises(RefusedError, match="no reply to plan yet"):
        await plan(services, ANN, match, "g5-g7 pass")
    await plan(services, ANN, match, "g5-g7 pass d5-d6 pass g7-g5 h8-e5")
    await plan(services, BOB, match, "g5-g7 pass d5-d6")
    match = await play(services, match, "g5-g7")
    assert (match.moves, match.last_step.played) == (("g5-g7", "pass", "d5-d6", "pass"), 4)
    assert (await play(services, match, "g7-g5")).moves[-1] == "h8-e5"


async def vary(services, match, *moves, member=ANN):
    board = await services.lines.open(member, await services.games.of(match), match, len(match.moves))
    for move in moves:
        board = await services.lines.play(member, board, board.game.play(move).moves[-1])
    return board


async def test_a_variation_is_found_again_wherever_the_match_has_gone(services, match):
    assert await services.lines.resume(ANN, match) is None
    line = (await vary(services, match, "d4-d3", "b1-b2")).line
    assert await services.lines.resume(BOB, match) is None
    assert len((await services.lines.resume(ANN, match, 0)).game.moves) == 0
    match = await play(services, match, "d4-d3", "d1-d2", "c4-c3")
    in_dm = ANN._replace(server_id=0)
    board = await services.lines.resume(in_dm, match, len(match.moves))
    assert (board.line.id, board.line.moves, board.line.branch_point) == (line.id, line.moves, 2)
    assert board.is_left_behind
    assert await services.lines.resume(ANN, match, 3) is None
    match = await play(services, match, "b1-b2")
    restored = await services.lines.restore(in_dm, line.id, at_end=True)
    assert tuple(map(str, restored.game.moves)) == match.moves
    assert await services.lines.resume(ANN, match) is None


async def test_a_variation_from_the_first_move_is_kept_until_it_has_been_played(services):
    match = await start(services)
    await vary(services, match, "a1-a2")
    assert (await services.lines.resume(ANN, match)).line.moves == ("a1-a2",)
    assert await services.lines.resume(ANN, await play(services, match, "a1-a2", "d4-d3")) is None


async def test_a_running_matchs_variation_outlasts_a_week_and_many_other_boards(services, match, clock):
    await vary(services, match, "d4-d3")
    for _ in range(KEPT_EACH):
        clock.now += timedelta(hours=12)
        await vary(services, match)
    for job in await jobs_of(services, EXPIRY_JOB, clock.now):
        await services.lines._expire(job)
    assert await services.lines.resume(ANN, match)


async def test_each_running_match_keeps_its_variation_however_many_there_are(services, clock, monkeypatch):
    monkeypatch.setattr("bot.analysis.lines.KEPT_EACH", 2)
    matches = [await start(services) for _ in range(3)]
    for match in matches:
        await vary(services, match, "a1-a2")
    oldest = await vary(services, matches[0])
    clock.now += timedelta(minutes=1)
    for _ in range(2):
        await vary(services, matches[0])
    assert all([await services.lines.resume(ANN, match) for match in matches])
    with pytest.raises(NotFoundError):
        await services.lines.find(ANN, oldest.line.id)
