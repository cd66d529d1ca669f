"""The examples in the pages on the rules, game files and Python are true."""

import re
from pathlib import Path

from bot.rules import all_forms
from bot.rules.gamefile import read_game, write_game

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_python_example_prints_what_the_page_shows(capsys):
    (example,) = blocks("python.md", "python")
    exec(example, {})
    assert capsys.readouterr().out == blocks("python.md", "text")[-1]


def test_the_sample_file_is_just_what_would_be_written():
    sample = blocks("game-files.md", "text")[0]
    assert write_game(read_game(sample)) == sample


def test_every_starting_position_is_listed():
    page = (DOCS / "rules.md").read_text("utf-8")
    assert [form for form in all_forms() if f"`{form.parse_position()}`" not in page] == []
