"""The public post of the daily puzzle. It shows the position and the server's tally, and no move."""

from discord import ButtonStyle

from bot.people.model import Preferences
from bot.puzzles import wording
from bot.puzzles.model import DailyPost, Puzzle, Tally
from bot.servers.languages import Languages
from bot.text import Message, lines, msg
from cogs.delivery.channels import Channels
from cogs.framework.components import Button
from cogs.framework.post import Post
from cogs.puzzles.controls import DAILY
from cogs.shared.pictures import board_picture
from rendering import describe_board


class ChannelPoster:
    def __init__(self, channels: Channels, languages: Languages) -> None:
        self._languages = languages
        self._channels = channels

    async def send(self, post: DailyPost, puzzle: Puzzle, tally: Tally) -> int | None:
        ordinal = post.day.toordinal()
        button = Button(msg("Solve in private"), DAILY.id(ordinal), ButtonStyle.success)
        language = await self._languages.of_channel(post.server_id, post.channel_id)
        picture = await board_picture(
            puzzle.game, Preferences(language=language), caption=wording.task(puzzle, puzzle.game)
        )
        message, nonce = (
            Post(_text(post, puzzle, tally), [[button]], [picture]),
            f"pz{post.server_id:x}{ordinal:x}",
        )
        return await self._channels.send(post.channel_id, message, nonce, server_id=post.server_id)

    async def update(self, post: DailyPost, message_id: int, puzzle: Puzzle, tally: Tally) -> None:
        text, alt_text = _text(post, puzzle, tally), describe_board(puzzle.game)
        await self._channels.set_text(post.server_id, post.channel_id, message_id, text, alt_text)


def _text(post: DailyPost, puzzle: Puzzle, tally: Tally) -> Message:
    return lines(wording.heading(puzzle, post.day), wording.task(puzzle, puzzle.game), wording.tally(tally))
