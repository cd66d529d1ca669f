"""Offering a draw, asking for a takeback, and answering either."""

from contextlib import suppress

from bot.matches import names
from bot.matches.model.match import Match, Offer, OfferKind
from bot.matches.posts import Showing
from bot.text import Message, msg
from bot.text.markup import mention, mentions
from cogs.base import ParlourCog, handles, open_match_option, subcommand, takes_request
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.presenter import notices
from cogs.presenter.routes import Kind
from cogs.shared import phrases
from cogs.shared.controls import ANSWER, DRAW, TAKEBACK


class OffersCog(ParlourCog):
    @subcommand("match", "draw", msg("Offer a draw, or accept one"))
    @open_match_option
    @takes_request
    async def draw_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: DRAW.id(each.id, each.step))
        await self.offer_draw(request, found.id, found.step)

    @subcommand("match", "takeback", msg("Ask to take back your last turn"))
    @open_match_option
    @takes_request
    async def takeback_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: TAKEBACK.id(each.id, each.step))
        await self.ask_for_takeback(request, found.id, found.step)

    @handles(DRAW)
    async def offer_draw(self, request: Request, match_id: int, step: int) -> None:
        await self._offer(request, match_id, step, OfferKind.DRAW)

    @handles(TAKEBACK)
    async def ask_for_takeback(self, request: Request, match_id: int, step: int) -> None:
        await self._offer(request, match_id, step, OfferKind.TAKEBACK)

    @handles(ANSWER)
    async def answer(self, request: Request, match_id: int, number: int, accept: bool) -> None:
        before = await self.find_to_play(request, match_id)
        match = await self.services.play.answer(before, request.actor, number, accept=accept)
        offer = next((offer for offer in before.offers if offer.number == number), None)
        if offer is None:
            raise UnknownControlError
        if waiting := match.open_offer(offer.kind):
            await request.replace_clicked(notices.offer_notice(match, waiting))
            return
        await request.replace_clicked(notices.offer_answered(before, offer, request.actor.id, accept))
        if not accept and match.seat_of(request.actor.id) != offer.seat:
            # If this fails, the notice itself still shows the answer.
            with suppress(*DISCORD_FAILURES):
                await self._tell_asker(request, match, offer)
        await self.presenter.answer(request, match, msg("Done."))

    async def _tell_asker(self, request: Request, match: Match, offer: Offer) -> None:
        if self.services.attention.has_in_view(match.id, match.players[offer.seat].id):
            return
        declined = _declined(match, offer, request.actor.id)
        if match.is_remote_for(request.actor):
            await self.presenter.routes.take(
                Kind.NOTICE, Showing(match), declined, str(request.interaction.id)
            )
        else:
            await request.send_public(declined)

    async def _offer(self, request: Request, match_id: int, step: int, kind: OfferKind) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.offer(match, request.actor, kind, step)
        await self.presenter.answer(request, match, _state_of_offer(match, kind, request.actor.id))


def _state_of_offer(match: Match, kind: OfferKind, user_id: int) -> Message:
    offer, name = match.open_offer(kind), phrases.own_match(match, user_id)
    if match.result and match.result.void:
        return msg("Not everyone had moved, so {match}, ends with no result.", match=name)
    if offer is None and kind is OfferKind.DRAW:
        return msg("The draw is agreed in {match}.", match=name)
    if offer is None:
        return msg("The takeback is agreed in {match}.", match=name)
    players = mentions(match.yet_to_agree(offer))
    if kind is OfferKind.DRAW:
        return msg("The draw in {match}, waits for an answer from {players}.", match=name, players=players)
    return msg("The takeback in {match}, waits for an answer from {players}.", match=name, players=players)


def _declined(match: Match, offer: Offer, user_id: int) -> Post:
    """Tell the asker in a new message, because an edit notifies nobody."""
    asker, player = match.players[offer.seat].id, names.name_of(match.players[match.seat_of(user_id)])
    if offer.kind is OfferKind.DRAW:
        text = msg(
            "{asker}, {player} declined your draw offer in match #{number}.",
            asker=mention(asker),
            player=player,
            number=match.id,
        )
    else:
        text = msg(
            "{asker}, {player} declined your takeback in match #{number}.",
            asker=mention(asker),
            player=player,
            number=match.id,
        )
    return Post(text, ping=[asker])
