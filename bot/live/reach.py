"""What a sign-in reaches: the member's own matches, and those that they have opened from Discord."""

import logging

from bot.limits import MemberLimits
from bot.live.sign_ins import SignIn, SignIns
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.refusals import NotFoundError, RefusedError
from bot.servers.directory import Directory
from bot.servers.model import Channel
from bot.servers.sight import Sight
from bot.text import msg

log = logging.getLogger(__name__)


class Reach:
    def __init__(
        self, store: MatchStore, sign_ins: SignIns, directory: Directory, sight: Sight, limits: MemberLimits
    ) -> None:
        self._store = store
        self._sign_ins = sign_ins
        self._directory = directory
        self._sight = sight
        self._limits = limits

    async def match(self, sign_in: SignIn, match_id: int) -> tuple[Actor, Match]:
        """Return a match, and the member as if they were asking where it is played. Raises RefusedError."""
        member = sign_in.actor
        match = await self._store.get(match_id)
        if match is None or not (
            match.has_player(member.id) or await self._sign_ins.has_opened(member.id, match_id)
        ):
            raise NotFoundError(
                msg(
                    "To see match #{number} here, open it in Discord and tap **Live board**.", number=match_id
                )
            )
        await self.check_still_member(member.id, match)
        # Their name in another server, or on an old link, must not replace the one that they have here.
        if match.has_player(member.id) and not (sign_in.is_recent and member.server_id == match.server_id):
            member = member._replace(name=match.players[match.seat_of(member.id)].name)
        return member._replace(server_id=match.server_id, channel_id=match.place.channel_id), match

    async def check_still_member(self, user_id: int, match: Match) -> None:
        """Refuse a player of a running match who has left its server, or been banned from it.

        If Discord gives no answer they may play on, since its outage must not stop a live match.
        """
        if match.result or match.server_id <= 0 or not match.has_player(user_id):
            return
        if await self._sight.has_left(match.server_id, user_id):
            raise NotFoundError(
                msg(
                    "You are no longer in the server of match #{number}, so you can't play it.",
                    number=match.id,
                )
            )

    async def starter(self, sign_in: SignIn, inside: Actor) -> Actor:
        """Return the member with their present rights, for starting a match in the server of `inside`."""
        member, server_id = sign_in.actor, inside.server_id
        is_there = member.server_id == server_id and (sign_in.is_recent or not member.is_in_server)
        actor = inside._replace(channel_id=member.channel_id if is_there else 0)
        if not actor.is_in_server:
            return actor
        self._limits.admit(member)
        try:
            rights = await self._directory.rights_of(server_id, member.id)
        except RefusedError:
            raise
        except Exception as error:
            log.info("A member's rights could not be looked up: %r", error)
            raise RefusedError(msg("Discord would not let me do that just now. Please try again.")) from None
        if rights is None:
            raise RefusedError(msg("You are no longer in that server, so you can't start a match in it."))
        return actor._replace(rights=rights)

    def channel(self, sign_in: SignIn, server_id: int, channel_id: int) -> Channel:
        """Describe a channel for a new match. Without one, it is where the member last asked for a link."""
        if not channel_id and sign_in.actor.server_id != server_id:
            raise RefusedError(msg("Open this again from Discord, so that I know where the match belongs."))
        channel_id = channel_id or sign_in.actor.channel_id
        facts = self._directory.cached(server_id, channel_id)
        return Channel(channel_id, facts.parent_id if facts else None)
