"""The words for each way in which a game can be lost."""

import pytest

from bot.analysis.review_wording import verdict
from bot.engine import Course, Judgement, Review, TurningPoint
from bot.rules import PASS, Side, new_game

ESTIMATE = Judgement(PASS, 0.9, exact=False)
POINT = TurningPoint(12, PASS, PASS, ESTIMATE, ESTIMATE)


@pytest.mark.parametrize(
    ("course", "key_move", "stretch", "ending", "words"),
    [
        (Course.SLIPPED, POINT, (8, 14), None, "**moves 8 to 14**. Move 12 cost the most. There was 1 other"),
        (Course.SLIPPED, None, (8, 8), None, "from Black at **move 8**. The game had 1 big mistake."),
        (Course.LOST_FROM_START, None, None, None, "By my estimate this was a win for White from the start."),
        (Course.GAVE_UP_WIN, None, None, "out-of-time", "Black ran out of time in a won game."),
        (Course.GAVE_UP_WIN, None, None, None, "resigned a won game**, or lost it away from the board."),
        (Course.GAVE_UP_EARLY, None, None, "resigned", "Black resigned in a position that was not lost."),
        (Course.GAVE_UP_EARLY, None, None, "out-of-time", "The last position was not lost for Black."),
    ],
)
def test_the_verdict_fits_the_course_of_the_game(course, key_move, stretch, ending, words):
    review = Review([ESTIMATE], [], course, Side.BLACK, key_move, stretch, 1, {})
    assert words in verdict(new_game("loa").form.kind, review, ending)
