"""The questions that are asked when it is not certain which match a command means."""

from collections.abc import Callable, Sequence

from bot.matches.model.match import Match
from bot.text import Message, msg
from cogs.framework.components import MOST_OPTIONS, Menu, Option, confirmation
from cogs.framework.post import Post, lines
from cogs.shared.phrases import match_label, own_match

# Returns the id of the control that would do to one match what the command asked for.
ControlFor = Callable[[Match], str]


def which_match(found: Sequence[Match], user_id: int, control_for: ControlFor) -> Post:
    options = [Option(match_label(match, user_id), control_for(match)) for match in found[:MOST_OPTIONS]]
    text = lines(
        msg("Which match do you mean: {numbers}?", numbers=", ".join(f"#{match.id}" for match in found)),
        msg("Choose below, or use the `match` option."),
    )
    return Post(text, [[Menu(msg("Choose the match"), options)]])


def this_match(match: Match, doubt: Message, user_id: int, control_for: ControlFor) -> Post:
    question = msg("Do you mean {match}?", match=own_match(match, user_id))
    return Post(lines(doubt, question), [confirmation(control_for(match))])


def passed_over(match: Match, user_id: int) -> Message:
    """Name the match that the member has just been busy with, as the reason for a question."""
    name = own_match(match, user_id)
    if match.result:
        return msg("Your {match}, has just ended: {reason}.", match=name, reason=match.result.reason)
    return msg("You have just played in {match}.", match=name)
