"""What follows a match while a page studies it: its result, any correction, and a rematch."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from bot.live import addresses
from bot.matches.challenges.model import Challenge
from bot.matches.model.match import Match
from bot.matches.names import name_of, team_name
from bot.people.model import DELETED
from bot.services import Services
from bot.text import Message, facts, msg
from bot.text.escaping import visible
from web.requests import Open, Tap
from web.views import Button

if TYPE_CHECKING:
    from web.visitor import Visitor


class Aftermath:
    _stop_watching: Callable[[], None]

    def __init__(
        self, services: Services, visitor: "Visitor", match: Match, show: Callable[[], None]
    ) -> None:
        self.match = match
        self._services = services
        self._visitor = visitor
        self._show = show
        self._user_id = visitor.sign_in.actor.id
        self._rematch: Challenge | None = None
        self._next_match: Match | None = None
        self._is_over = False

    def begin(self) -> None:
        self._stop_watching = self._services.watchers.watch(
            lambda event: self._visitor.start(self._catch_up()), self.match.id
        )
        if self.match.has_player(self._user_id):
            self._visitor.start(self._catch_up())

    def end(self) -> None:
        self._is_over = True
        self._stop_watching()

    def result(self) -> Message:
        match, result = self.match, self.match.result
        assert result
        if result.winner is None:
            verdict = msg("No result") if result.void else msg("Draw")
        else:
            verdict = msg("{winner} won", winner=team_name(match, result.winner, visible))
        return msg("{result}: {reason}.", result=verdict, reason=result.reason)

    def notes(self, *, is_at_result: bool) -> Iterator[Message]:
        match = self.match
        if match.waits_on(self._user_id):
            yield msg("It is your turn in the match.")
        changes = [
            facts(name_of(player, visible), f"{player.rating.before} → {player.rating.after}")
            for player in match.players
            if player.rating
        ]
        if changes and is_at_result:
            yield msg("Ratings: {changes}", changes=facts(*changes))
        if self._rematch and self._rematch.awaits(self._user_id):
            asker = match.players[match.seat_of(self._rematch.challenger)]
            yield msg("{player} asks for a rematch.", player=name_of(asker, visible))
        elif self._rematch:
            yield msg("Your rematch is waiting for an answer.")

    def buttons(self) -> Iterator[Button]:
        match = self.match
        if not match.has_player(self._user_id):
            return
        if match.rematch_id:
            yield Button(msg("Go to the rematch"), Open(address=addresses.of_match(match.rematch_id)))
        elif not match.has_player(DELETED) and (self._rematch is None or self._rematch.awaits(self._user_id)):
            label = msg("Accept the rematch") if self._rematch else msg("Rematch")
            yield Button(label, Tap(type="rematch", step=0), is_main=True)
        if self._next_match:
            yield Button(msg("Next match"), Open(address=addresses.of_match(self._next_match.id)))

    async def ask_for_rematch(self) -> None:
        services, match, sign_in = self._services, self.match, self._visitor.sign_in
        starter = await services.reach.starter(sign_in, match.server_id)
        channel = services.reach.channel(sign_in, match.server_id, match.place.channel_id)
        if match.is_against_computer:
            await services.computer.rematch(starter, match, channel)
        else:
            await services.challenges.rematch(starter, match, channel)

    async def _catch_up(self) -> None:
        services, before = self._services, self.match
        match = await services.matches.get(before.id) or before
        if match.result and match.has_player(self._user_id):
            self._rematch = await services.challenges.open_rematch(match.id)
            self._next_match = await services.play.next_anywhere(self._user_id, besides=match.id)
        if self._is_over or match.version < self.match.version:
            return
        has_begun = match.rematch_id and not self.match.rematch_id
        self.match = match
        if match.rematch_id and has_begun and match.has_player(self._user_id):
            await self._visitor.open(addresses.of_match(match.rematch_id))
        else:
            self._show()
