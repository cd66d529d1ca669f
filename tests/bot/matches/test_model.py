"""The match as a value, with no database and no Discord."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.matches.clocks import deadlines
from bot.matches.clocks.model import CLOCKS
from bot.matches.clocks.turn_clock import Lateness, Shown, TurnClock
from bot.matches.jobs import announcements_after, work_after
from bot.matches.model import endings, offers, turns
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import (
    CASUAL,
    COMPETITIVE,
    Match,
    OfferKind,
    OnDeadline,
    Origin,
    Place,
    Player,
    Policy,
    Terms,
)
from bot.people.model import COMPUTER, Actor
from bot.refusals import LimitError, NotYoursError, NotYourTurnError, OutdatedError, RefusedError
from bot.rules import Side, find_form, new_game

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)
ANN, BOB, CAT, DAN = 1, 2, 3, 4
STRICT = Policy(takebacks=False, abort=False, on_deadline=OnDeadline.LOSE)


def played(*moves, game="julgonu", variant="standard", clock="10m", policy=CASUAL, players=(ANN, BOB)):
    """A match and its game after these moves, which were made a minute apart."""
    match = Match(
        id=7,
        server_id=9,
        terms=Terms(find_form(game, variant), clock),
        origin=Origin("challenge"),
        policy=policy,
        players=tuple(map(Player, players)),
        place=Place(5),
        started_at=NOON,
        turn=TurnClock(CLOCKS.get(clock), 0, NOON),
    )
    board = new_game(game, variant)
    for number, move in enumerate(moves, start=1):
        match, board = turns.play(match, board, move, NOON + number * MINUTE)
        match = deadlines.see_board(match, match.step, Shown.AT_HOME, NOON + number * MINUTE)
    return match, board


def test_a_move_is_timed_and_starts_the_next_clock():
    match, _ = played("a1-a2", "a4-a3")
    assert (match.moves, match.move_times) == (("a1-a2", "a4-a3"), (60_000, 120_000))
    assert (match.step, match.seat, match.deadline) == (2, 0, NOON + 12 * MINUTE)


def test_both_moves_of_a_turn_are_on_one_clock():
    match, _ = played("@e1", game="foxhounds")
    assert (match.seat, match.deadline) == (0, NOON + 10 * MINUTE)


@pytest.mark.parametrize(
    ("user_id", "step", "error"),
    [(CAT, 1, NotYoursError), (ANN, 1, NotYourTurnError), (BOB, 0, OutdatedError)],
)
def test_only_the_mover_may_move_and_only_on_the_present_board(user_id, step, error):
    match, _ = played("a1-a2")
    turns.check_turn(match, Actor(BOB, "", 9), 1)
    with pytest.raises(error):
        turns.check_turn(match, Actor(user_id, "", 9), step)


def test_a_takeback_undoes_the_askers_turn_and_the_reply_with_their_times():
    match, game = played("a1-a2", "a4-a3", "b1-b2", "b4-b3")
    asked = offers.make(match, game, ANN, OfferKind.TAKEBACK, NOON)
    back = offers.accept(asked, game, BOB, asked.offers[0].number, NOON + 9 * MINUTE)
    assert (back.moves, back.move_times, back.step) == (("a1-a2", "a4-a3"), (60_000, 120_000), 5)
    assert (back.last_step.undone, back.deadline) == (("b1-b2", "b4-b3"), NOON + 19 * MINUTE)


def test_a_draw_needs_all_four_seats():
    match, game = played(game="loa", variant="four-player", players=(ANN, BOB, CAT, DAN))
    for user_id in (ANN, BOB, CAT):
        match = offers.make(match, game, user_id, OfferKind.DRAW, NOON)
        assert match.result is None
    assert offers.make(match, game, DAN, OfferKind.DRAW, NOON).result.code == "aborted-by-all"
    under_way = replace(match, seats_moved=frozenset(range(4)))
    assert offers.make(under_way, game, DAN, OfferKind.DRAW, NOON).result.code == "agreed"


def test_an_offer_is_not_repeated_in_one_position():
    match, game = played()
    declined = offers.decline(offers.make(match, game, ANN, OfferKind.DRAW, NOON), BOB, 1)
    with pytest.raises(LimitError):
        offers.make(declined, game, ANN, OfferKind.DRAW, NOON)


def test_the_policy_decides_what_is_allowed_whether_or_not_the_match_is_rated():
    match, game = played("a1-a2", policy=STRICT)
    with pytest.raises(RefusedError, match="no takebacks"):
        offers.make(match, game, ANN, OfferKind.TAKEBACK, NOON)
    with pytest.raises(RefusedError, match="can't be aborted"):
        endings.abort(match, ANN, NOON)
    rated = replace(match, terms=match.terms._replace(rated=True), policy=CASUAL)
    assert offers.make(rated, game, ANN, OfferKind.TAKEBACK, NOON).open_offer(OfferKind.TAKEBACK)


@pytest.mark.parametrize(
    ("policy", "moves", "ending"),
    [
        (CASUAL, (), (None, "never-moved", "White never moved, so the match was aborted")),
        (COMPETITIVE, (), (None, "never-moved", "White never moved, so the match was aborted")),
        (STRICT, (), (Side.BLACK, "out-of-time", "White ran out of time")),
        (COMPETITIVE, ("a1-a2", "a4-a3"), (Side.BLACK, "out-of-time", "White ran out of time")),
    ],
)
def test_what_a_deadline_does(policy, moves, ending):
    match, _ = played(*moves, policy=policy)
    assert deadlines.tick(match, match.deadline - timedelta(milliseconds=1)).result is None
    assert deadlines.tick(match, match.deadline).result[:3] == ending


def test_a_deadline_after_half_of_the_first_turn_aborts():
    match, _ = played("@e1", game="foxhounds", policy=COMPETITIVE)
    assert deadlines.tick(match, match.deadline).result.void


def test_a_casual_deadline_leaves_the_choice_to_the_opponent_for_thirty_days():
    match, _ = played("a1-a2", "a4-a3")
    late = deadlines.tick(match, match.deadline)
    assert (late.turn.lateness, late.result) == (Lateness.OVERDUE, None)
    with pytest.raises(NotYoursError):
        deadlines.claim_win(late, ANN, NOON)
    assert deadlines.claim_win(late, BOB, NOON).result.winner is Side.BLACK
    assert late.turn.next_tick == match.deadline + timedelta(days=30)
    assert deadlines.tick(late, late.turn.next_tick).result.code == "abandoned"


def test_the_codes_of_endings_never_change():
    codes = {"resigned", "out-of-time", "agreed", "aborted", "never-moved", "abandoned"}
    assert codes <= set(EndingCode)
    assert all(endings.reason_for(find_form("loa"), code, None, 0) for code in EndingCode)


def test_a_change_calls_for_its_jobs():
    before, game = played(clock=None, players=(ANN, COMPUTER))
    after, _ = turns.play(before, game, "a1-a2", NOON)
    assert {job.kind for job in work_after(before, after, NOON)} == {"clock", "computer"}
    assert announcements_after(before, after) == ["board"]
    over = endings.leave(after, ANN, NOON)
    assert (work_after(after, over, NOON), announcements_after(after, over)) == ([], ["board", "result"])
