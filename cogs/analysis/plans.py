"""What the analysis board shows of planned replies, and the list of them."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.analysis.model import Board
from bot.matches.plans import wording
from bot.matches.plans.model import can_plan
from bot.matches.plans.service import Listed
from bot.text import Message, bold, facts, lines, msg, small
from cogs.analysis.controls import DROP_PLAN, PLAN, PLANS, PRESENT, STEP
from cogs.framework.components import ROW_WIDTH, Button
from cogs.framework.post import Post

_MY_PLANS = msg("My plans")
# More of the longest plans would not fit in a message.
_ON_A_PAGE = ROW_WIDTH


class PlanPart(NamedTuple):
    """What a board says about plans, which is also drawn under its picture, and its buttons for them."""

    text: Message | None = None
    buttons: Sequence[Button] = ()


def plan_part(board: Board, user_id: int, plans: Sequence[Listed], news: Message | None) -> PlanPart:
    line, shown, buttons, advice = board.line, len(board.game.moves), [], None
    if board.is_left_behind:
        advice = wording.LEFT_BEHIND
        buttons.append(Button(wording.TO_PRESENT, PRESENT.id(line.id)))
    elif can_plan(board.match, user_id):
        advice = None if plans else wording.HOW_TO_PLAN
        buttons.append(Button(wording.PLAN_THIS, PLAN.id(line.id, line.checksum, shown), ButtonStyle.success))
    if plans:
        buttons.append(Button(_MY_PLANS, PLANS.id(line.id, shown, 0)))
    return PlanPart(news or advice, buttons)


def plan_list(board: Board, plans: Sequence[Listed], first: int = 0, news: Message | None = None) -> Post:
    """List a page of plans from the one at index `first`, in the place of a board."""
    line, shown = board.line, len(board.game.moves)
    page = list(enumerate(plans, 1))[first if first < len(plans) else 0 :][:_ON_A_PAGE]
    text = lines(
        facts(bold(_MY_PLANS), msg("match #{number}", number=line.match_id)),
        *(wording.numbered(number, plan.replies) for number, plan in page),
        small(wording.WHAT_PLANS_DO) if plans else msg("You have no plans in this match."),
        news,
    )
    drops = [
        Button(wording.drop_label(number), DROP_PLAN.id(line.id, shown, plan.id)) for number, plan in page
    ]
    ways = [Button(msg("Back to the board"), STEP.id(line.id, shown, "plans"), ButtonStyle.primary)]
    if len(plans) > _ON_A_PAGE:
        ways.append(Button(msg("More plans"), PLANS.id(line.id, shown, page[-1][0])))
    return Post(text, [drops, ways])
