"""What is said to a learner, in any front end."""

from bot.learning.attempt import Attempt
from bot.learning.exercise import Course, Exercise, Forbidden
from bot.learning.goals import Miss
from bot.rules.move import Move, plain_name
from bot.text import Message, lines, msg, plural, sentences, verbatim


def heading(course: Course, exercise: Exercise) -> Message:
    return msg(
        "**{game}: {title}** ({number}/{total})",
        game=course.kind.title,
        title=exercise.title,
        number=course.exercises.index(exercise) + 1,
        total=len(course.exercises),
    )


def note(attempt: Attempt) -> Message:
    """Say the rule that is taught or, once the learner has moved, that their move was right."""
    if not attempt.own_moves:
        return verbatim(attempt.exercise.rule)
    move, last = attempt.own_moves[-1], attempt.game.moves[-1]
    if attempt.game.is_mid_turn:
        return msg("Good. It is still your turn.")
    if last.is_pass:
        return msg("**{move}** is right. Your opponent has no move, and passes.", move=move)
    return msg("**{move}** is right. The reply is **{reply}**.", move=move, reply=last)


def task(attempt: Attempt) -> Message:
    """Ask for the goal, and say how far a task of several moves has come."""
    game, made = attempt.game, len(attempt.own_moves)
    side = game.form.seat_name(game.seat)
    asked = msg("Your turn as {side}: **{task}**", side=side, task=attempt.exercise.task)
    if not made or game.is_mid_turn:
        return asked
    return sentences(
        asked, msg("This is move {number} of {total}.", number=made + 1, total=made + attempt.turns_left)
    )


def hint(move: Move) -> Message:
    return msg("💡 Try **{move}**.", move=plain_name(move))


def why_not(forbidden: Forbidden) -> Message:
    return msg("🚫 **{move}** is not allowed. {reason}", move=forbidden.move, reason=forbidden.reason)


def verdict(move: Move, miss: Miss) -> Message:
    no = (
        msg("❌ Passing is not enough.") if move.is_pass else msg("❌ Not **{move}**.", move=plain_name(move))
    )
    return sentences(no, miss.reason)


def wrong_try(exercise: Exercise, move: Move, miss: Miss) -> Message:
    return lines(verdict(move, miss), msg("💡 {tip}", tip=exercise.tip))


def success(attempt: Attempt) -> Message:
    move = plain_name(attempt.own_moves[-1])
    return msg("✅ **{move}** does it. {lesson}", move=move, lesson=attempt.exercise.lesson)


def finished(course: Course) -> Message:
    return plural(
        "You have solved **{solved} of {count}** exercise in {game}. Now try a whole game!",
        "You have solved **{solved} of {count}** exercises in {game}. Now try a whole game!",
        len(course.exercises),
        solved=sum(exercise.key in course.solved for exercise in course.exercises),
        game=course.kind.title,
    )
