"""Playing a puzzle as a member does, by its buttons."""

from bot.puzzles.judging import solution
from cogs.shared.move_controls import encode_move
from tests.support.club import controls, labels


def latest_attempt(club):
    return club.stored.attempts()[-1]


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
