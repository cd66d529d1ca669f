"""Playing a server's match from the bot's DM, where the player gets a board of their own."""

from dataclasses import replace

from bot.matches.model.match import Match, OfferKind
from bot.services import Services
from bot.text import Message
from cogs.framework.post import Post, lines
from cogs.framework.request import Request
from cogs.play import notices
from cogs.play.board import private_board

_MOST_ROWS = 5


async def remote_board(services: Services, match: Match, user_id: int, news: Message | None = None) -> Post:
    """Build a player's board under a line of news, with any takeback request that they would not see."""
    preferences = await services.people.preferences(user_id)
    board = await private_board(match, await services.games.of(match), preferences, user_id)
    board = replace(board, text=lines(news, board.text))
    offer = match.open_offer(OfferKind.TAKEBACK)
    if offer is None or user_id not in notices.yet_to_agree(match, offer) or len(board.rows) >= _MOST_ROWS:
        return board
    asked = notices.offer_notice(match, offer)
    return replace(board, text=lines(board.text, asked.text), rows=[*asked.rows, *board.rows])


class RemotePlayers:
    """Answers each change with the new board, and edits the computer's reply into that."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._awaiting_computer: dict[int, Request] = {}

    async def answer(self, request: Request, match: Match, done: Message) -> None:
        if request.answered:
            await request.send_private(await remote_board(self._services, match, request.actor.id))
        else:
            await request.show_private(await remote_board(self._services, match, request.actor.id, done))
        if match.is_computers_turn:
            self._awaiting_computer[match.id] = request

    async def show_reply(self, match: Match) -> None:
        if not match.is_computers_turn and (request := self._awaiting_computer.pop(match.id, None)):
            board = await remote_board(self._services, match, request.actor.id)
            # A screen reader does not read an edit out.
            if (await self._services.people.preferences(request.actor.id)).text_board:
                await request.send_private(board)
            else:
                await request.replace_clicked(board)

    def forget(self, match_id: int) -> None:
        self._awaiting_computer.pop(match_id, None)
