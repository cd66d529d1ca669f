"""A review's words: for each way in which a game can be lost, and against its chart and the hints."""

import re
from itertools import pairwise

import pytest

from bot.analysis.review_wording import count_best_moves, describe_mark, main_point, summary, verdict
from bot.engine import Course, Judgement, Review, advice, choose_move, hint, judge, review, reviewer
from bot.engine.course import find_course
from bot.rules import Game, Side, all_forms, new_game
from bot.text import plain
from tests.support.diagrams import form_id, play, quiet_game
from tests.support.games import HOUNDS_SLIP

LOA = new_game("loa").form
NAMES = ["Ann", "Bob", "Cat", "Dan"]


def verdict_on(chart, ending=None):
    """The verdict on a game that White lost, and that has this chart."""
    game = quiet_game(LOA, len(chart) - 1)
    others = [next(move for move in each.legal_moves() if move not in game.moves) for each in game.replay()]
    judgements = [Judgement(*pair, exact=False) for pair in zip(others, chart, strict=True)]
    course, key_move, stretch = find_course(game, judgements, Side.WHITE)
    return plain(
        verdict(LOA.kind, Review(judgements, [], course, Side.WHITE, key_move, stretch, 0, {}), ending)
    )


@pytest.mark.parametrize(
    ("chart", "words"),
    [
        ([0, 0, 0, -0.6, -0.6], "Move 3 decided the game against White."),
        (
            [0, 0, 0, -0.2, -0.1, -0.25, -0.25, -0.9, -0.9],
            "White fell behind for good at move 3. "
            "By move 7 the game had slipped away, and the worst mistake on the way was move 7.",
        ),
        (
            [0, -0.7, -0.3, -0.3, -0.3, -0.6, -0.6],
            "White fell behind for good at move 1. By move 5 the game had slipped away.",
        ),
        (
            [0, -0.4, -0.4, -0.4, 0.1, -0.8, -0.8],
            "White trailed over moves 1\N{EN DASH}3, but caught up. Move 5 decided the game against White.",
        ),
        (
            [-0.2, -0.2, -0.2, -0.8],
            "The starting position favours Black (estimate). "
            "By move 3 the game had slipped away, and the worst mistake on the way was move 3.",
        ),
        (
            [0, -0.2, -0.2, -0.2],
            "White trailed over moves 1\N{EN DASH}3. The last position was not lost for White.",
        ),
    ],
)
def test_the_verdict_tells_what_the_chart_shows(chart, words):
    assert verdict_on(chart) == words


@pytest.mark.parametrize(
    ("course", "ending", "words"),
    [
        (Course.LOST_FROM_START, None, "By my estimate this was a win for White from the start."),
        (Course.GAVE_UP_WIN, "out-of-time", "Black ran out of time in a won game."),
        (Course.GAVE_UP_WIN, None, "resigned a won game**, or lost it away from the board."),
        (Course.GAVE_UP_EARLY, "resigned", "Black resigned in a position that was not lost."),
        (Course.GAVE_UP_EARLY, "out-of-time", "The last position was not lost for Black."),
    ],
)
def test_the_verdict_fits_the_ending(course, ending, words):
    found = Review([Judgement(None, 0.9, exact=False)], [], course, Side.BLACK, None, None, 0, {})
    assert words in verdict(LOA.kind, found, ending)


def test_a_summary_begins_with_its_readers_own_play():
    game = play(new_game("foxhounds"), HOUNDS_SLIP)
    found = review(game)
    winner, loser, onlooker = (plain(summary(game, found, NAMES, seat)).splitlines() for seat in (0, 1, None))
    assert winner[0].startswith("Your side, Fox: ")
    assert "Ann played" in winner[1]
    assert loser[0] == f"Your side, {onlooker[0]}" == f"Your side, {winner[-1]}"
    assert loser[1].endswith("Move 35 decided the game against Hounds.")
    assert loser[2] == onlooker[2] == "Move 35: Bob played d4-c3. Better was h4-g3."


def test_following_every_hint_in_a_solved_game_is_all_best_moves_and_no_mistake():
    game = new_game("foxhounds")
    while not game.outcome:
        game = game.play(hint(game).move)
    found = review(game)
    for side in Side:
        choices = sum(each.side is side and len(each.moves()) > 1 for each in game.positions[:-1])
        assert count_best_moves(game, found, side) == (choices, choices)
    assert (found.mistakes, main_point(game, found, 0)) == ([], None)


@pytest.fixture(
    scope="module",
    params=[(form, seed) for form in all_forms() for seed in (0, 1)],
    ids=lambda pair: f"{form_id(pair[0])}-{pair[1]}",
)
def reviewed(request):
    """A game, its review, and each position's hint, on small budgets. One side takes every other hint."""
    form, seed = request.param
    with pytest.MonkeyPatch.context() as patch:
        for name, nodes in {"ADVICE": 80, "CHECK": 40, "LINE": 5}.items():
            patch.setattr(advice, f"{name}_NODES", nodes)
        for name in ("SCAN_NODES", "LEAST_SCAN_NODES"):
            patch.setattr(reviewer, name, 40)
        game, hints = Game.begin(form, form.parse_position()), []
        while not game.outcome and len(game.moves) < 30:
            hints.append(hint(game).move)
            follows = len(game.moves) % 4 == seed
            game = game.play(hints[-1] if follows else choose_move(game, 1, seed=seed, nodes=50))
        # In an unfinished game, whoever stands worse resigns.
        winner = Side.WHITE if judge(game, nodes=80).advantage > 0 else Side.BLACK
        return game, review(game, winner), hints


def test_a_hint_and_a_review_agree(reviewed):
    game, found, hints = reviewed
    for point in found.mistakes:
        assert point.better == hints[point.number - 1] != game.moves[point.number - 1]


def test_words_and_chart_agree(reviewed):
    game, found, _ = reviewed
    kind, words = game.form.kind, plain(verdict(game.form.kind, found))
    charts = {side: [each.advantage_for(side) for each in found.judgements] for side in Side}
    for side, chart in charts.items():
        spells = re.search(rf"{kind.side_name(side)} trailed over moves ([^.]*)", words)
        for first, last in re.findall(r"(\d+)\W(\d+)", spells[1] if spells else ""):
            assert max(chart[int(first) : int(last) + 1]) < 0
        for number, (before, after) in enumerate(pairwise(chart), start=1):
            if before - after >= 0.3 and before > -0.5 and after < 0.5:
                assert game.positions[number - 1].side is side
                assert describe_mark(game, found, number)
    for point in found.mistakes:
        chart = charts[game.positions[point.number - 1].side]
        assert chart[point.number] < chart[point.number - 1] or found.course is Course.LOST_FROM_START
    if found.course in (Course.DECIDED, Course.SLIPPED):
        chart = charts[found.loser]
        named = re.search(r"Move (\d+) decided|for good at move (\d+)", words)
        assert named or "The starting position favours" in words
        number = int(named[1] or named[2]) if named else 0
        assert max(chart[number:]) < 0
        assert number == 0 or chart[number - 1] > -0.15
        assert not (named and named[1]) or max(chart[number:]) <= -0.3
