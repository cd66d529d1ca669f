"""The buttons that choose a level of the computer, and the levels beaten in `/stats`."""

from bot.matches.computer.levels import again_at_level
from bot.people.model import Actor
from bot.rules import find_form
from bot.text import Message, bullet, msg, plural
from cogs.base import ParlourCog, handles
from cogs.challenges.starting import play_computer, play_computer_aside
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.request import Request
from cogs.shared.controls import OTHER_LEVEL, SUITED_LEVEL


class LevelsCog(ParlourCog):
    @handles(OTHER_LEVEL)
    async def play_other_level(self, request: Request, match_id: int, level: int) -> None:
        match = await self.services.play.find(request.actor, match_id)
        again = again_at_level(match, request.actor.id, level)
        if again is None:
            raise UnknownControlError
        await play_computer(self.parts, request, *again, match.place.channel_id)

    @handles(SUITED_LEVEL)
    async def play_suited_level(self, request: Request, game: str, variant: str, rules: str) -> None:
        form = find_form(game, variant, rules)
        terms, side = await self.services.levels.suited_match(request.actor.id, form)
        await play_computer_aside(self.parts, request, terms, side)

    async def stats_lines(self, actor: Actor, user_id: int, game: str | None) -> list[Message]:
        """List the levels that a member has beaten, for `/stats`."""
        beaten = await self.services.levels.beaten_by(user_id, actor.server_id)
        items = [
            plural(
                "{game}: level {levels}",
                "{game}: levels {levels}",
                len(levels),
                game=form.title,
                levels=", ".join(map(str, levels)),
            )
            for form, levels in beaten.items()
            if game in (None, form.kind.key)
        ]
        return (
            [msg("**Beat the computer**, with no hints or takebacks"), *map(bullet, items)] if items else []
        )
