"""The public post of the daily puzzle. It shows the position and the number of solvers, and no move."""

from discord import ButtonStyle

from bot.languages.service import Languages
from bot.people.model import Preferences
from bot.puzzles import wording
from bot.puzzles.collection import daily_puzzle
from bot.puzzles.model import DailyPost
from bot.text import Message, msg, plural
from cogs.delivery.channels import Channels
from cogs.framework.components import Button
from cogs.framework.post import Post, lines, small
from cogs.puzzles.controls import DAILY
from cogs.shared.pictures import board_picture
from rendering import describe_board


class ChannelPoster:
    def __init__(self, channels: Channels, languages: Languages) -> None:
        self._languages = languages
        self._channels = channels

    async def send(self, post: DailyPost, solvers: int) -> int | None:
        ordinal = post.day.toordinal()
        button = Button(msg("Solve in private"), DAILY.id(ordinal), ButtonStyle.success)
        language = await self._languages.of_channel(post.server_id, post.channel_id)
        picture = await board_picture(daily_puzzle(post.day).game, Preferences(language=language))
        message, nonce = Post(_text(post, solvers), [[button]], [picture]), f"pz{post.server_id:x}{ordinal:x}"
        return await self._channels.send(post.channel_id, message, nonce, server_id=post.server_id)

    async def update(self, post: DailyPost, message_id: int, solvers: int) -> None:
        text, alt_text = _text(post, solvers), describe_board(daily_puzzle(post.day).game)
        await self._channels.set_text(post.server_id, post.channel_id, message_id, text, alt_text)


def _text(post: DailyPost, solvers: int) -> Message:
    puzzle = daily_puzzle(post.day)
    if solvers:
        count = plural("{count:,} member has solved it.", "{count:,} members have solved it.", solvers)
    else:
        count = msg("Nobody here has solved it yet.")
    return lines(wording.heading(puzzle, post.day), wording.task(puzzle.game, puzzle.turns), small(count))
