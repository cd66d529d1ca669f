"""Playing a puzzle as a member does, by its buttons."""

from bot.puzzles.judging import solution
from bot.puzzles.model import Attempt, Difficulty, Goal, Idea, Puzzle
from cogs.shared.move_controls import encode_move
from tests.support.club import controls, labels


def latest_attempt(club):
    ((number, user_id, game, position, turns, difficulty, goal, idea, pieces, moves),) = club.sql(
        "SELECT id, user_id, game, position, turns, difficulty, goal, idea, pieces, moves"
        " FROM puzzle_attempts ORDER BY id DESC LIMIT 1"
    )
    puzzle = Puzzle(game, position, turns, Difficulty(difficulty), Goal(goal), Idea(idea), pieces)
    return Attempt(number, user_id, puzzle, moves=tuple(moves.split()))


async def tap(member, board, label):
    return (await member.click(board, label=label)).response


async def solve(club, member, board):
    """Finish the latest attempt, and return its message."""
    while "Next puzzle" not in labels(board):
        attempt = latest_attempt(club)
        squares = encode_move(solution(attempt.puzzle, attempt.game)[0])
        ids = [
            control["custom_id"]
            for control in controls(board)
            if control["custom_id"].startswith("puzzlepick")
        ]
        furthest = max((each for each in ids if squares.startswith(each.rpartition(":")[2])), key=len)
        board = (await member.click(board, custom_id=furthest)).response
    return board
