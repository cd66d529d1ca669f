"""`/referee`, and posting the notice of each act."""

from datetime import timedelta

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.jobs import MOST_ATTEMPTS, Job
from bot.records.model import HistoryFilter
from bot.referee.log import KEPT_EACH, NOTICE_JOB
from bot.referee.model import LONGEST_REASON, Verdict
from bot.referee.service import Call
from bot.refusals import RefusedError
from bot.text import msg
from bot.text.escaping import for_label
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.framework.options import only_in_servers
from cogs.framework.request import Request
from cogs.referee import messages
from cogs.referee.messages import CONFIRM_ACT, EXPORT_OLDER, LOG_PAGE
from cogs.shared.finder import match_choices, match_number

Reason = app_commands.Range[str, 1, LONGEST_REASON]

_AMOUNTS = {
    "2m": timedelta(minutes=2),
    "10m": timedelta(minutes=10),
    "1h": timedelta(hours=1),
    "1d": timedelta(days=1),
    "3d": timedelta(days=3),
    "7d": timedelta(days=7),
}
_AMOUNT_CHOICES = [Choice(name=messages.duration(amount), value=key) for key, amount in _AMOUNTS.items()]
_RESULT_CHOICES = [
    Choice(name=msg("White wins (or the Fox)"), value=Verdict.WHITE.value),
    Choice(name=msg("Black wins (or the Hounds)"), value=Verdict.BLACK.value),
    Choice(name=msg("Draw"), value=Verdict.DRAW.value),
    Choice(name=msg("Void: no result"), value=Verdict.VOID.value),
]
_WHICH_MATCH = msg("Which match: choose one, or give its number")
_WHY = msg("Why. It is posted for the players, and logged")
# Autocomplete searches this many finished matches.
_MOST_SEARCHED = 100


@only_in_servers
class RefereeCog(
    ParlourCog,
    commands.GroupCog,
    group_name="referee",
    group_description=msg("For referees: results, time, suspensions and records"),
):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        services = parts.services
        self.refereeing = services.refereeing
        services.scheduler.register(NOTICE_JOB, self._tell_players, most_attempts=MOST_ATTEMPTS)

    @app_commands.command(description=msg("End a running match, or correct or void a finished one"))
    @app_commands.describe(match=_WHICH_MATCH, result=msg("The result that it shall have"), reason=_WHY)
    @app_commands.choices(result=_RESULT_CHOICES)
    @takes_request
    async def result(self, request: Request, match: str, result: str, reason: Reason) -> None:
        act = await self.refereeing.propose_result(
            _call(request, reason), match_number(match), Verdict(result)
        )
        await request.send_private(messages.result_question(act, await self.finder.named(request, match)))

    @app_commands.command(description=msg("Give the player to move more time"))
    @app_commands.describe(
        match=_WHICH_MATCH, reason=_WHY, amount=msg("How much. It suits the clock unless you choose")
    )
    @app_commands.choices(amount=_AMOUNT_CHOICES)
    @takes_request
    async def time(self, request: Request, match: str, reason: Reason, amount: str | None = None) -> None:
        extended = await self.refereeing.give_time(
            _call(request, reason), match_number(match), _AMOUNTS[amount] if amount else None
        )
        await request.send_private(messages.time_receipt(extended))

    @app_commands.command(description=msg("Bar a member from new matches and the leaderboard"))
    @app_commands.describe(
        member=msg("Who. For someone who has left, paste their user id"),
        reason=_WHY,
        void=msg("Also void their rated and tournament matches, and their titles"),
    )
    @takes_request
    async def suspend(
        self, request: Request, member: discord.User, reason: Reason, void: bool = False
    ) -> None:
        call = _call(request, reason)
        if member.bot:
            raise RefusedError(msg("A bot can't be suspended."))
        if void:
            await request.send_private(
                messages.voiding_question(await self.refereeing.propose_voiding(call, member.id))
            )
        else:
            await request.send_private(messages.receipt(await self.refereeing.suspend(call, member.id)))

    @app_commands.command(description=msg("Lift a member's suspension"))
    @app_commands.describe(member=msg("Who. For someone who has left, paste their user id"), reason=_WHY)
    @takes_request
    async def reinstate(self, request: Request, member: discord.User, reason: Reason) -> None:
        call = _call(request, reason)
        await request.send_private(messages.receipt(await self.refereeing.reinstate(call, member.id)))

    @app_commands.command(description=msg("See what this server's referees have done, and why"))
    @takes_request
    async def log(self, request: Request) -> None:
        await self.show_log(request, 0)

    @app_commands.command(description=msg("Get this server's results as CSV, and its games as files"))
    @takes_request
    async def export(self, request: Request) -> None:
        await self.export_older(request, 0)

    @handles(CONFIRM_ACT)
    async def confirm(self, request: Request, act_id: int) -> None:
        act = await self.refereeing.confirm(request.actor, act_id)
        matches = await self.refereeing.log.matches_of([act])
        await request.show_private(messages.receipt(act, *matches.values()))

    @handles(LOG_PAGE)
    async def show_log(self, request: Request, page: int) -> None:
        page = min(page, KEPT_EACH // messages.ACTS_ON_A_PAGE)
        found = await self.refereeing.page_of_log(request.actor, page, messages.ACTS_ON_A_PAGE)
        await request.show_private(messages.log_post(found, page))

    @handles(EXPORT_OLDER)
    async def export_older(self, request: Request, edge: int) -> None:
        part = await self.services.referee_exports.part(request.actor, edge or None)
        await request.send_private(messages.export_post(part))

    @result.autocomplete("match")
    async def suggest_any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, finished=True)

    @time.autocomplete("match")
    async def suggest_running(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, finished=False)

    async def _suggest(
        self, interaction: discord.Interaction, typed: str, *, finished: bool
    ) -> list[Choice[str]]:
        """Suggest the server's latest matches, beginning with those that are played in this channel."""
        request = Request(interaction)
        actor = request.actor
        if not await self.services.referees.is_referee(actor):
            return []
        found = await self.services.lobby.live_matches(actor, None)
        if finished:
            found += (await self.services.history.page(actor, HistoryFilter(), _MOST_SEARCHED)).matches
        found.sort(key=lambda match: match.place.home_id != request.channel_id)
        return match_choices(request, found, typed)

    async def _tell_players(self, job: Job) -> None:
        notice = await self.refereeing.log.notice_of(job.subject_id)
        if notice is None:
            return
        post, nonce = messages.notice_post(notice), f"r{notice.act.interaction_id or notice.act.id}"
        for channel_id in notice.channel_ids:
            if await self.parts.channels.send(channel_id, post, nonce, server_id=job.server_id):
                return


def _call(request: Request, reason: str) -> Call:
    # A reason made only of invisible characters is none.
    return Call(request.actor, request.channel_id, reason if for_label(reason) else "")
