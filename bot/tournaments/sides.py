"""Giving each entrant White about as often as Black."""

from typing import NamedTuple

from bot.tournaments.event import Event

_MOST_IN_EXCESS = 2


class Due(NamedTuple):
    """How strongly an entrant is due a side. Each figure is above 0 for White, and below it for Black.

    `needs` is set if the other side would be their third in a row, or put them three ahead on it.
    """

    needs: int = 0
    balance: int = 0
    # One figure for each earlier match, the latest first.
    history: tuple[int, ...] = ()

    @property
    def prefers(self) -> int:
        return _sign(self.balance) or next(iter(self.history), 0)


def due_of(event: Event, number: int) -> Due:
    if event.tournament.legs > 1:
        return Due()
    played = [pairing for pairing in reversed(event.pairings_of[number]) if pairing.is_played]
    history = tuple(-1 if pairing.white == number else 1 for pairing in played)
    balance, lately = sum(history), sum(history[:_MOST_IN_EXCESS])
    needs = next((_sign(each) for each in (balance, lately) if abs(each) >= _MOST_IN_EXCESS), 0)
    return Due(needs, balance, history)


def white_first(event: Event, pair: tuple[int, int], board: int) -> tuple[int, int]:
    """Put first the one who is more due White. Where neither is, the boards alternate."""
    first, second = sorted(pair, reverse=board % 2 == 1)
    claims = {number: _claim_to_white(due_of(event, number)) for number in pair}
    return (first, second) if claims[first] >= claims[second] else (second, first)


def _claim_to_white(due: Due) -> tuple[int, ...]:
    # The closing 0 ranks a history that has run out between one that goes on with White and one with Black.
    return due.needs, due.balance, *due.history, 0


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)
