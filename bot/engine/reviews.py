"""A finished review, and its stored form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from bot.engine.analysis import Judgement, TurningPoint
from bot.engine.course import Course
from bot.rules import Move, Side

FORMAT = 2


@dataclass(frozen=True)
class Review:
    """What the computer makes of a whole game. Moves are numbered from 1."""

    # One for each position, from the start to the end.
    judgements: list[Judgement]
    # The key move and the costliest other swings, three at most, in the order of play.
    turning_points: list[TurningPoint]
    course: Course
    loser: Side | None
    # The one of `turning_points` that explains the loss: the deciding move, the costliest move of
    # the stretch, or the move that gave up most resistance. A faultless defence has none.
    key_move: TurningPoint | None
    # The first and last move of the stretch in which the game slipped away.
    stretch: tuple[int, int] | None
    # How many moves besides `key_move` changed the likely result, whether shown or not.
    other_swings: int
    # For each mistake's number, the best play after the move that was played.
    punishments: Mapping[int, tuple[Move, ...]]
    # Every mistake, the key move too, in the order of play. Each one's better move is what a hint gives.
    mistakes: Sequence[TurningPoint] = ()
    # How many more moves looked like mistakes, in a game that had too many to check.
    unchecked: int = 0

    def mistake_at(self, number: int) -> TurningPoint | None:
        """Return the mistake that is move `number`, if that move is one."""
        return next((point for point in self.mistakes if point.number == number), None)

    def to_json(self) -> dict[str, Any]:
        """Return the review as JSON values, which hold only codes and numbers."""
        return {
            "format": FORMAT,
            "judgements": [_dump_judgement(judgement) for judgement in self.judgements],
            "turning_points": [point.number for point in self.turning_points],
            "unchecked": self.unchecked,
            "mistakes": [
                [point.number, _dump_move(point.played), [*map(_dump_move, self.punishments[point.number])]]
                for point in self.mistakes
            ],
            "course": self.course.value,
            "loser": self.loser.value if self.loser else None,
            "key_move": self.key_move.number if self.key_move else None,
            "stretch": list(self.stretch) if self.stretch else None,
            "other_swings": self.other_swings,
        }

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Read what `to_json` returned. Raises ValueError if it is damaged or of an unknown format."""
        try:
            if stored["format"] == 1:
                stored = _upgraded(stored)
            if stored["format"] != FORMAT:
                raise ValueError(f"its format is {stored['format']!r}, not {FORMAT}")
            judgements = [_load_judgement(*fields) for fields in stored["judgements"]]
            points, punishments = {}, {}
            for number, played, line in stored["mistakes"]:
                before, after = judgements[number - 1 : number + 1]
                if before.best is None:
                    raise ValueError(f"move {number} has no better move")
                points[number] = TurningPoint(number, _load_move(played), before.best, before, after)
                punishments[number] = tuple(map(_load_move, line))
            return cls(
                judgements,
                [points[number] for number in stored["turning_points"]],
                Course(stored["course"]),
                Side(stored["loser"]) if stored["loser"] else None,
                points[stored["key_move"]] if stored["key_move"] else None,
                (stored["stretch"][0], stored["stretch"][1]) if stored["stretch"] else None,
                stored["other_swings"],
                punishments,
                list(points.values()),
                stored["unchecked"],
            )
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError(f"This is not a stored review: {error}.") from error


def _upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept no mistakes but its turning points."""
    points = stored["turning_points"]
    numbers = [number for number, *_ in points]
    unchecked = stored["other_swings"] - len(set(numbers) - {stored["key_move"]})
    return stored | {"format": FORMAT, "mistakes": points, "turning_points": numbers, "unchecked": unchecked}


def _dump_judgement(judgement: Judgement) -> list[Any]:
    best, advantage, exact, winner, moves_to_end = judgement
    return [
        _dump_move(best) if best else None,
        advantage,
        exact,
        winner.value if winner else None,
        moves_to_end,
    ]


def _load_judgement(
    best: list[int] | None, advantage: float, exact: bool, winner: str | None, moves_to_end: int | None
) -> Judgement:
    move = _load_move(best) if best else None
    return Judgement(move, advantage, exact, Side(winner) if winner else None, moves_to_end)


def _dump_move(move: Move) -> list[int]:
    return [move.captured, *move.path]


def _load_move(numbers: list[int]) -> Move:
    return Move(tuple(numbers[1:]), numbers[0])
