"""A tournament's default clock, and what follows from its clock."""

from datetime import timedelta

from bot.matches.clocks.model import CLOCKS
from bot.tournaments.model import Format, Pace, Tournament

# The length of match that a round's estimate assumes, in turns for each player.
USUAL_TURNS = 25

_BANK_IN_PLACE_OF = {"2m": "10m+10s", "10m": "30m+30s", "1h": "30m+30s"}
_SLOW_BANK = "7d+1d"
_FIRST_MOVE_IF_QUICK = timedelta(minutes=3)
_FIRST_MOVE_IF_SLOW = timedelta(days=2)


def default_clock(servers_default: str, league_pace: Pace | None = None) -> str:
    """Return the bank nearest to a server's default. With a time for each turn, one match stalls a round."""
    # A league's players are not expected to be there when a round opens.
    if league_pace:
        return _SLOW_BANK
    if CLOCKS[servers_default].is_bank:
        return servers_default
    return _BANK_IN_PLACE_OF.get(servers_default, _SLOW_BANK)


def round_length(tournament: Tournament) -> timedelta:
    """Estimate a round as a match of the usual length, in which both players use all their time."""
    return tournament.form.seats * CLOCKS[tournament.clock].most_for(USUAL_TURNS)


def first_move_limit(tournament: Tournament) -> timedelta | None:
    """Return the time for each player's first move, if that is shorter than the clock allows."""
    clock = CLOCKS[tournament.clock]
    if _is_quick(tournament):
        limit = _FIRST_MOVE_IF_QUICK
    # A slow round-robin plays its rounds side by side, so an absentee holds nobody up.
    elif clock.is_slow and not tournament.format.is_round_robin:
        limit = _FIRST_MOVE_IF_SLOW
    else:
        return None
    return limit if limit < clock.time else None


def skips_absentees(tournament: Tournament) -> bool:
    """Say whether a no-show is left out of the next rounds until they join again."""
    return tournament.format is Format.SWISS and _is_quick(tournament)


def _is_quick(tournament: Tournament) -> bool:
    """Say whether the clock is one of minutes, on which the players are expected to be there."""
    return CLOCKS[tournament.clock].time < timedelta(hours=1)
