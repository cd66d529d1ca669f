"""`/vacation`, which stops a member's slow clocks in every server."""

from discord import app_commands

from bot.matches.model.match import Match
from bot.people.vacations.model import DAYS_A_YEAR, Allowance
from bot.text import Message, bullet, facts, join, lines, msg, plural, sentences, small
from bot.text.markup import date_and_time, relative_time
from cogs.base import ParlourCog, takes_request
from cogs.framework.post import link
from cogs.framework.request import Request
from cogs.shared import phrases

# This many warnings fit in a message with their links and reasons, and this many more by their numbers.
_MOST_EXPLAINED = 5
_MOST_NUMBERED = 20
# What does not fit goes in further messages, of which Discord allows few.
_NUMBERS_A_MESSAGE = 150
_MOST_MESSAGES = 4


class VacationCog(ParlourCog):
    @app_commands.command(description=msg("Stop your clocks of a day or more while you are away"))
    @app_commands.describe(days=msg("For how many days from now. 0 ends a vacation"))
    @takes_request
    async def vacation(self, request: Request, days: app_commands.Range[int, 0, DAYS_A_YEAR]) -> None:
        if days:
            await self._take(request, days)
        else:
            await self._end(request)

    async def _take(self, request: Request, days: int) -> None:
        allowance = await self.services.vacations.take(request.actor, days)
        waiting, running = await self.services.absences.of(request.actor.id)
        first = _MOST_EXPLAINED + _MOST_NUMBERED
        board_ids = await self.services.announcements.board_ids(running[:_MOST_EXPLAINED])
        await request.send_private(
            lines(
                _away(allowance, len(waiting)),
                _warnings(running[:first], len(running), request.actor.id, board_ids),
                small(msg("To end your vacation early, move against a person or type `/vacation days:0`.")),
                small(sentences(msg("Unused whole days come back."), _days_left(allowance))),
                small(msg("Clocks shorter than a day keep running, and a tournament's may too.")),
            )
        )
        for start in range(first, len(running), _NUMBERS_A_MESSAGE)[:_MOST_MESSAGES]:
            await request.send_private(_also_running(running[start : start + _NUMBERS_A_MESSAGE]))

    async def _end(self, request: Request) -> None:
        was_away = await self.services.vacations.end(request.actor)
        allowance = await self.services.vacations.allowance_of(request.actor.id)
        state = phrases.WELCOME_BACK if was_away else msg("You are not on vacation.")
        await request.send_private(sentences(state, _days_left(allowance)))


def _away(allowance: Allowance, waiting: int) -> Message:
    assert allowance.current, "the vacation has just been taken"
    until = msg("🏖️ **You are on vacation until {date}.**", date=date_and_time(allowance.current.ends_at))
    waits = plural(
        "Your clock is paused in {count} match.", "Your clock is paused in {count} matches.", waiting
    )
    return sentences(until, waits if waiting else None)


def _days_left(allowance: Allowance) -> Message:
    return plural(
        "You have {count} day left of your {total} a year.",
        "You have {count} days left of your {total} a year.",
        allowance.days_left,
        total=DAYS_A_YEAR,
    )


def _warnings(matches: list[Match], total: int, user_id: int, board_ids: dict[int, int]) -> Message | None:
    if not matches:
        return None
    return lines(
        plural(
            "⚠️ **Your clock keeps running in {count} match:**",
            "⚠️ **Your clock keeps running in {count} matches:**",
            total,
        ),
        *(bullet(_warning(match, user_id, board_ids.get(match.id))) for match in matches[:_MOST_EXPLAINED]),
        _also_running(matches[_MOST_EXPLAINED:]) if matches[_MOST_EXPLAINED:] else None,
    )


def _warning(match: Match, user_id: int, board_id: int | None) -> Message:
    title = link(join(" ", [f"#{match.id}", match.form.title]), phrases.link_to(match, board_id))
    if match.turn.waits_for_vacations:
        return facts(title, msg("your deadline has passed already"))
    is_short = match.clock is not None and not match.clock.is_slow
    reason = (
        msg("its clock is under a day") if is_short else msg("its tournament doesn't pause for vacations")
    )
    if match.deadline and match.waits_on(user_id):
        return facts(title, reason, msg("your move is due {when}", when=relative_time(match.deadline)))
    return facts(title, reason)


def _also_running(matches: list[Match]) -> Message:
    numbers = ", ".join(f"#{match.id}" for match in matches)
    return msg("It also keeps running in {numbers}.", numbers=numbers)
