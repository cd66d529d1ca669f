"""PlayStrategy's PGN: its tags, and its moves, which are shortened as in chess."""

import re
from dataclasses import replace

from bot.rules import loa
from bot.rules.errors import AmbiguousMoveError, IllegalMoveError
from bot.rules.game import Game
from bot.rules.gamefile.errors import GameFileError, excerpt
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tags import loosely
from bot.rules.gamefile.tokens import Word
from bot.rules.move import list_moves
from bot.rules.outcome import Side
from bot.rules.squares import square_name
from bot.text import msg

_VARIANTS = ("linesofaction", "scrambledeggs")
_FEN = re.compile(r"(?P<board>[Ll1-8/]++) (?P<mover>[wb])\b")
_CHECKERS = str.maketrans("Ll", "wb")


def translate_tags(section: Section) -> Section:
    """Return the section with Parlour's tags in place of any of PlayStrategy's."""
    section = replace(section, tags=dict(section.tags))
    tags = section.tags
    if "game" not in tags and (variant := tags.get("variant")):
        if loosely(variant.value) in _VARIANTS:
            section.set_tag("Game", loa.KIND.key, variant.line)
        elif "p1" in tags and "playstrategy" in loosely(tags.get("site", variant).value):
            raise GameFileError(
                msg("That is a PlayStrategy game of {game}, which I don't play.", game=excerpt(variant.value))
            )
    for key, name in (("p1", "White"), ("p2", "Black")):
        if key in tags and loosely(name) not in tags:
            tags[loosely(name)] = tags.pop(key)
            section.first_side = Side.WHITE
            # There, a move that connects both sides draws.
            section.likely_rules = "tournament"
    if "fen" in tags and "position" not in tags and (fen := _FEN.match(tags["fen"].value)):
        section.set_tag(
            "Position", f"{fen['board'].translate(_CHECKERS)} {fen['mover']}", tags.pop("fen").line
        )
        tags.pop("setup", None)
    return section


def spell_out(game: Game, word: Word) -> str:
    """Return the word as a move that can be typed. Raises MoveError for a short one that fits no one move."""
    if word.origin is None or game.outcome:
        return str(word)
    fitting = [
        move
        for move in game.legal_moves()
        if len(move.path) == 2
        and square_name(move.path[1]) == word.squares[0]
        and word.origin in square_name(move.path[0])
    ]
    if len(fitting) > 1:
        raise AmbiguousMoveError(
            msg("That fits several moves: {moves}. Spell one out.", moves=list_moves(fitting))
        )
    if not fitting:
        raise IllegalMoveError(msg("No such move ends on {square}.", square=word.squares[0]))
    return str(fitting[0])
