"""Turning a match's banks, stops and absences into columns, and back. Each is NULL where it is empty."""

import json
from datetime import timedelta
from typing import Any

from bot.matches.clocks.model import CLOCKS, Banks
from bot.matches.model.match import Absence, Match
from bot.matches.model.stops import Stop
from bot.storage.connection import Row, from_millis, to_millis

_MILLISECOND = timedelta(milliseconds=1)
_to_json = json.JSONEncoder(separators=(",", ":")).encode


def clock_columns(match: Match) -> dict[str, Any]:
    columns: dict[str, Any] = dict.fromkeys(("stops", "absences"))
    if match.banks:
        columns["banks"] = _to_json([left // _MILLISECOND for left in match.banks.left])
        columns["bank_changes"] = _to_json(match.banks.changes)
    # A finished match keeps no record of who was away.
    if match.absences and not match.result:
        columns["absences"] = _to_json(
            [(seat, to_millis(since), to_millis(until), over) for seat, since, until, over in match.absences]
        )
    if match.stops and not match.result:
        columns["stops"] = _to_json(
            {start // _MILLISECOND: end // _MILLISECOND for start, end in match.stops}
        )
    return columns


def banks_in(row: Row, seats: int, moves: int) -> Banks | None:
    """Return a match's time banks, or None if it has none. Raises ValueError or TypeError if damaged."""
    if row["clock"] is None or not CLOCKS[row["clock"]].is_bank:
        return None
    left, changes = json.loads(row["banks"]), json.loads(row["bank_changes"])
    if len(left) != seats:
        raise ValueError("its time banks do not fit its seats")
    changes = (*map(int, changes[:moves]), *[0] * (moves - len(changes)))
    return Banks(tuple(timedelta(milliseconds=each) for each in left), changes)


def stops_in(row: Row) -> tuple[Stop, ...]:
    if row["stops"] is None:
        return ()
    return tuple(
        Stop(timedelta(milliseconds=int(start)), timedelta(milliseconds=end))
        for start, end in json.loads(row["stops"]).items()
    )


def absences_in(row: Row) -> tuple[Absence, ...]:
    if row["absences"] is None:
        return ()
    return tuple(
        Absence(seat, from_millis(since), from_millis(until), is_over)
        for seat, since, until, is_over in json.loads(row["absences"])
    )
