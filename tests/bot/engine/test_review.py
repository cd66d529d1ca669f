import json
import pickle
from itertools import islice, pairwise

import pytest

from bot.engine import (
    Course,
    Judgement,
    Review,
    Reviewer,
    advice,
    choose_move,
    judge,
    review,
    reviewer,
)
from bot.engine.course import find_course, find_swings
from bot.rules import Side, all_forms, new_game
from tests.bot.engine.helpers import can_force_win
from tests.bot.engine.race import race
from tests.support.diagrams import form_id, play, quiet_game, random_game
from tests.support.games import HOUNDS_SLIP

FORGIVEN = play(new_game("foxhounds"), HOUNDS_SLIP)
# Black is lost. Its first move is the longest defence, and nearly every other loses in three.
LONGEST_DEFENCE = play(
    new_game("loa", rules="tournament", position="2w5/5b2/2w3wb/3wb1w1/1ww2wb1/8/8/8 b"),
    "h6-h5 g6-f5 h5-h6 f5-e4 h6-f6 c8-c5",
)


@pytest.fixture
def small_budget(monkeypatch):
    for name, nodes in {"SCAN": 60, "LEAST_SCAN": 60, "STEP": 300}.items():
        monkeypatch.setattr(reviewer, f"{name}_NODES", nodes)
    for name, nodes in {"ADVICE": 200, "CHECK": 100, "LINE": 20}.items():
        monkeypatch.setattr(advice, f"{name}_NODES", nodes)


def finish(game):
    while not game.outcome:
        game = game.play(choose_move(game, nodes=200))
    return game


def test_the_deciding_move_is_named_though_earlier_mistakes_were_as_bad():
    found = review(FORGIVEN)
    assert (found.course, found.loser) == (Course.DECIDED, Side.BLACK)
    assert (found.key_move.number, str(found.key_move.played), str(found.key_move.better)) == (
        35,
        "d4-c3",
        "h4-g3",
    )
    assert found.key_move in found.turning_points
    winners = [judge(earlier, nodes=100).winner for earlier in FORGIVEN.replay()]
    assert [judgement.winner for judgement in found.judgements] == winners
    assert found.other_swings == sum(map(Side.__ne__, winners, winners[1:])) - 1 > 2


def test_the_punishment_is_best_play_from_the_mistake():
    found = review(FORGIVEN)
    for point in found.mistakes:
        line = found.punishments[point.number]
        end = judge(play(FORGIVEN.rewind(point.number), " ".join(map(str, line))), nodes=100)
        assert len(line) == 5
        assert (end.winner, end.moves_to_end) == (point.after.winner, point.after.moves_to_end - 5)


def test_a_move_that_loses_sooner_is_never_called_better():
    found = review(LONGEST_DEFENCE)
    assert (found.course, found.judgements[0].winner) == (Course.LOST_FROM_START, Side.WHITE)
    for point in found.turning_points:
        instead = LONGEST_DEFENCE.rewind(point.number - 1).play(point.better)
        assert not can_force_win(instead, Side.WHITE, min(3, point.after.moves_to_end))
    assert 1 not in [point.number for point in found.turning_points]


def test_a_proof_followed_by_a_clear_lead_is_no_mistake():
    game = new_game("alquerque", position="5/b3b/1b3/w3w/3ww w").play("e2-d2")
    proof = judge(game.rewind(0), nodes=2_000)
    assert proof.winner is Side.WHITE
    assert proof.best != game.moves[0]
    assert not find_swings(game, [proof, Judgement(None, 0.58, False)])
    assert find_swings(game, [proof, Judgement(None, -0.58, False)])
    assert not review(game).turning_points


def test_a_late_proof_counts_for_the_positions_before_it(small_budget):
    assert not judge(LONGEST_DEFENCE.rewind(1), nodes=60).exact
    assert review(LONGEST_DEFENCE).judgements[1].winner is Side.WHITE


def test_a_game_lost_from_the_start_shows_the_move_that_gave_up_most_resistance():
    game = new_game("foxhounds")
    while not game.outcome:
        lengths = {move: judge(game.play(move), nodes=100).moves_to_end for move in game.legal_moves()}
        game = game.play(
            min(lengths, key=lengths.get) if game.side is Side.WHITE else choose_move(game, nodes=100)
        )
    left = [judge(earlier, nodes=100).moves_to_end for earlier in game.replay()]
    given_up = [before - 1 - after for before, after in pairwise(left)]
    found = review(game)
    assert (found.course, found.other_swings) == (Course.LOST_FROM_START, 0)
    assert given_up[found.key_move.number - 1] == max(given_up) > 0


def test_a_faultless_defence_has_no_move_to_show():
    found = review(finish(new_game("foxhounds")))
    assert (found.course, found.turning_points) == (Course.LOST_FROM_START, [])


@pytest.mark.parametrize(
    ("game", "winner", "course"),
    [
        (FORGIVEN.rewind(34), Side.WHITE, Course.GAVE_UP_WIN),
        (FORGIVEN.rewind(35), Side.WHITE, Course.DECIDED),
        (FORGIVEN.rewind(35), None, Course.NO_LOSER),
        (new_game("julgonu").play("a1-a2"), Side.WHITE, Course.GAVE_UP_EARLY),
        (new_game("julgonu"), Side.BLACK, Course.GAVE_UP_EARLY),
    ],
)
def test_a_game_that_ended_off_the_board_is_judged_by_its_last_position(game, winner, course):
    assert review(game, winner).course is course


# The greater drop is a clear mistake, but it leaves a playable position.
@pytest.mark.parametrize("drop", [0.25, 0.32])
def test_a_game_that_slipped_away_names_the_stretch_and_its_worst_move(drop):
    game = quiet_game(new_game("loa").form, 8)
    others = [
        next(move for move in earlier.legal_moves() if move not in game.moves) for earlier in game.replay()
    ]
    advantages = [0, 0, 0, -0.16, -0.16, -0.16 - drop, -0.16 - drop, -0.6, -0.6]
    judgements = [Judgement(*pair, exact=False) for pair in zip(others, advantages, strict=True)]
    course, key_move, stretch = find_course(game, judgements, Side.WHITE)
    assert (course, key_move.number, stretch) == (Course.SLIPPED, 5, (3, 7))


def test_when_the_checks_run_out_no_unchecked_move_is_shown(monkeypatch, small_budget):
    game = random_game(new_game("loa").form, 1, 24)
    assert review(game).mistakes
    monkeypatch.setattr(reviewer, "MOST_CHECKS", 0)
    found = review(game, Side.WHITE)
    assert (found.key_move, found.mistakes, found.turning_points) == (None, [], [])
    assert found.unchecked > 0


def test_every_change_of_result_in_a_solved_game_is_a_mistake():
    found = review(FORGIVEN)
    winners = [judge(earlier, nodes=100).winner for earlier in FORGIVEN.replay()]
    changes = [number for number, (was, now) in enumerate(pairwise(winners), start=1) if was is not now]
    assert [point.number for point in found.mistakes] == changes
    assert len(found.turning_points) == 3 < len(changes)


@pytest.mark.parametrize("form", all_forms(), ids=form_id)
def test_steps_in_other_processes_and_storage_give_the_same_review(form, small_budget):
    game = random_game(form, 1, 24)
    work, progress = Reviewer(game, Side.WHITE), []
    while work.result is None:
        work = pickle.loads(pickle.dumps(work.step()))
        progress.append(work.progress)
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] == 1
    assert work.result == review(game, Side.WHITE)
    assert Review.from_json(json.loads(json.dumps(work.result.to_json()))) == work.result
    for earlier, judgement in zip(game.replay(), work.result.judgements, strict=True):
        assert judgement.best in (earlier.legal_moves() or [None])


@pytest.mark.parametrize("damage", [{"format": 3}, {"judgements": []}, {"course": "?"}, {"key_move": 1}])
def test_a_damaged_review_is_refused(damage):
    with pytest.raises(ValueError, match="not a stored review"):
        Review.from_json(review(FORGIVEN).to_json() | damage)


def test_a_review_of_the_first_format_is_still_read():
    judgements = [[[0, 0, 8], 0.0, True, None, None], [[0, 24, 16], -1.0, True, "black", 9]]
    stored = {"format": 1, "judgements": judgements, "turning_points": [[1, [0, 1, 9], [[0, 24, 16]]]]}
    stored |= {"course": "decided", "loser": "white", "key_move": 1, "stretch": None, "other_swings": 0}
    found = Review.from_json(stored)
    assert found.mistakes == found.turning_points == [found.key_move]
    assert (len(found.punishments[1]), found.unchecked) == (1, 0)


def test_a_game_with_no_expert_and_double_moves_is_reviewed():
    start = race(0, 6)
    (blunder,) = islice(
        (move for move in start.legal_moves() if judge(start.play(move)).winner is Side.BLACK), 1
    )
    found = review(finish(start.play(blunder)))
    assert (found.course, found.key_move.played, found.loser) == (Course.DECIDED, blunder, Side.WHITE)
