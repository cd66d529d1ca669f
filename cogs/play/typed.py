"""Typed moves: suggesting them, and carrying one over to the match that it was meant for."""

import re
from collections.abc import Mapping

from discord.app_commands import Choice

from bot.matches.model.match import Match
from bot.rules import Game, Move
from bot.rules.notation import simplify
from bot.text import ENGLISH, Language, join, plural, term, word
from cogs.framework.components import MOST_OPTIONS
from cogs.shared.controls import TYPED

# What a control id has room for. The longest move takes 35.
_LONGEST_TYPED = 60
_NAMED_MATCH = re.compile(r"\([^()]*#([0-9]{1,15})(?![0-9])[^()#]*\)\s*$")


def suggest_moves(
    games: Mapping[int, Game], typed: str, language: Language = ENGLISH, *, name_match: bool = False
) -> list[Choice[str]]:
    """List the legal moves of these matches that begin with what was typed, and then those that hold it."""
    wanted = _squares(simplify(typed))
    moves = [(str(move), match_id, move) for match_id, game in games.items() for move in game.legal_moves()]
    fitting = [each for each in moves if wanted in _squares(each[0])]
    fitting.sort(key=lambda each: (not _squares(each[0]).startswith(wanted), each))
    return [
        _choice(move, match_id if name_match else None, language)
        for _, match_id, move in fitting[:MOST_OPTIONS]
    ]


def match_named_in(text: str) -> str | None:
    """Return the match that a suggested move was offered for, if its label names one."""
    named = _NAMED_MATCH.search(text)
    return named[1] if named else None


def typed_again(match: Match, text: str) -> str:
    """Return the control that tries typed text in a match. Long text is dropped: a part could be a move."""
    text = simplify(text)
    return TYPED.id(match.id, match.step, text if len(text.encode()) <= _LONGEST_TYPED else "")


def _squares(text: str) -> str:
    """Keep only the letters and digits of squares, and the p and the s of "pass"."""
    return re.sub(r"[^a-hps0-9]", "", text)


def _choice(move: Move, match_id: int | None, language: Language) -> Choice[str]:
    # A phone may send the label for the value. The rules skip a remark in brackets, and `match_named_in`
    # reads the match's number back.
    captures = plural("takes {count}", "takes {count}", move.captured.bit_count()) if move.captured else None
    # Translators: Keep the # before the number, and use no brackets. This label is read back.
    match = term("suggested move", "match #{number}", number=match_id) if match_id else None
    remark = word(join(", ", [captures, match]), language)
    label = f"{move} ({remark})" if remark else str(move)
    return Choice(name=label, value=label if match_id else str(move))
