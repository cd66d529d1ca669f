"""Turning a member's stored rows into a file that they can read.

Only what is empty is left out. A table or a column that is not listed here is shown under its own name,
with spaces for underscores. A column named `at` or `…_at` is shown as a time.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bot.limits import MemberLimits
from bot.people.model import COMPUTER, DELETED, NO_SERVER, Actor, is_conversation
from bot.people.privacy import Privacy
from bot.records.exports import zipped
from bot.records.ratings.model import Rating
from bot.rules import find_form
from bot.storage.connection import from_millis
from bot.workers import Workers

StoredRow = Mapping[str, Any]

# Many programs round a larger number when they read JSON, which would spoil Discord's ids.
_LARGEST_EXACT = 2**53
_LARGEST_UPLOAD = 10 * 2**20
_MOST_ROWS_IN_A_THREAD = 100

# The sections in the order in which they are shown. Those of other tables follow.
_SECTIONS = {
    "names": "display names",
    "preferences": "preferences",
    "member_languages": "language",
    "blocks": "refused challengers",
    "hashed_blocks": "refused challengers who deleted their data",
    "ratings": "ratings",
    "tallies": "totals",
    "streaks": "streaks",
    "challenges": "challenges",
    "chairs": "your seats in challenges",
    "matches": "matches",
    "seats": "your seats in matches",
    "tournament_entrants": "tournament entries",
    "season_players": "seasons played",
    "meetings": "opponents met",
    "rating_points": "rating history",
    "imports": "imported games",
    "import_files": "files that wait for you to name their game",
    "erasures": "deletion under way",
}
_LABELS = {
    "at": "time",
    "user_id": "member id",
    "blocked_id": "refused member id",
    "blocked_hash": "keyed hash of the refused member's id",
    "member_hash": "keyed hash of your id",
    "departure": "why withdrawn",
    "rejoined_in": "round in which you last joined again",
    "effect": "effect on tournaments",
    "mu": "skill estimate",
    "sigma": "skill uncertainty",
    "games": "rated matches",
    "mu_before": "skill estimate before",
    "sigma_before": "skill uncertainty before",
    "games_before": "rated matches before",
    "made_by": "id of the command or tap that made it",
    "started_by": "id of the command, tap or message that started it",
    "stepped_by": "id of the command or tap that last changed the board",
    "given_back": "milliseconds given back in the last turn",
    "shown": "where the mover has had the board",
    "stands_from": "milliseconds into the turn at which its clock stopped",
    "granted_time": "milliseconds that a referee gave in the last turn",
    "gifted_time": "milliseconds that an opponent gave in the last turn",
    "first_move_limit": "milliseconds allowed for a first move",
    "banks": "milliseconds in each seat's time bank",
    "bank_changes": "milliseconds by which each move changed its bank",
    "stops": "periods of this turn that were given back, in milliseconds from its start",
    "absences": "vacations in this turn (seat, start, end, whether over)",
    "level": "computer level",
    "start": "start position",
    "card_id": "card message id",
    "board_id": "board message id",
    "home_id": "thread or channel id",
    "home_lost": "thread or channel lost",
    "version": "changes to the match",
    "step": "changes to the board",
    "played": "moves in the last change",
    "undone": "moves last taken back",
    "held_back": "the computer last replied as level 1",
    "move_times": "milliseconds from the start to each move",
    "void": "ended without a result",
    "own_side_below": "my side below",
    "dm_notices": "turn notices by DM",
    "theme": "board colours",
    "language": "chosen language",
    "discord_language": "language that Discord reports",
    "dm_channel_id": "id of your DM with the bot",
    "current": "current streak (losses are negative)",
    "best": "most wins in a row",
}
_SWITCHES = {
    *("allows_more_time", "honours_vacations"),
    *("is_done", "held_back", "is_own", "only_reverses", "is_absent"),
    *("rated", "void", "home_lost", "allows_takebacks", "allows_abort", "provisional", "reserved", "taken"),
    *(
        "text_board",
        "own_side_below",
        "confirm_moves",
        "dm_notices",
        "takes_challenges",
        "has_title",
        "past_pair_limit",
    ),
}
_JSON = {"offers", "notices", "details", "move_times", "banks", "bank_changes", "stops", "absences"}
_STAND_INS: dict[tuple[str, Any], str] = {
    ("server_id", NO_SERVER): "direct messages",
    ("opponent_id", COMPUTER): "the computer",
    ("opponent_id", DELETED): "a deleted player",
    ("game", ""): "all games",
}


class ExportFile(NamedTuple):
    name: str
    data: bytes


class MemberExport:
    def __init__(self, privacy: Privacy, limits: MemberLimits, workers: Workers) -> None:
        self._privacy = privacy
        self._limits = limits
        self._workers = workers

    async def file(self, actor: Actor) -> ExportFile:
        """Return all that is stored about the actor. Raises LimitError."""
        with self._limits.long_task(actor, quick=True):
            tables = await self._privacy.export(actor.id)
            is_small = sum(map(len, tables.values())) <= _MOST_ROWS_IN_A_THREAD
            return await self._workers.compute(actor.id, partial(export_file, tables), is_small=is_small)


def export_file(tables: Mapping[str, Sequence[StoredRow]]) -> ExportFile:
    """Write the tables that have rows as JSON, and zip that if it is too large for Discord."""
    order = [*_SECTIONS, *(name for name in tables if name not in _SECTIONS)]
    sections = {
        _SECTIONS.get(name, _words(name)): [_readable(row) for row in tables[name]]
        for name in order
        if tables.get(name)
    }
    name, data = "parlour-data.json", json.dumps(sections, ensure_ascii=False, indent=1).encode()
    if len(data) <= _LARGEST_UPLOAD:
        return ExportFile(name, data)
    return ExportFile("parlour-data.zip", zipped({name: data}))


def _readable(row: StoredRow) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    for column, value in row.items():
        if value is None:
            continue
        if column == "mu":
            shown["rating"] = Rating(value).shown
        is_total = column == "opponent_id" and value == row.get("user_id")
        shown[_LABELS.get(column, _words(column))] = "all opponents" if is_total else _value(column, value)
    return shown


def _value(column: str, value: Any) -> Any:
    if stand_in := _STAND_INS.get((column, value)):
        return stand_in
    if column == "server_id" and isinstance(value, int) and is_conversation(value):
        return f"the conversation in channel {-value}"
    if column in _SWITCHES:
        return bool(value)
    # A value that is damaged, or that does not follow the conventions, is shown as it is stored.
    with suppress(ValueError, TypeError, LookupError, OverflowError):
        if column == "at" or column.endswith("_at"):
            return from_millis(value).isoformat(timespec="milliseconds")
        if column == "game":
            return find_form(value).kind.title
        if column in _JSON:
            return json.loads(value)
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_EXACT else value


def _words(name: str) -> str:
    return name.replace("_", " ")
