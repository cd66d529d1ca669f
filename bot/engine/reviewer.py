"""The review of a whole game, on a budget of positions so that it comes out the same every time.

Each position is worth the better of two things: the move that was played, which is worth what the
next position is, and the best other move that a search finds. So whatever is proved late in the game
counts for the positions before it. Each move that looks like a mistake is then compared with what a hint
would give, which can clear it and bring others up for checking.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

from bot.engine import advice, scores
from bot.engine.alternatives import best_move, best_of, is_solved, step_back
from bot.engine.analysis import Judgement, TurningPoint, judgement_of
from bot.engine.budget import Budget
from bot.engine.course import Course, Finding, find_course, find_mistakes, find_swings
from bot.engine.reviews import Review
from bot.engine.scores import Choice
from bot.rules import Game, Move, Side

# The positions searched in the first pass: for each move, for a whole game, and at least for each move.
SCAN_NODES, WHOLE_SCAN_NODES, LEAST_SCAN_NODES = 1_500, 150_000, 300
# A mistake takes up to two checks, and none in a solved position. The last few are kept for the key move.
MOST_CHECKS, KEY_MOVE_CHECKS = 72, 8
# About as many as most games need. It only paces the progress bar.
USUAL_CHECKS = 12
# A step starts no further search after this many positions.
STEP_NODES = 12_000
MOST_TURNING_POINTS = 3


class Reviewer:
    """A review in progress. It can be pickled between steps, to carry on in another process.

    `winner` is for a game that ended off the board, by resignation or on time. It is ignored if the
    moves themselves end the game.
    """

    def __init__(self, game: Game, winner: Side | None = None) -> None:
        self.result: Review | None = None
        self._game = game
        winner = game.outcome.winner if game.outcome else winner
        self._loser = winner.other if winner else None
        # By the index of a position: the best move found, to set against the one that was played.
        self._rivals: dict[int, Choice] = {}
        self._deepened: set[int] = set()
        self._advised: set[int] = set()
        # The review without its punishments, once the checks are over.
        self._draft: Review | None = None
        self._punishments: dict[int, tuple[Move, ...]] = {}
        self._unscanned = len(game.moves) if game.outcome else len(game.positions)
        self._checks = 0
        self._nodes_in_step = 0

    @property
    def progress(self) -> float:
        """How much of the work is done, from 0 to 1. It never falls."""
        if self.result:
            return 1.0
        scanned = 1 - self._unscanned / len(self._game.positions)
        return 0.4 * scanned + 0.55 * self._checks / (self._checks + USUAL_CHECKS)

    def step(self) -> Self:
        """Work for about a second at most, and return this reviewer. The last step sets `result`."""
        self._nodes_in_step = 0
        while self.result is None and self._nodes_in_step < STEP_NODES:
            if self._unscanned:
                self._scan()
            elif self._draft:
                self._punish_next(self._draft)
            elif check := self._next_check():
                self._checks += 1
                check()
            else:
                self._draft = self._conclude()
        return self

    @cached_property
    def _history(self) -> list[Game]:
        return list(self._game.replay())

    def __getstate__(self) -> dict[str, Any]:
        # The history grows with the square of the game's length, and is quick to rebuild.
        return {name: value for name, value in vars(self).items() if name != "_history"}

    def _scan(self) -> None:
        """Take a first look at the latest position that has had none."""
        index = self._unscanned = self._unscanned - 1
        share = max(LEAST_SCAN_NODES, min(SCAN_NODES, WHOLE_SCAN_NODES // len(self._game.positions)))
        if is_solved(self._history[index]):
            self._advise(index, nodes=share)
        elif index == len(self._game.moves):
            # Whether someone gave up a won game hangs on this one position.
            self._advise(index)
        else:
            self._search(index, share)

    def _search(self, index: int, nodes: int) -> None:
        """Look for the best move that was not played."""
        game = self._history[index]
        if len(game.legal_moves()) > 1:
            self._nodes_in_step += nodes
            self._rivals[index] = best_move(game, Budget(nodes=nodes), [self._game.moves[index]])

    def _deepen(self, index: int) -> None:
        self._deepened.add(index)
        self._search(index, advice.CHECK_NODES)

    def _advise(self, index: int, nodes: int | None = None) -> None:
        """Take a hint's move as the rival. It counts as `nodes` positions, or else as its whole budget."""
        self._nodes_in_step += nodes or advice.ADVICE_NODES + advice.CHECK_NODES
        self._advised.add(index)
        self._rivals[index] = advice.advise(self._history[index])

    def _next_check(self) -> Callable[[], None] | None:
        """Return the most urgent search that a move needs before it can be shown, if the budget allows."""
        judgements = self._judgements()
        key_move = find_course(self._game, judgements, self._loser).key_move
        points = [key_move] if key_move and self._checks < MOST_CHECKS else []
        if self._checks < MOST_CHECKS - KEY_MOVE_CHECKS:
            points += find_mistakes(self._game, judgements)
        # Hints come first: where two mistakes follow each other, the second one's hint also checks the first.
        points.sort(key=lambda point: point.number - 1 in self._advised)
        return next(filter(None, map(self._check_for, points)), None)

    def _check_for(self, point: TurningPoint) -> Callable[[], None] | None:
        """Return the next search that this move needs, or None if it is fit to show."""
        before, after = point.number - 1, point.number
        if before not in self._advised:
            return partial(self._advise, before)
        reply = self._rivals.get(after)
        if reply and not reply.exact and after not in self._deepened and after not in self._advised:
            return partial(self._deepen, after)
        return None

    def _judgements(self) -> list[Judgement]:
        """Judge every position by all that is known, working back from the end."""
        judgements: list[Judgement] = []
        score, exact = 0, False
        for index, game in reversed(list(enumerate(self._history))):
            if game.outcome:
                best, score, exact = None, scores.of_outcome(game.outcome, game.side), True
            else:
                # The played move comes first, so another is preferred only if it is better.
                played = [step_back(game, move, score, exact) for move in self._game.moves[index : index + 1]]
                best, score, exact = best_of([*played, *filter(None, [self._rivals.get(index)])])
            judgements.append(judgement_of(game.side, best, score, exact))
        return _carry_proofs_forward(self._game, judgements[::-1])

    def _conclude(self) -> Review:
        judgements = self._judgements()
        finding = find_course(self._game, judgements, self._loser)
        if finding.key_move and self._check_for(finding.key_move):
            finding = _without_key_move(finding)
        key_move = finding.key_move
        swings = [point for point in find_swings(self._game, judgements) if point != key_move]
        suspects = {*find_mistakes(self._game, judgements), *filter(None, [key_move])}
        mistakes = {point for point in suspects if not self._check_for(point)}
        costliest = [point for point in (key_move, *swings) if point and point in mistakes]
        return Review(
            judgements,
            sorted(costliest[:MOST_TURNING_POINTS]),
            finding.course,
            self._loser,
            key_move,
            finding.stretch,
            len(swings),
            {},
            sorted(mistakes),
            len(suspects) - len(mistakes),
        )

    def _punish_next(self, draft: Review) -> None:
        """Work out the best play after one more mistake, or finish the review if each has its line."""
        if len(self._punishments) == len(draft.mistakes):
            self.result = replace(draft, punishments=self._punishments)
            return
        point = draft.mistakes[len(self._punishments)]
        game = self._history[point.number]
        self._nodes_in_step += advice.LINE_NODES * (1 if is_solved(game) else advice.LINE_MOVES)
        self._punishments[point.number] = advice.best_line(game, point.after)


def review(game: Game, winner: Side | None = None) -> Review:
    """Review a whole game in one call. Blocks; `winner` is as in `Reviewer`."""
    reviewer = Reviewer(game, winner)
    while reviewer.result is None:
        reviewer.step()
    return reviewer.result


def _without_key_move(finding: Finding) -> Finding:
    """Say only where the game was lost, because the checks ran out before a better move was confirmed."""
    assert finding.key_move
    if finding.course is Course.DECIDED:
        number = finding.key_move.number
        return Finding(Course.SLIPPED, stretch=(number, number))
    return finding._replace(key_move=None)


def _carry_proofs_forward(game: Game, judgements: list[Judgement]) -> list[Judgement]:
    """Extend each proven win over the loser's moves, and over the winner's moves that follow the proof."""
    is_carried = False
    for index, played in enumerate(game.moves):
        before, after = judgements[index], judgements[index + 1]
        # A proof that was carried here doesn't say which move wins.
        follows_proof = before.best == played and not is_carried
        still_holds = follows_proof or before.winner is not game.positions[index].side
        is_carried = False
        if before.moves_to_end and still_holds and not after.exact:
            judgements[index + 1] = before._replace(best=after.best, moves_to_end=before.moves_to_end - 1)
            is_carried = True
    return judgements
