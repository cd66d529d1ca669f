"""`/privacy`: what is stored about a member, a copy of it, and its deletion."""

from discord import app_commands
from discord.ext import commands

from bot.analysis.lines import KEPT_FOR as LINES_KEPT_FOR
from bot.jobs.backups import KEPT_FOR as BACKUPS_KEPT_FOR
from bot.records import imports
from bot.refusals import NotYoursError
from bot.servers.removal import GRACE
from bot.servers.removal import KEPT_FOR as CONVERSATIONS_KEPT_FOR
from bot.text import bold, bullet, lines, msg, small
from cogs.account.erased_players import ErasureJobs
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.framework.components import confirmation
from cogs.framework.control_ids import Control
from cogs.framework.post import Post, Upload
from cogs.framework.request import Request

ERASE = Control("erase")  # member

_STATEMENT = lines(
    bold(msg("What Parlour stores, and why")),
    bullet(msg("Your Discord id and last-seen display name, to seat you and to name you in lists")),
    bullet(msg("Your challenges and matches, with moves, times and channels, to play them")),
    bullet(msg("Your ratings, totals and levels beaten, for `/stats` and `/leaderboard`")),
    bullet(msg("The tournaments that you join, and your titles")),
    bullet(msg("Your `/preferences` and language, and whose challenges you refuse")),
    bullet(msg("Your solved exercises, so that `learn` can go on")),
    bullet(msg("Your puzzles and their results, to set you new ones and for `/stats` in any server")),
    bullet(msg("Any suspension, and for a year the referees' acts that involve you, with their reasons")),
    bullet(msg("Games and files that you `/import`, for up to {days} days", days=imports.KEPT_FOR.days)),
    bullet(msg("Lines that you `explore`, for {days} days after their last move", days=LINES_KEPT_FOR.days)),
    msg(
        "I can't read your messages. Others see a match only where it is played. "
        "It is deleted {days} days after I am removed from its server, or in a chat without me after "
        "{idle} idle days.",
        days=GRACE.days,
        idle=CONVERSATIONS_KEPT_FOR.days,
    ),
    msg("`/privacy export` sends you a copy, and `/privacy delete` erases it."),
    bold(msg("What can remain after you delete it")),
    bullet(msg("Your opponents' matches and tournaments, with you as a deleted player")),
    bullet(msg("A keyed hash of your id, for as long as someone refuses your challenges")),
    bullet(msg("The same hash while you are suspended, and referees' acts without your id or their reasons")),
    bullet(msg("Messages in Discord, and the title of any thread that I can't rename")),
    bullet(
        msg(
            "Fragments in unused parts of my database file, which only the host can read: "
            "for about an hour, or in a large file until my next start compacts it"
        )
    ),
    bullet(
        msg(
            "My backups, and copies from before an upgrade, for up to {days} days", days=BACKUPS_KEPT_FOR.days
        )
    ),
    bullet(msg("A keyed hash of your id, so that restoring a backup never brings your data back")),
    msg("To report a problem, write to whoever hosts this bot: see its profile."),
)
_WARNING = lines(
    msg("**Delete all your data, in every server?** This can't be undone."),
    bullet(msg("Your open matches are resigned, or aborted if not everyone has moved")),
    bullet(msg("You are withdrawn from tournaments, and lose any tournament match that is running")),
    bullet(msg("Your id, name, ratings, statistics and preferences are erased")),
    bullet(msg("Opponents keep their matches and ratings, against a deleted player")),
    bullet(msg("Your open challenges are closed, and whoever refuses your challenges still does")),
    bullet(msg("A referee's suspension is not lifted")),
    small(msg("Messages already posted in Discord stay there. `/privacy info` says what else can remain.")),
)


class PrivacyCog(
    ParlourCog,
    commands.GroupCog,
    group_name="privacy",
    group_description=msg("See, download or delete what is stored about you"),
):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        services = parts.services
        self.jobs = ErasureJobs(
            services.erased_players,
            services.matches,
            parts.channels,
            services.scheduler,
            services.transactions.now,
        )

    @app_commands.command(description=msg("What is stored about you, and why"))
    @takes_request
    async def info(self, request: Request) -> None:
        for part in Post(_STATEMENT).in_parts(request.language):
            await request.send_private(part)

    @app_commands.command(description=msg("Get a copy of all that is stored about you"))
    @takes_request
    async def export(self, request: Request) -> None:
        file = await self.services.member_exports.file(request.actor)
        text = msg("This is all that I store about you. Times are in UTC.")
        await request.send_private(Post(text, uploads=[Upload(*file)]))

    @app_commands.command(description=msg("Erase all that is stored about you"))
    @takes_request
    async def delete(self, request: Request) -> None:
        await request.send_private(Post(_WARNING, [confirmation(ERASE.id(request.actor.id))]))

    @handles(ERASE)
    async def erase(self, request: Request, user_id: int) -> None:
        if user_id != request.actor.id:
            raise NotYoursError(msg("Only its owner can delete a member's data."))
        # Erasing wakes the scheduler, which tells the opponents.
        await self.services.privacy.erase(request.actor)
        await request.show_private(msg("Your data is deleted. If you play again, you start afresh."))
