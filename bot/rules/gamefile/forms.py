"""Which game, variant and rule set a file means, by its tags, its title and what the caller says."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from bot.rules.catalogue import GAMES
from bot.rules.form import RULE_SETS, Form, GameKind
from bot.rules.gamefile.errors import GameFileError, UnknownGameError, excerpt
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tags import loosely
from bot.text import msg

_Choice = Literal["game", "variant", "rule set"]


class Title(NamedTuple):
    """The keys of the game, variant and rule set that a title names."""

    game: str | None = None
    variant: str | None = None
    rules: str | None = None


def read_title(lines: list[str]) -> Title:
    """Return what the lines name. If they name several games, they name none."""
    text = "\n".join(lines).replace("&", " and ")
    named: dict[str, str | None] = {}
    for kind in GAMES.values():
        if _mentions(text, kind.title) or _mentions(text, kind.key):
            named[kind.key] = None
        for key, variant in kind.variants.items():
            if variant.title != kind.title and _mentions(text, variant.title):
                named[kind.key] = key
    if len(named) != 1:
        return Title()
    rules = next((name for name in RULE_SETS if _mentions(text, f"{name} rules")), None)
    return Title(*named.popitem(), rules)


def _mentions(text: str, name: str) -> bool:
    words = r"\W{0,3}".join(re.findall(r"\w+", name))
    return bool(re.search(rf"\b{words}\b", text, re.IGNORECASE))


def possible_forms(
    section: Section, title: Title, game: str | None, variant: str | None, rules: str | None
) -> tuple[list[Form], list[str]]:
    """Return the one form that is named, or else every variant with the likeliest first, and notes.

    The title counts only where the tags and the caller say nothing.
    """
    tags = section.tags
    game_tag, variant_tag, rules_tag = (
        tags[name].value if name in tags and loosely(tags[name].value) else None
        for name in ("game", "variant", "rules")
    )
    key = _agree("game", {kind.key: kind.title for kind in GAMES.values()}, game_tag, game) or title.game
    if key is None:
        raise UnknownGameError(
            msg("The file doesn't say which game it holds. Choose from {choices}.", choices=", ".join(GAMES))
        )
    kind = GAMES[key]
    variant = _agree("variant", {key: v.title for key, v in kind.variants.items()}, variant_tag, variant)
    rules, notes = _rule_set(kind, rules_tag, rules, section.likely_rules or title.rules)
    variants = [variant] if variant else sorted(kind.variants, key=lambda name: name != title.variant)
    return [Form(kind, name, rules) for name in variants], notes


def _rule_set(
    kind: GameKind, tagged: str | None, asked: str | None, likely: str | None
) -> tuple[str, list[str]]:
    usual = kind.rule_sets[0]
    if len(kind.rule_sets) == 1:
        # Such a game is the same under any rule set, so two names cannot conflict.
        for name in filter(None, (tagged, asked)):
            _look_up("rule set", {key: key for key in (usual, *RULE_SETS)}, name)
        return usual, []
    if rules := _agree("rule set", {key: key for key in kind.rule_sets}, tagged, asked):
        return rules, []
    rules = likely if likely in kind.rule_sets else usual
    name = Form(kind, next(iter(kind.variants)), rules).rules_name
    return rules, [msg("No rule set is named, so I used the {rules}.", rules=name)]


def _agree(what: _Choice, titles: Mapping[str, str], tagged: str | None, asked: str | None) -> str | None:
    """Return the key that the tag or the caller names. Raises GameFileError if they name different ones."""
    in_file, wanted = (_look_up(what, titles, name) if name else None for name in (tagged, asked))
    if in_file and wanted and in_file != wanted:
        raise GameFileError(_conflict(what, in_file, wanted))
    return in_file or wanted


def _look_up(what: _Choice, titles: Mapping[str, str], name: str) -> str:
    for key, title in titles.items():
        if loosely(name) in (loosely(key), loosely(title)):
            return key
    raise GameFileError(_unknown(what, excerpt(name), ", ".join(titles)))


def _conflict(what: _Choice, named: str, chosen: str) -> str:
    match what:
        case "game":
            return msg(
                "The file says that its game is {named}, but you chose {chosen}.", named=named, chosen=chosen
            )
        case "variant":
            return msg(
                "The file says that its variant is {named}, but you chose {chosen}.",
                named=named,
                chosen=chosen,
            )
        case "rule set":
            return msg(
                "The file says that its rule set is {named}, but you chose {chosen}.",
                named=named,
                chosen=chosen,
            )


def _unknown(what: _Choice, name: str, choices: str) -> str:
    match what:
        case "game":
            return msg("I don't know the game {name}. Choose from {choices}.", name=name, choices=choices)
        case "variant":
            return msg("I don't know the variant {name}. Choose from {choices}.", name=name, choices=choices)
        case "rule set":
            return msg("I don't know the rule set {name}. Choose from {choices}.", name=name, choices=choices)
