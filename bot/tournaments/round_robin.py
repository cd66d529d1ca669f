"""The rounds of a round-robin, by the circle method."""

from collections.abc import Iterator

from bot.matches.clocks.model import CLOCKS
from bot.tournaments.event import Event
from bot.tournaments.model import Pairing, Tournament, unplayed

# For each entrant, on a slow clock.
_MOST_MATCHES_AT_ONCE = 10


def rounds_for(entrants: int) -> int:
    return entrants if entrants % 2 else entrants - 1


def rounds_at_once(tournament: Tournament) -> int:
    """Return how many rounds can be under way together. One at a time, a slow event would take months."""
    return _MOST_MATCHES_AT_ONCE // tournament.legs if CLOCKS[tournament.clock].is_slow else 1


def pair_round(event: Event) -> list[Pairing]:
    """Pair the next round. Whoever was to meet an entrant who is withdrawn gets a walkover."""
    round_number, pairings = event.tournament.round + 1, []
    cycle, earlier_rounds = divmod(event.tournament.round, rounds_for(len(event.entrants)))
    for board, (white, black) in enumerate(_circle(len(event.entrants), earlier_rounds + 1)):
        # The second cycle repeats the first with the sides swapped.
        pair = (black, white) if cycle else (white, black)
        present = [number for number in pair if number in event.active]
        absent = [number for number in pair if number not in present and number in event.by_number]
        if len(present) == 2:
            pairings.append(Pairing(round_number, board, *pair))
        elif present:
            pairings.append(unplayed(round_number, board, *present, *absent))
    return pairings


def _circle(entrants: int, round_number: int) -> Iterator[tuple[int, int]]:
    """Yield a round's pairs, White first. In an odd field, the number after the last stands for the bye."""
    circle = rounds_for(entrants)
    fixed = circle + 1
    yield (round_number, fixed) if round_number % 2 else (fixed, round_number)
    for distance in range(1, fixed // 2):
        ahead, behind = ((round_number - 1 + step) % circle + 1 for step in (distance, -distance))
        yield (ahead, behind) if distance % 2 else (behind, ahead)
