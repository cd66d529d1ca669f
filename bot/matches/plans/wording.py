"""Plans, in words that any front end can show."""

from collections.abc import Sequence

from bot.matches.model.match import Match
from bot.matches.plans.model import Reply
from bot.matches.plans.service import Planned
from bot.text import Message, bold, join, msg, plural, sentences, verbatim

PLAN_THIS = msg("Plan this")
HOW_TO_PLAN = msg(
    "To answer ahead of time, play your opponent's move and your reply here, and tap **Plan this**."
)
WHAT_PLANS_DO = msg("If a line is followed, I play your reply at once. Only you can see your plans.")
LEFT_BEHIND = msg("This line is not where the match stands now.")
TO_PRESENT = msg("Explore the latest position")


def describe(replies: Sequence[Reply]) -> Message:
    first, *rest = replies
    later = [join(" → ", [_moves(reply.after), bold(_moves(reply.moves))]) for reply in rest]
    return sentences(
        msg("After {moves}, you reply **{reply}**.", moves=_moves(first.after), reply=_moves(first.moves)),
        msg("Then: {replies}.", replies=join("; ", later)) if later else None,
    )


def describe_run(match: Match) -> Message:
    """List the moves that a match's latest change made at once."""
    first = len(match.moves) - match.last_step.played
    return msg(
        "Moves {first} to {last} were played: **{moves}**.",
        first=first + 1,
        last=len(match.moves),
        moves=", ".join(match.moves[first:]),
    )


def numbered(number: int, replies: Sequence[Reply]) -> Message:
    return msg("Plan {number}: {plan}", number=number, plan=describe(replies))


def drop_label(number: int) -> Message:
    return msg("Drop plan {number}", number=number)


def after_drop(was_there: bool) -> Message:
    return msg("The plan is dropped.") if was_there else msg("That plan was played or cleared already.")


def after_planning(planned: Planned) -> Message:
    """Say that a plan is kept, what it has replaced, and what the member has to do for it to begin."""
    replaced = plural(
        "It replaces {count} plan with another reply to the same moves.",
        "It replaces {count} plans with other replies to the same moves.",
        planned.replaced,
    )
    return sentences(
        msg("Your plan is saved."),
        replaced if planned.replaced else None,
        msg("It is your turn, so first play **{move}** in the match yourself.", move=planned.by_hand)
        if planned.by_hand
        else None,
    )


def _moves(moves: Sequence[str]) -> Message:
    return verbatim(", ".join(moves))
