"""Offering to close a match whose record is damaged, whichever command or control ran into it."""

import logging

from bot.storage.errors import CorruptMatchError
from bot.text import msg, sentences
from bot.text.markup import mentions
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.components import confirmation
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.shared.controls import CLOSE_DAMAGED

log = logging.getLogger(__name__)


class DamagedMatchesCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        parts.router.explain(CorruptMatchError, self._offer_to_close)

    @handles(CLOSE_DAMAGED)
    async def close(self, request: Request, match_id: int) -> None:
        others = await self.services.damaged.close(request.actor, match_id)
        closed = msg(
            "Match #{number} is closed with no result, because its record is damaged.", number=match_id
        )
        await request.show_private(closed)
        if others:
            await request.send_public(
                Post(msg("{players}: {news}", players=mentions(others), news=closed), ping=others)
            )

    async def _offer_to_close(self, request: Request, error: CorruptMatchError) -> Post:
        log.error("%s", error)
        text = msg("That match's record is damaged, and I have logged it for my host.")
        if error.match_id is None or not await self.services.damaged.may_close(request.actor, error.match_id):
            return Post(text)
        question = msg("Close match #{number} with no result?", number=error.match_id)
        return Post(sentences(text, question), [confirmation(CLOSE_DAMAGED.id(error.match_id))])
