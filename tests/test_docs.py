"""The manual says what the product does."""

import re
import tomllib
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot.app import create_bot
from bot.config import FixedSettings, Settings
from bot.matches.clocks.model import CLOCKS
from bot.puzzles.collection import puzzles_of
from bot.rules import GAMES
from cogs.catalogue import add_cogs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def documented_commands():
    commands = {}
    for name, options in re.findall(r"^\| `/(.+?)` \|(.*?)\|", (ROOT / "docs/commands.md").read_text(), re.M):
        keys = [key for key in GAMES if name != "GAME puzzle" or puzzles_of(key)]
        for each in {name.replace("GAME", key) for key in keys}:
            commands[each] = commands.get(each, []) + re.findall(r"`(.+?)`", options)
    return commands


async def test_the_page_of_commands_matches_the_command_tree():
    bot = create_bot(FixedSettings())
    await add_cogs(bot, bot.features)
    assert documented_commands() == {
        command.qualified_name: [
            each.name if each.required else f"[{each.name}]" for each in command.parameters
        ]
        for command in bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }


def test_the_example_settings_are_all_there_with_their_defaults(tmp_path, monkeypatch):
    example = tmp_path / ".env"
    example.write_text((ROOT / ".env.example").read_text().replace("#PARLOUR_", "PARLOUR_"))
    names = {name.removeprefix("PARLOUR_").lower() for name in dotenv_values(example)}
    assert names == set(Settings.model_fields)
    for name in dotenv_values(example):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    shown, defaults = Settings(), FixedSettings()
    shown.database = defaults.database
    assert dict(shown) == dict(defaults)


def test_the_limits_are_the_defaults():
    text, defaults = (ROOT / "docs/commands.md").read_text(), FixedSettings()
    assert f"Open matches in a server or a conversation | {defaults.max_open_matches} |" in text
    assert f"Open challenges in a server or a conversation | {defaults.max_open_challenges} |" in text
    assert f"| {defaults.commands_per_minute} a minute |" in text


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in PAGES[0].read_text().splitlines() if "bin/pytest" in line)
    assert command in (ROOT / ".ci/run").read_text().splitlines()


def test_the_page_of_clocks_lists_every_clock():
    rows = re.findall(r"^\| (`\d.+?) \|", (ROOT / "docs/clocks.md").read_text(), re.M)
    assert sorted(re.findall(r"`(.+?)`", " ".join(rows))) == sorted(CLOCKS)


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == version


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
