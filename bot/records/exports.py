"""Matches as the text of game files."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.matches.games import replay
from bot.matches.model.match import Match, Player
from bot.matches.names import name_of
from bot.rules import Game
from bot.rules.gamefile import MAX_FILE_BYTES, MAX_GAMES, MAX_TOTAL_MOVES, GameRecord, result_for, write_game
from bot.rules.gamefile.record import UNFINISHED
from bot.storage.errors import CorruptMatchError

# Discord takes ten files in a message, and one is the table. Any more are zipped.
MOST_LOOSE_FILES = 9


class WrittenGame(NamedTuple):
    text: bytes
    moves: int


def name_in_file(player: Player) -> str:
    """Name a player in English, with no escaping for Discord."""
    return str(name_of(player, str))


def result_in_file(match: Match) -> str:
    result = match.result
    return result_for(result.winner) if result and not result.void else UNFINISHED


def write_match(match: Match, game: Game) -> str:
    """Write a match with its official result, which a referee may have set against the board's."""
    record = GameRecord(
        game,
        players=tuple(map(name_in_file, match.players)),
        date=match.started_at.date(),
        clock=match.terms.clock,
        time_left=match.turn.banks.left if match.turn.banks else (),
        result=result_in_file(match),
        termination=match.result.reason if match.result else None,
    )
    return write_game(record, overrule_board=True)


def write_games(matches: Sequence[Match]) -> list[WrittenGame]:
    """Replay and write each match whose moves are sound. This runs in a worker."""
    written = []
    for match in matches:
        try:
            game = replay(match.form, match.moves, match.terms.start)
        except CorruptMatchError:
            continue
        written.append(WrittenGame(f"{write_match(match, game)}\n".encode(), len(match.moves)))
    return written


def pack_games(games: Sequence[WrittenGame]) -> dict[str, bytes]:
    """Return files, by name, that are each within the limits of `/import`."""
    files = {
        f"parlour-games-{number:03}.txt": b"".join(game.text for game in group)
        for number, group in enumerate(_group_for_import(games), start=1)
    }
    return {"parlour-games.zip": zipped(files)} if len(files) > MOST_LOOSE_FILES else files


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _group_for_import(games: Sequence[WrittenGame]) -> list[list[WrittenGame]]:
    groups: list[list[WrittenGame]] = []
    for game in games:
        if groups and _fits_one_file([*groups[-1], game]):
            groups[-1].append(game)
        else:
            groups.append([game])
    return groups


def _fits_one_file(games: Sequence[WrittenGame]) -> bool:
    return (
        len(games) <= MAX_GAMES
        and sum(game.moves for game in games) <= MAX_TOTAL_MOVES
        and sum(len(game.text) for game in games) <= MAX_FILE_BYTES
    )
