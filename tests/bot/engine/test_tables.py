from itertools import islice

import pytest

from bot.engine import build_tables
from bot.engine.catalogue import EXPERTS
from bot.engine.games import alquerque, julgonu
from bot.engine.table import Table
from bot.rules import alquerque_endings
from bot.rules.julgonu import JulGonu
from bot.rules.solver import Verdict, solve
from tests.bot.engine.helpers import table_positions

TABLES = {key: expert.table for key, expert in EXPERTS.items() if expert.table}


def verdict_from_successors(table, position):
    if outcome := position.outcome():
        return Verdict(outcome.winner is position.side, 0)
    results = []
    for child in map(position.after, position.moves()):
        verdict = verdict_from_successors(table, child) if child.outcome() else table[child]
        results.append(verdict and Verdict(verdict.wins == (child.side is position.side), verdict.moves + 1))
    if wins := [result for result in results if result and result.wins]:
        return min(wins)
    return None if None in results else max(results)


@pytest.mark.parametrize("key", TABLES)
def test_a_sample_of_entries_agrees_with_their_successors(key):
    table = TABLES[key]
    for position in islice(table_positions(key, table), 2000):
        assert table[position] == verdict_from_successors(table, position), str(position)


def test_the_shipped_tables_hold_the_known_figures():
    assert build_tables.shipped_figures() == build_tables.KNOWN_FIGURES


def test_the_rules_file_of_drawn_endings_agrees_with_the_table():
    for (mover, other), verdict in build_tables.small_endings().items():
        assert alquerque_endings.is_drawn(mover, other) == (verdict is None)


def test_alquerque_is_solved_for_every_split_of_five_pieces_or_fewer():
    splits = {(own, enemy) for _, own, enemy in alquerque.TABLE.materials}
    assert splits == {(1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (3, 1), (1, 4), (2, 3), (3, 2), (4, 1)}


def test_building_a_small_table_gives_the_shipped_verdicts(tmp_path, monkeypatch):
    small = Table("small", JulGonu, julgonu.TABLE.points, [(0, 2, 2)], colour_blind=True)
    solution = solve(small.positions(), small.canonical)
    assert all(solution[position] == julgonu.TABLE[position] for position in small.positions())

    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / small.file_name).write_bytes(small.pack(solution.items()))
    monkeypatch.setattr("bot.engine.table.files", lambda package: tmp_path)
    assert all(small[position] == solution[position] for position in small.positions())
