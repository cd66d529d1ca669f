"""A game as the text of a file."""

import re
from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.gamefile.record import PLAYER_TAGS, GameRecord, result_for
from bot.rules.gamefile.tags import format_tag, format_times

# Control characters and direction marks. Line breaks have an escape, and the joiners (U+200C, U+200D)
# and flag tags are part of how Persian words and emoji are spelled, so those stay.
_CONTROLS = re.compile(
    r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
)


def write_game(record: GameRecord, *, overrule_board: bool = False) -> str:
    """Return the file's text, to be saved as UTF-8.

    A game that ended on the board has the board's result, unless the record's is to `overrule_board`.
    """
    game, form, start = record.game, record.game.form, record.game.positions[0]
    result = result_for(game.outcome.winner) if game.outcome and not overrule_board else record.result
    names = [_CONTROLS.sub("", name) for name in record.players]
    tags = {
        "Game": form.kind.key,
        "Variant": form.variant,
        "Rules": form.rules,
        "Position": None if start == form.parse_position() else str(start),
        **dict(zip(PLAYER_TAGS, names, strict=False)),
        "Date": record.date.isoformat().replace("-", ".") if record.date else None,
        "Clock": record.clock,
        "TimeLeft": format_times(record.time_left) or None,
        "Result": result,
        "Termination": record.termination,
    }
    tag_lines = [format_tag(name, value) for name, value in tags.items() if value is not None]
    return "\n".join([*tag_lines, "", *_rounds(game), result, ""])


def _rounds(game: Game) -> Iterator[str]:
    """Write one numbered line for each round, in which every seat has a turn."""
    rounds: list[list[str]] = []
    previous_seat = None
    for position, move in zip(game.positions, game.moves, strict=False):
        if not rounds or position.seat == 0 != previous_seat:
            rounds.append([f"{len(rounds) + 1}{'...' if position.seat else '.'}"])
        rounds[-1].append(str(move))
        previous_seat = position.seat
    return map(" ".join, rounds)
