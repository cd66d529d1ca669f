"""The `Live board` buttons. Each checks that the member may see its subject, and gives them a link to it."""

from contextlib import suppress

from bot.live import addresses
from bot.live.sign_ins import TICKET_LASTS
from bot.matches.model.match import Match
from bot.refusals import RefusedError
from bot.text import lines, msg, small, verbatim
from cogs.base import ParlourCog, handles
from cogs.framework.components import LinkButton
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.framework.router import AnsweredError
from cogs.presenter.clock_lines import time_in_words
from cogs.shared import live_buttons
from cogs.shared.controls import parse_source


class LiveCog(ParlourCog):
    @handles(live_buttons.MATCH)
    async def open_match(self, request: Request, match_id: int) -> None:
        match = await self.services.play.find(request.actor, match_id)
        if match.is_in_conversation:
            # News that waits for a tap is posted, but must not take the place of the link.
            with suppress(AnsweredError):
                await self.presenter.catch_up(request, match)
        await self._send_link(request, addresses.of_match(match.id), match)
        self.presenter.keep_for_live_moves(request, match)

    @handles(live_buttons.GAME)
    async def open_game(self, request: Request, source: str, shown: int) -> None:
        found = await self.services.archive.find(request.actor, wanted := parse_source(source))
        shown = min(shown, len(found.game.moves))
        if found.match:
            await self._send_link(request, addresses.of_match(found.match.id, shown), found.match)
        else:
            await self._send_link(request, addresses.of_import(request.actor.server_id, wanted.number, shown))

    @handles(live_buttons.LINE)
    async def open_line(self, request: Request, line_id: int, shown: int) -> None:
        board = await self.services.lines.board(request.actor, line_id, shown)
        address = addresses.of_line(request.actor.server_id, line_id, len(board.game.moves))
        await self._send_link(request, address, board.match)

    @handles(live_buttons.PUZZLE)
    async def open_puzzle(self, request: Request, attempt_id: int) -> None:
        attempt = await self.services.puzzles.find(request.actor, attempt_id)
        await self._send_link(request, addresses.of_puzzle(attempt.id))

    @handles(live_buttons.EXERCISE)
    async def open_exercise(self, request: Request, game_key: str, key: str, line: str) -> None:
        moves = filter(None, line.split(live_buttons.MOVE_SEPARATOR))
        attempt = await self.services.learning.attempt(game_key, key, moves)
        await self._send_link(request, addresses.of_exercise(game_key, key, attempt.own_moves))

    @handles(live_buttons.GAMES)
    async def open_games(self, request: Request) -> None:
        await self._send_link(request, addresses.GAMES)

    async def _send_link(self, request: Request, address: str, match: Match | None = None) -> None:
        """Answer in a new private message. `match` is one that the member has been found to see."""
        base_url = self.parts.settings.web_url
        if base_url is None:
            raise RefusedError(msg("The live board has been switched off. Everything still works in chat."))
        link = addresses.link_to(
            base_url, address, await self.services.sign_ins.issue_ticket(request.actor, match)
        )
        note = msg(
            "This link is personal: it signs you in, so don't share it. It works once, for {time}.",
            time=time_in_words(TICKET_LASTS),
        )
        button = LinkButton(msg("Open the live board"), link)
        await request.send_private(Post(lines(note, small(verbatim(link))), [[button]]))
