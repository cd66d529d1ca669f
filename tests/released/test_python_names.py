"""Every Python name that docs/python.md promises is still there, and can be called as it could be.

python_names.txt has a name on each line, with its parameters if it is called. `=...` marks a default.
"""

import ast
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from bot.rules import Side

LINES = Path(__file__).with_name("python_names.txt").read_text().splitlines()
PAGE = Path(__file__).parents[2] / "docs" / "python.md"
WITH_ALL = ("bot.rules", "bot.rules.gamefile", "bot.engine", "bot.puzzles", "rendering")
TUPLES = {
    "bot.rules:Move": ("path", "captured"),
    "bot.rules:Outcome": ("winner", "reason"),
    "bot.rules:Variant": ("title", "position_type", "start"),
}
ERROR_BASES = {
    "bot.rules:AmbiguousMoveError": "bot.rules:MoveError",
    "bot.rules:IllegalMoveError": "bot.rules:MoveError",
    "bot.rules:UnreadableMoveError": "bot.rules:MoveError",
    "bot.rules:MoveError": "builtins:ValueError",
    "bot.rules:SetupError": "builtins:ValueError",
    "bot.rules.gamefile:GameFileError": "builtins:ValueError",
}


def is_declared_field(name):
    """Whether a class declares this field, which may have no value until there is an instance."""
    owner, _, field = name.rpartition(".")
    classes = pkgutil.resolve_name(owner).__mro__ if ":" in owner else ()
    return any(field in inspect.get_annotations(each) for each in classes)


def check_parameters(function, released):
    """The released parameters keep their names and places, and any new one is optional."""
    old = ast.parse(f"def f({released}: ...").body[0].args
    positional, keywords = [each.arg for each in old.args], [each.arg for each in old.kwonlyargs]
    required = positional[: len(positional) - len(old.defaults)]
    required += [name for name, default in zip(keywords, old.kw_defaults, strict=True) if default is None]
    signature = inspect.signature(function)
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(keywords))
    signature.bind(**dict.fromkeys(required))


def test_the_page_lists_exactly_the_pinned_names():
    listed = {
        f"{module}:{name}"
        for module, names in re.findall(r"^- `(.+?)`: (.+)", PAGE.read_text(), re.M)
        for name in re.findall(r"`(.+?)`", names)
    }
    assert listed == {re.match(r"[\w.]+:\w+", line)[0] for line in LINES}


@pytest.mark.parametrize("line", LINES)
def test_a_released_name_is_there_with_its_parameters(line):
    name, _, parameters = line.partition("(")
    module, _, path = name.partition(":")
    if module in WITH_ALL:
        assert path.partition(".")[0] in pkgutil.resolve_name(module).__all__
    if parameters:
        check_parameters(pkgutil.resolve_name(name), parameters)
    elif not is_declared_field(name):
        pkgutil.resolve_name(name)


@pytest.mark.parametrize(("name", "fields"), TUPLES.items())
def test_a_released_tuple_unpacks_into_the_same_fields(name, fields):
    value = pkgutil.resolve_name(name)(*fields)
    assert isinstance(value, tuple)
    assert tuple(value) == fields
    assert tuple(getattr(value, field) for field in fields) == fields


@pytest.mark.parametrize(("name", "base"), ERROR_BASES.items())
def test_a_released_error_is_caught_by_the_same_base(name, base):
    assert issubclass(pkgutil.resolve_name(name), pkgutil.resolve_name(base))


def test_the_sides_keep_their_values():
    assert list(Side) == ["white", "black"]
