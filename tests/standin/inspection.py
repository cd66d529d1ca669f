"""Holding the database against what players were told, and against itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.people.model import COMPUTER
from bot.rules import new_game
from tests.standin.interactions import AUTOCOMPLETE
from tests.standin.process import PARLOUR, query
from tests.standin.stage import Stage

_RATED_SEATS = """seats JOIN matches m ON m.id = match_id
    WHERE m.ended_at AND NOT void AND rated AND NOT past_pair_limit AND length(seats_moved) > 1"""
# Each pair of statements has to give the same rows.
_AGREEMENTS = {
    "a rating does not count each rated match once": (
        f"SELECT user_id, game, count(*) FROM {_RATED_SEATS} GROUP BY 1, 2",
        "SELECT user_id, game, games FROM ratings",
    ),
    "a rating's history is not its matches' changes": (
        f"""SELECT user_id, game, rating_before, rating_after FROM {_RATED_SEATS}""",
        """SELECT user_id, game, earlier.rating, later.rating
           FROM rating_points earlier JOIN rating_points later USING (user_id, server_id, game, variant)
           WHERE later.games = earlier.games + 1""",
    ),
    "the statistics do not count each result once, apart from forfeits without a move": (
        """SELECT user_id, count(*) FROM seats JOIN matches m ON m.id = match_id
           WHERE m.ended_at AND NOT void AND level IS NULL
           AND (winner IS NULL OR instr(seats_moved, iif(winner = 'white', 1, 0))) GROUP BY 1""",
        "SELECT user_id, sum(wins + draws + losses) FROM tallies WHERE opponent_id = user_id GROUP BY 1",
    ),
}


class Promise(NamedTuple):
    """A player was told that these moves led to `step`. Without a step, that the match ended after them.

    A `private` answer names the member's own move, without the passes that it forced. A typed move names
    no step, so if the board that its player saw was behind, it counts at that step `or_later`.
    """

    match_id: int
    step: int | None
    moves: tuple[str, ...]
    private: bool = False
    or_later: bool = False


def broken_promises(database: Path, promises: Sequence[Promise]) -> list[str]:
    by_match = defaultdict(list)
    for promise in promises:
        by_match[promise.match_id].append(promise)
    broken = []
    for match_id, made in by_match.items():
        rows = query(database, "SELECT game, variant, moves, ended_at FROM matches WHERE id = ?", match_id)
        steps, has_ended = (_steps(*rows[0][:3]), bool(rows[0][3])) if rows else ([], False)
        broken += [
            f"{' '.join(promise.moves) or 'the result'} was acknowledged in match {match_id}, and is lost."
            for promise in made
            if not _is_kept(promise, steps, has_ended)
        ]
    return broken


def work_left(database: Path) -> list[tuple[str, int]]:
    # A challenge's card, and a tournament's first, wait a minute for the request that was to show them.
    return query(
        database,
        """SELECT kind, subject_id FROM jobs
           WHERE kind NOT IN ('clock', 'challenge', 'challenge card', 'tournament channel')
           AND kind NOT IN ('backup', 'sign-ins')
           AND NOT (kind = 'tournament card' AND version = 0)""",
    )


async def other_problems(stage: Stage, live_moves: Iterable[tuple[int, str]] = ()) -> list[str]:
    """Call it when the bot has stopped. `live_moves` were chosen on the live board, each by that member."""
    database = stage.database
    problems = [f"The {kind} job for match {number} was never done." for kind, number in work_left(database)]
    # Integrity, foreign keys, and a replay of every match.
    check = stage.launch([PARLOUR, "check"])
    if await check.exit_code():
        problems.append(check.log)
    for complaint, (expected, stored) in _AGREEMENTS.items():
        if Counter(query(database, expected)) != Counter(query(database, stored)):
            problems.append(f"Somewhere {complaint}.")
    problems += [*_match_problems(stage), *_unasked_moves(stage, live_moves)]
    logs = "".join(process.log for process in stage.processes)
    # A worker that was just starting when the bot was killed ends with a traceback of Python's own.
    return problems + re.findall(r".* ERROR .*|.*\nTraceback.*\n(?!.*\n.*in spawn_main).*", logs)


def counts(stage: Stage, promises: Sequence[Promise]) -> dict[str, int]:
    ((matches, results, rated, moves),) = query(
        stage.database,
        "SELECT count(*), count(ended_at), sum(ended_at IS NOT NULL AND rated), sum(step) FROM matches",
    )
    boards = [board for shown in stage.boards.of_match.values() for board in shown]
    return {
        "matches": matches,
        "results": results,
        "rated results": rated,
        "moves stored": moves,
        "acknowledgements checked": len(promises),
        "boards posted": len(boards),
        "boards posted twice": len(boards) - len({(board.match_id, board.step) for board in boards}),
    }


def _match_problems(stage: Stage) -> Iterator[str]:
    cards = Counter(
        int(re.findall(r"match #(\d+)", message.text)[0])
        for message in stage.discord.messages.values()
        if message.controls("rematch") and not message.attachments
    )
    # A match that is played in a thread tells its channel the result, unless a tournament's standings do.
    statement = """SELECT id, game, variant, moves, step, ended_at, board_id,
                          home_id IS NOT channel_id AND origin IS NOT 'tournament' FROM matches"""
    for number, game, variant, moves, step, ended_at, board_id, has_card in query(stage.database, statement):
        if len(_steps(game, variant, moves)) != step:
            yield f"Match {number} counts {step} moves, and holds another number."
        shown = stage.boards.of_match[number]
        if not shown or shown[-1].step != (None if ended_at else step) or not shown[-1].message.controls():
            yield f"Match {number} has no current board."
        elif shown[-1].message.id != board_id:
            yield f"Match {number} takes an old board for its newest."
        if ended_at and cards[number] != has_card:
            yield f"Match {number} has {cards[number]} result cards."


def _unasked_moves(stage: Stage, live_moves: Iterable[tuple[int, str]]) -> Iterator[str]:
    """Each of a member's moves needs an interaction of its own, however often that was delivered."""

    def squares(move: object) -> str:
        return re.sub("[-x@]", "", str(move))

    asked = Counter(
        (sent.user_id, squares(sent.options.get("move", sent.control.rpartition(":")[2])))
        for sent in stage.discord.interactions.values()
        if sent.kind != AUTOCOMPLETE
    )
    asked.update((member, squares(move)) for member, move in live_moves)
    for number, kind, variant, moves in query(stage.database, "SELECT id, game, variant, moves FROM matches"):
        players = dict(query(stage.database, "SELECT seat, user_id FROM seats WHERE match_id = ?", number))
        game = new_game(kind, variant=variant)
        for move in moves.split():
            if players[game.seat] != COMPUTER and not game.must_pass:
                asked[players[game.seat], squares(move)] -= 1
                if asked[players[game.seat], squares(move)] < 0:
                    yield f"Match {number} holds {move} more often than it was asked for."
            game = game.play(move)


def _steps(kind: str, variant: str, moves: str) -> list[list[str]]:
    """The moves, each with the passes that it forced."""
    game = new_game(kind, variant=variant)
    steps: list[list[str]] = []
    for move in moves.split():
        if not game.must_pass:
            steps.append([])
        steps[-1].append(move)
        game = game.play(move)
    return steps


def _is_kept(promise: Promise, steps: list[list[str]], has_ended: bool) -> bool:
    step = len(steps) if promise.step is None else promise.step
    if step > len(steps) or (promise.step is None and not has_ended):
        return False
    if promise.private:
        return promise.moves[0] in [
            moves[0] for moves in steps[step - 1 : None if promise.or_later else step]
        ]
    played = [move for moves in steps[:step] for move in moves]
    return tuple(played[len(played) - len(promise.moves) :]) == promise.moves
