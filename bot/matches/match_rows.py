"""Turning a match into the columns of its row, and back."""

import json
from datetime import timedelta
from typing import Any

from bot.matches.clocks.model import CLOCKS
from bot.matches.clocks.turn_clock import Absence, Banks, Lateness, Shown, Stop, TurnClock
from bot.matches.model.endings import reason_for
from bot.matches.model.match import (
    LastStep,
    Match,
    Offer,
    OfferKind,
    OnDeadline,
    Origin,
    Place,
    Player,
    Policy,
    RatingChange,
    Result,
    Terms,
)
from bot.rules import Form, Side, find_form
from bot.storage.connection import Row, from_millis, to_millis
from bot.storage.errors import CorruptMatchError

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
# The columns that `turn_in` reads.
TURN_COLUMNS = """clock, seat, seats_moved, allows_takebacks, allows_abort, on_deadline, allows_more_time,
    honours_vacations, first_move_limit, turn_started_at, given_back, stops, granted_time, gifted_time,
    banks, bank_changes, absences, shown, stands_from, lateness"""
# What decoding a damaged row can raise.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)

_MILLISECOND = timedelta(milliseconds=1)
_to_json = json.JSONEncoder(separators=(",", ":")).encode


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
        "first_move_limit": policy.first_move and policy.first_move // _MILLISECOND,
        "started_at": to_millis(match.started_at),
        "started_by": match.started_by,
        "channel_id": match.place.channel_id,
    }


def changing_columns(match: Match) -> dict[str, Any]:
    """Return the columns that each new version of the match writes."""
    columns = {
        "version": match.version,
        "step": match.step,
        "moves": " ".join(match.moves),
        "move_times": _to_json(match.move_times),
        "seat": match.seat,
        "seats_moved": "".join(map(str, sorted(match.seats_moved))),
        **turn_columns(match.turn),
        "stepped_by": match.stepped_by,
        "offers": json.dumps(match.offers),
        "played": match.last_step.played,
        "undone": " ".join(match.last_step.undone),
        "held_back": match.last_step.held_back,
    }
    if result := match.result:
        columns |= {
            # A finished match keeps no record of who was away.
            "absences": None,
            "stops": None,
            "ended_at": to_millis(result.ended_at),
            "winner": result.winner,
            "void": result.void,
            "ending": result.code,
            "ending_seat": result.seat,
            # Words are stored only for a game that gives its endings no codes.
            "reason": None if result.code else str(result.reason),
        }
    return columns


def turn_columns(turn: TurnClock) -> dict[str, Any]:
    """Return the columns of a clock. Lengths of time are milliseconds, and JSON that is empty is NULL."""
    banks, given_back = turn.banks, turn.given_back // _MILLISECOND
    stops = {start // _MILLISECOND: end // _MILLISECOND for start, end in turn.stops}
    absences = [
        (seat, to_millis(since), to_millis(until), over) for seat, since, until, over in turn.absences
    ]
    return {
        "turn_started_at": to_millis(turn.began_at) + given_back,
        "given_back": given_back,
        "stops": _to_json(stops) if stops else None,
        "granted_time": turn.granted // _MILLISECOND,
        "gifted_time": turn.gifted // _MILLISECOND,
        "banks": banks and _to_json([left // _MILLISECOND for left in banks.left]),
        "bank_changes": banks and _to_json(banks.changes),
        "absences": _to_json(absences) if absences else None,
        "shown": turn.shown,
        "stands_from": None if turn.stands_from is None else turn.stands_from // _MILLISECOND,
        "lateness": turn.lateness,
    }


def turn_in(row: Row) -> TurnClock:
    """Build the clock that a row holds. Raises one of DAMAGE."""
    if row["clock"] is not None and row["clock"] not in CLOCKS:
        raise ValueError("its clock is unknown")
    control, policy, banks = CLOCKS.get(row["clock"]), _policy(row), None
    if control and control.is_bank:
        left, changes = json.loads(row["banks"]), json.loads(row["bank_changes"])
        banks = Banks(tuple(each * _MILLISECOND for each in left), tuple(map(int, changes)))
    absences = json.loads(row["absences"]) if row["absences"] else ()
    stops = json.loads(row["stops"]).items() if row["stops"] else ()
    return TurnClock(
        control,
        row["seat"],
        began_at=from_millis(row["turn_started_at"] - row["given_back"]),
        banks=banks,
        first_move_limit=None if str(row["seat"]) in row["seats_moved"] else policy.first_move_limit(control),
        waits_for_vacations=policy.waits_for_vacations(control),
        absences=tuple(
            Absence(seat, from_millis(since), from_millis(until), over)
            for seat, since, until, over in absences
        ),
        granted=row["granted_time"] * _MILLISECOND,
        gifted=row["gifted_time"] * _MILLISECOND,
        given_back=row["given_back"] * _MILLISECOND,
        stops=tuple(Stop(int(start) * _MILLISECOND, end * _MILLISECOND) for start, end in stops),
        shown=Shown(row["shown"]),
        stands_from=None if row["stands_from"] is None else row["stands_from"] * _MILLISECOND,
        lateness=Lateness(row["lateness"]),
    )


def decode(row: Row) -> Match:
    """Build the match that a row of `SELECT` holds. Raises CorruptMatchError."""
    try:
        form = form_in(row)
        seats = sorted(json.loads(row["players"]), key=lambda seat: seat["seat"])
        if len(seats) != form.seats or row["seat"] not in range(form.seats):
            raise ValueError("its seats do not fit its game")
        turn = turn_in(row)
        if turn.banks and len(turn.banks.left) != form.seats:
            raise ValueError("its time banks do not fit its seats")
        return Match(
            id=row["id"],
            server_id=row["server_id"],
            terms=Terms(form, row["clock"], bool(row["rated"]), row["level"], row["start"]),
            origin=Origin(row["origin"], row["origin_id"]),
            policy=_policy(row),
            players=tuple(map(_player, seats)),
            place=place_in(row),
            started_at=from_millis(row["started_at"]),
            turn=turn,
            started_by=row["started_by"],
            stepped_by=row["stepped_by"],
            version=row["version"],
            step=row["step"],
            moves=tuple(row["moves"].split()),
            move_times=tuple(json.loads(row["move_times"])),
            seat=row["seat"],
            seats_moved=frozenset(map(int, row["seats_moved"])),
            offers=tuple(_offer(*fields) for fields in json.loads(row["offers"])),
            last_step=LastStep(row["played"], tuple(row["undone"].split()), bool(row["held_back"])),
            result=_result(row, form),
            rematch_id=row["rematch_id"],
            conversation_host_id=row["conversation_host_id"],
            origin_name=row["origin_name"],
        )
    except DAMAGE as error:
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


def place_in(row: Row) -> Place:
    # A thread has the id of the card on which it was made.
    has_thread = row["home_id"] is not None and row["home_id"] == row["card_id"]
    return Place(row["channel_id"], row["home_id"], has_thread, bool(row["home_lost"]))


def _offer(kind: str, number: int, step: int, agreed: list[int], *rest: Any) -> Offer:
    return Offer(OfferKind(kind), number, step, tuple(agreed), *rest)


def _result(row: Row, form: Form) -> Result | None:
    if row["ended_at"] is None:
        return None
    winner = Side(row["winner"]) if row["winner"] else None
    code, seat = row["ending"], row["ending_seat"]
    reason = reason_for(form, code, winner, seat) if code else None
    ended_at = from_millis(row["ended_at"])
    return Result(winner, code, reason or row["reason"] or "", ended_at, bool(row["void"]), seat)


def columns_of(form: Form) -> dict[str, str]:
    """Return the three columns that name a form, in any table."""
    return {"game": form.kind.key, "variant": form.variant, "rules": form.rules}


def form_in(row: Row) -> Form:
    return find_form(row["game"], row["variant"], row["rules"])
