"""Turning a match into the columns of its row, and back."""

import json
from datetime import timedelta
from typing import Any

from bot.matches.clocks.clock_columns import absences_in, banks_in, clock_columns, stops_in
from bot.matches.clocks.model import CLOCKS
from bot.matches.model.endings import reason_for
from bot.matches.model.match import (
    LastStep,
    Lateness,
    Match,
    Offer,
    OfferKind,
    Place,
    Player,
    PostedNotice,
    RatingChange,
    Result,
    Terms,
)
from bot.matches.model.policy import OnDeadline, Origin, Policy
from bot.rules import Form, Side
from bot.storage.connection import Row, from_millis, to_millis
from bot.storage.errors import CorruptMatchError
from bot.storage.forms import columns_of, form_in

# The start of a query for `decode`. It goes on with a table of matches that is named `m`.
SELECT = """
    SELECT m.*, (
        SELECT json_group_array(json_object(
            'seat', seat, 'id', user_id, 'name', name,
            'before', rating_before, 'after', rating_after, 'provisional', provisional
        )) FROM seats LEFT JOIN names USING (user_id, server_id) WHERE match_id = m.id
    ) AS players,
    iif(m.server_id < 0, (SELECT host_server FROM servers WHERE id = m.server_id), 0) AS conversation_host_id,
    iif(m.origin = 'tournament', (SELECT name FROM tournaments WHERE id = m.origin_id), NULL) AS origin_name
    FROM
"""


def fixed_columns(match: Match) -> dict[str, Any]:
    """Return the columns that are written once, when the match starts."""
    terms, policy = match.terms, match.policy
    return {
        **columns_of(terms.form),
        "server_id": match.server_id,
        "clock": terms.clock,
        "rated": terms.rated,
        "level": terms.level,
        "start": terms.start,
        "origin": match.origin.kind,
        "origin_id": match.origin.id,
        "allows_takebacks": policy.takebacks,
        "allows_abort": policy.abort,
        "on_deadline": policy.on_deadline,
        "allows_more_time": policy.more_time,
        "honours_vacations": policy.vacations,
        "first_move_limit": policy.first_move and policy.first_move // timedelta(milliseconds=1),
        "started_at": to_millis(match.started_at),
        "started_by": match.started_by,
        "channel_id": match.place.channel_id,
        "card_id": match.place.card_id,
    }


def changing_columns(match: Match) -> dict[str, Any]:
    """Return the columns that each new version of the match writes."""
    columns = {
        "version": match.version,
        "step": match.step,
        "moves": " ".join(match.moves),
        "move_times": json.dumps(match.move_times, separators=(",", ":")),
        "seat": match.seat,
        "seats_moved": "".join(map(str, sorted(match.seats_moved))),
        "turn_started_at": to_millis(match.turn_started_at),
        "given_back": match.given_back // timedelta(milliseconds=1),
        "extra_time": match.extra_time // timedelta(milliseconds=1),
        "granted_time": match.granted_time // timedelta(milliseconds=1),
        "gifted_time": match.gifted_time // timedelta(milliseconds=1),
        **clock_columns(match),
        "stepped_by": match.stepped_by,
        "lateness": match.lateness,
        "offers": json.dumps(match.offers),
        "played": match.last_step.played,
        "undone": " ".join(match.last_step.undone),
    }
    if result := match.result:
        columns |= {
            "ended_at": to_millis(result.ended_at),
            "winner": result.winner,
            "void": result.void,
            "ending": result.code,
            "ending_seat": result.seat,
            # Words are stored only for a game that gives its endings no codes.
            "reason": None if result.code else str(result.reason),
        }
    return columns


def decode(row: Row) -> Match:
    """Build the match that a row of `SELECT` holds. Raises CorruptMatchError."""
    try:
        form = form_in(row)
        seats = sorted(json.loads(row["players"]), key=lambda seat: seat["seat"])
        if len(seats) != form.seats or row["seat"] not in range(form.seats):
            raise ValueError("its seats do not fit its game")
        if row["clock"] is not None and row["clock"] not in CLOCKS:
            raise ValueError("its clock is unknown")
        moves = tuple(row["moves"].split())
        return Match(
            id=row["id"],
            server_id=row["server_id"],
            terms=Terms(form, row["clock"], bool(row["rated"]), row["level"], row["start"]),
            origin=Origin(row["origin"], row["origin_id"]),
            policy=_policy(row),
            players=tuple(map(_player, seats)),
            place=_place(row),
            started_at=from_millis(row["started_at"]),
            turn_started_at=from_millis(row["turn_started_at"]),
            given_back=timedelta(milliseconds=row["given_back"]),
            extra_time=timedelta(milliseconds=row["extra_time"]),
            granted_time=timedelta(milliseconds=row["granted_time"]),
            gifted_time=timedelta(milliseconds=row["gifted_time"]),
            banks=banks_in(row, form.seats, len(moves)),
            stops=stops_in(row),
            absences=absences_in(row),
            started_by=row["started_by"],
            stepped_by=row["stepped_by"],
            version=row["version"],
            step=row["step"],
            moves=moves,
            move_times=_move_times(row, len(moves)),
            seat=row["seat"],
            seats_moved=frozenset(map(int, row["seats_moved"])),
            lateness=Lateness(row["lateness"]),
            offers=tuple(_offer(*fields) for fields in json.loads(row["offers"])),
            last_step=LastStep(row["played"], tuple(row["undone"].split())),
            result=_result(row, form),
            rematch_id=row["rematch_id"],
            conversation_host_id=row["conversation_host_id"],
            origin_name=row["origin_name"],
        )
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise CorruptMatchError(
            f"The record of match {row['id']} can't be read: {error}", row["id"]
        ) from error


def _policy(row: Row) -> Policy:
    return Policy(
        takebacks=bool(row["allows_takebacks"]),
        abort=bool(row["allows_abort"]),
        on_deadline=OnDeadline(row["on_deadline"]),
        more_time=bool(row["allows_more_time"]),
        vacations=bool(row["honours_vacations"]),
        first_move=row["first_move_limit"] and timedelta(milliseconds=row["first_move_limit"]),
    )


def _player(seat: dict[str, Any]) -> Player:
    rating = None
    if seat["before"] is not None:
        rating = RatingChange(seat["before"], seat["after"], bool(seat["provisional"]))
    return Player(seat["id"], seat["name"] or "", rating)


def _place(row: Row) -> Place:
    notices = tuple(PostedNotice(*fields) for fields in json.loads(row["notices"]))
    return Place(
        row["channel_id"], row["card_id"], row["home_id"], row["board_id"], bool(row["home_lost"]), notices
    )


def _move_times(row: Row, moves: int) -> tuple[int | None, ...]:
    """Return one time for each move. Format 1 kept none, so its moves get None."""
    times = json.loads(row["move_times"])[:moves]
    return (*[None] * (moves - len(times)), *times)


def _offer(
    kind: str,
    number: int,
    step: int,
    agreed: list[int],
    keeps: int,
    is_open: bool,
    made_by: int | None = None,
) -> Offer:
    return Offer(OfferKind(kind), number, step, tuple(agreed), keeps, is_open, made_by)


def _result(row: Row, form: Form) -> Result | None:
    if row["ended_at"] is None:
        return None
    winner = Side(row["winner"]) if row["winner"] else None
    code, seat = row["ending"], row["ending_seat"]
    reason = reason_for(form, code, winner, seat) if code else None
    ended_at = from_millis(row["ended_at"])
    return Result(winner, code, reason or row["reason"] or "", ended_at, bool(row["void"]), seat)
