"""The import contracts can fail, also for folders that they do not name."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CONFIG = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]

# A module, what it must not import, and the start of the name of the contract that says so.
FORBIDDEN = [
    ("bot.tournaments.planted", "discord", "Only cogs and the wiring"),
    ("bot.newer.planted", "discord", "Only cogs and the wiring"),
    ("bot.newer.planted", "cogs.shared", "Only cogs and the wiring"),
    ("bot.newer.planted", "bot.app", "Only the wiring"),
    ("bot.newer.planted", "bot.services", "A feature gets its parts"),
    ("bot.storage.planted", "bot.newer", "The core"),
    ("bot.storage.planted", "bot.people.model", "The core"),
    ("bot.people.planted", "bot.records.history", "Imports point"),
    ("bot.newer.model", "bot.storage.connection", "Models"),
    ("bot.rules.planted", "PIL", "Rules, messages"),
    ("cogs.newer.planted", "sqlite3", "Front ends"),
    ("cogs.shared.planted", "cogs.newer", "The framework, delivery"),
    ("cogs.framework.planted", "cogs.puzzles", "The framework, delivery"),
    ("cogs.framework.planted", "bot.puzzles.model", "The framework and delivery"),
    ("cogs.delivery.planted", "bot.newer", "The framework and delivery"),
]


def lint(folder, imports):
    """Plant imports in a copy of the source, and return what import-linter says of it."""
    shutil.copy(ROOT / "pyproject.toml", folder)
    for package in CONFIG["root_packages"]:
        unused = shutil.ignore_patterns("__pycache__", "*.xz", "*.po", "*.otf", "static", "node_modules")
        shutil.copytree(ROOT / package, folder / package, ignore=unused)
    for importer, imported in imports:
        file = folder.joinpath(*importer.split(".")).with_suffix(".py")
        file.parent.mkdir(exist_ok=True)
        file.with_name("__init__.py").touch()
        with file.open("a") as source:
            source.write(f"import {imported}\n")
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env={"COLUMNS": "200"})


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What each broken contract reports, by its name."""
    result = lint(tmp_path_factory.mktemp("source"), [each[:2] for each in FORBIDDEN])
    _, *parts = re.split(r"\n(.+)\n-{5,}\n", result.stdout.partition("Broken contracts\n")[2])
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize(("importer", "imported", "contract"), FORBIDDEN)
def test_a_forbidden_import_is_named(complaints, importer, imported, contract):
    (complaint,) = (text for name, text in complaints.items() if name.startswith(contract))
    assert f"{importer} -> {imported} " in complaint


@pytest.mark.parametrize("is_mutual", [False, True])
def test_a_new_feature_needs_no_new_contract_but_may_not_make_a_cycle(tmp_path, is_mutual):
    imports = [
        ("bot.newer.service", "bot.matches.store"),
        ("bot.services", "bot.newer.service"),
        ("cogs.newer.cog", "bot.newer.service"),
        ("cogs.newer.cog", "discord"),
        ("cogs.newer.cog", "cogs.puzzles"),
        ("cogs.catalogue", "cogs.newer.cog"),
    ]
    result = lint(tmp_path, imports + [("cogs.puzzles.planted", "cogs.newer")] * is_mutual)
    assert result.returncode == is_mutual, result.stdout
    assert ("No cycles are allowed in cogs" in result.stdout) == is_mutual
