"""The rules of each format hold over seeded fields, results and withdrawals."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from bot.tournaments.model import Outcome, Pairing, Status, unplayed
from bot.tournaments.standings import standings
from tests.bot.tournaments.fields import advance, begin, decide, play_out, withdraw


def meetings(event):
    return Counter(frozenset(each.players) for each in event.pairings if each.leg == 0)


def sides(event, number):
    return "".join(
        "W" if each.white == number else "B" for each in event.pairings_of[number] if each.is_played
    )


def higher_seed_wins(pairing):
    return Outcome.WHITE if pairing.white < pairing.black else Outcome.BLACK


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "knockout"])
def test_withdrawals_never_stall_or_repeat_and_nobody_withdrawn_is_paired(kind):
    for seed in range(40):
        chance = random.Random(seed)
        game = chance.choice(["julgonu", "julgonu", "foxhounds"])
        event, last_rounds = play_out(begin(kind, chance.randint(3, 14), game), chance, leaving=0.08)
        firsts = [each for each in event.pairings if each.leg == 0]
        assert set(Counter((each.round, n) for each in firsts for n in each.players).values()) == {1}
        for each in event.pairings:
            present = each.players if each.is_played else [each.white]
            assert all(each.round <= last_rounds.get(number, each.round) for number in present)
        # A bye is counted as a meeting with nobody. Only a knockout can give two.
        assert all(
            count == 1 for pair, count in meetings(event).items() if len(pair) == 2 or kind != "knockout"
        )
        assert set(event.winners) <= set(event.active)
        if game == "foxhounds":
            assert all(sides(event, n).count("W") == sides(event, n).count("B") for n in event.by_number)


def test_a_swiss_pairs_everyone_and_balances_sides():
    for seed in range(20):
        chance = random.Random(seed)
        event, _ = play_out(begin("swiss", chance.randint(10, 24)), chance)
        for number in event.active:
            assert len(event.pairings_of[number]) == event.tournament.rounds
            had = sides(event, number)
            assert abs(had.count("W") - had.count("B")) <= 2
            assert "WWW" not in had
            assert "BBB" not in had


def test_equal_scores_meet_and_the_lowest_gets_the_bye():
    event = advance(begin("swiss", 16))
    assert {frozenset(each.players) for each in event.pairings} == {
        frozenset((n, n + 8)) for n in range(1, 9)
    }
    for _ in range(2):
        before = decide(event, higher_seed_wins)
        event = advance(before)
        new = [each for each in event.pairings if each.is_running]
        assert [before.points[each.white] for each in new] == [before.points[each.black] for each in new]
    assert advance(begin("swiss", 7)).pairings[-1] == unplayed(1, 3, 7)


@pytest.mark.parametrize(("size", "rounds"), [(3, 3), (4, 3), (5, 5), (6, 5), (7, 7), (8, 7), (10, 9)])
def test_a_small_swiss_plays_until_everyone_has_met(size, rounds):
    for seed in range(6):
        event, _ = play_out(begin("swiss", size, rounds=15), random.Random(seed))
        assert event.tournament.round == event.tournament.rounds == rounds
        assert set(meetings(event).values()) == {1}


def test_a_refusal_is_heeded_only_where_that_costs_nothing():
    assert frozenset((1, 3)) in meetings(advance(begin("swiss", 4)))
    assert frozenset((1, 3)) not in meetings(advance(begin("swiss", 4), {(1, 3)}))
    assert len(advance(begin("swiss", 4), set(combinations(range(1, 5), 2))).pairings) == 2


@pytest.mark.parametrize("size", [3, 4, 9, 16])
def test_in_a_round_robin_everyone_meets_once_with_even_sides(size):
    event, _ = play_out(begin("round-robin", size), random.Random(size))
    assert {pair for pair in meetings(event) if len(pair) == 2} == set(
        map(frozenset, combinations(event.active, 2))
    )
    assert all(abs(sides(event, n).count("W") - sides(event, n).count("B")) <= 1 for n in event.active)


def test_a_slow_round_robin_plays_ten_matches_each_at_once():
    assert advance(begin("round-robin", 14, clock="1h")).tournament.round == 1
    assert advance(begin("round-robin", 14, "foxhounds", clock="1d")).tournament.round == 5
    event = advance(begin("round-robin", 14, clock="3d"))
    assert event.tournament.round == 10
    assert (
        advance(decide(event, lambda each: Outcome.DRAW if each.round == 4 else None)).tournament.round == 11
    )


def test_a_knockout_gives_byes_to_the_top_seeds_and_keeps_them_apart():
    event = advance(begin("knockout", 6))
    assert [sorted(each.players) for each in event.pairings] == [[1], [4, 5], [2], [3, 6]]
    while event.tournament.status is Status.RUNNING:
        event = advance(decide(event, higher_seed_wins))
    assert sorted(event.pairings[-1].players) == [1, 2]
    assert [each.place for each in standings(event)] == [1, 2, 3, 3, 5, 5]


def test_a_drawn_knockout_match_is_replayed_and_then_the_higher_seed_goes_through():
    event = advance(decide(advance(begin("knockout", 3)), lambda each: Outcome.DRAW))
    first, replay = (each for each in event.pairings if each.is_played)
    assert (replay.round, replay.white, replay.black) == (1, first.black, first.white)
    assert sorted(advance(decide(event, lambda each: Outcome.DRAW)).pairings[-1].players) == [1, 2]
    won_by_third = {first.white: Outcome.BLACK, first.black: Outcome.WHITE}[3]
    assert sorted(advance(decide(event, lambda each: won_by_third)).pairings[-1].players) == [1, 3]


def test_with_a_win_each_as_the_hounds_the_quicker_goes_through():
    event = decide(advance(begin("knockout", 3, "foxhounds")), lambda each: Outcome.BLACK)
    timed = (each._replace(moves=30 if each.black == 3 else 40) for each in event.pairings)
    assert sorted(advance(replace(event, pairings=tuple(timed))).pairings[-1].players) == [1, 3]


def test_tie_breaks_are_buchholz_and_then_sonneborn_berger_and_a_bye_beats_half_the_points():
    results = [(1, 2, "white"), (3, 4, "draw"), (1, 3, "black"), (2, 5, "white"), (4, 5, "void")]
    pairings = [
        Pairing(n, 0, white, black, outcome=Outcome(to)) for n, (white, black, to) in enumerate(results)
    ]
    event = begin("swiss", 5)
    event = replace(
        event, tournament=replace(event.tournament, round=3), pairings=(*pairings, unplayed(9, 0, 5))
    )
    assert [(each.entrant.number, *each[2:5]) for each in standings(event)] == [
        (3, 1.5, 1.5, 1.25),
        (5, 1, 3, 1.5),
        (1, 1, 2.5, 1),
        (2, 1, 2, 1),
        (4, 0.5, 2.5, 0.75),
    ]
    assert [each.entrant.number for each in standings(withdraw(event, 3))] == [5, 1, 2, 4, 3]
    released = replace(event, tournament=replace(event.tournament, has_old_scoring=True))
    assert [each.entrant.number for each in standings(released)] == [3, 1, 2, 5, 4]


@pytest.mark.parametrize(("rounds_played", "counts"), [(2, False), (3, True)])
def test_whoever_leaves_a_round_robin_before_half_their_matches_counts_for_nobody(rounds_played, counts):
    event = begin("round-robin", 6)
    for _ in range(rounds_played):
        event = decide(advance(event), higher_seed_wins)
    event = withdraw(event, 1)
    while (event := advance(event)).tournament.is_current:
        event = decide(event, lambda each: Outcome.DRAW if 1 not in each.players else None)
    without = replace(event, pairings=tuple(each for each in event.pairings if 1 not in each.players))
    figures = [
        [(row.entrant, row.points, row.sonneborn_berger) for row in standings(each)[:5]]
        for each in (event, without)
    ]
    assert (figures[0] != figures[1]) is counts
    assert standings(event)[-1].is_counted is counts


def test_those_whom_nothing_separates_share_the_title():
    event = advance(decide(advance(begin("round-robin", 3, clock="3d")), lambda each: Outcome.DRAW))
    assert event.winners == (1, 2, 3)
