"""What a player may do from the bot's DM, whose answers the other players of a server's match don't see."""

from bot.matches.clocks.outages import Outages
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.servers.presence import Presence
from bot.servers.sight import Sight
from bot.text import msg


class RemotePlay:
    """Each check raises RefusedError, and passes anyone who is where the match is played."""

    def __init__(self, outages: Outages, presence: Presence, sight: Sight) -> None:
        self._outages = outages
        self._presence = presence
        self._sight = sight

    async def check_change(self, match: Match, actor: Actor) -> None:
        """Refuse any change while the match's server is out of reach, or the player is no longer in it."""
        if not match.is_remote_for(actor) or match.result:
            return
        if await self._outages.stops_clock_of(match):
            raise RefusedError(
                msg(
                    "I can't reach the server of match #{number}, so nothing changed. "
                    "Its clock is stopped until I can.",
                    number=match.id,
                )
            )
        if not await self._sight.is_member(match.server_id, actor.id):
            raise RefusedError(
                msg(
                    "You are no longer in the server of match #{number}, so you can't play it.",
                    number=match.id,
                )
            )

    async def check_new_turn(self, match: Match, actor: Actor) -> None:
        """Refuse as `check_change` does, and also if a clock would start that its player can't be told of."""
        if not match.is_remote_for(actor):
            return
        await self.check_change(match, actor)
        if match.clock and not match.result and not await self._has_open_channel(match):
            raise RefusedError(
                msg(
                    "I can't post in the channel of match #{number}, so your opponent would not see this, "
                    "and nothing changed. Use `/match board` in its server.",
                    number=match.id,
                )
            )

    async def _has_open_channel(self, match: Match) -> bool:
        """Say whether the bot can post where the match started, or else in its home."""
        place = match.place
        for channel_id in (place.channel_id, place.home_id):
            if channel_id and await self._presence.is_open(match.server_id, channel_id):
                return True
        return False
