"""What a page that studies a match says of its end: the result, the ratings and a rematch."""

from collections.abc import Iterator

from bot.live import addresses
from bot.matches.challenges.model import Challenge
from bot.matches.model.match import Match
from bot.matches.names import name_of, team_name
from bot.people.model import DELETED, Actor
from bot.services import Services
from bot.text import Message, facts, msg, sentences
from bot.text.escaping import visible
from web.requests import Open, Tap
from web.rooms.room import Visitor
from web.views import Button


class Aftermath:
    def __init__(self, services: Services, visitor: Visitor, match: Match) -> None:
        self._match = self._as_opened = match
        self._services = services
        self._visitor = visitor
        self._user_id = visitor.sign_in.actor.id
        self._rematch: Challenge | None = None
        self._next_match: Match | None = None

    async def catch_up(self, match: Match) -> bool:
        """Take the match as it stands now, and say whether that changes anything on the page."""
        before = self._on_show()
        if match.result and match.has_player(self._user_id):
            self._rematch = await self._services.challenges.open_rematch(match.id)
            self._next_match = await self._services.play.next_anywhere(self._user_id, besides=match.id)
        self._match = match
        return self._on_show() != before

    def result(self) -> Message:
        match, result = self._match, self._match.result
        assert result
        if result.winner is None:
            verdict = msg("No result") if result.void else msg("Draw")
        else:
            verdict = msg("{winner} won", winner=team_name(match, result.winner, visible))
        return msg("{result}: {reason}.", result=verdict, reason=result.reason)

    def notes(self, *, is_at_result: bool) -> Iterator[Message]:
        match = self._match
        # The board shows a variation, so only these words tell what has happened meanwhile.
        if match.result and not self._as_opened.result and not is_at_result:
            yield sentences(msg("The match is over."), self.result())
        elif not match.result and len(match.moves) > len(self._as_opened.moves):
            yield msg("The latest move in the match is {move}.", move=match.moves[-1])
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
        match = self._match
        if not (match.result and match.has_player(self._user_id)):
            return
        if match.rematch_id:
            yield Button(msg("Go to the rematch"), Open(address=addresses.of_match(match.rematch_id)))
        elif not match.has_player(DELETED) and (self._rematch is None or self._rematch.awaits(self._user_id)):
            label = msg("Accept the rematch") if self._rematch else msg("Rematch")
            yield Button(label, Tap(type="rematch", step=0), is_main=True)
        if self._next_match:
            yield Button(msg("Next match"), Open(address=addresses.of_match(self._next_match.id)))

    async def ask_for_rematch(self, actor: Actor) -> None:
        services, match, sign_in = self._services, self._match, self._visitor.sign_in
        starter = await services.reach.starter(sign_in, actor)
        channel = services.reach.channel(sign_in, match.server_id, match.place.channel_id)
        if match.is_against_computer:
            await services.computer.rematch(starter, match, channel)
        else:
            await services.challenges.rematch(starter, match, channel)

    def _on_show(self) -> object:
        match = self._match
        return match.result, match.players, list(self.notes(is_at_result=False)), list(self.buttons())
