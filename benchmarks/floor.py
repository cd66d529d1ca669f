"""The least that any discord.py bot could do for a move. `benchmarks.moves` runs it on the stand-in.

It makes one durable commit, encodes one board that is drawn already, answers with it and takes the
controls off the board before. It has no rules, no threads, and builds its message only once.
"""

import json
import os
import sqlite3
import sys
from io import BytesIO
from itertools import cycle
from pathlib import Path

import discord
from PIL import Image

from rendering.drawing.formats import encode_png


class Floor(discord.Client):
    """A bot that does the least possible for a move.

    `samples` is a folder with some boards, and one of Parlour's messages as message.json.
    """

    def __init__(self, samples: Path) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._pictures = cycle([Image.open(path).copy() for path in samples.glob("*.png")])
        self._message = json.loads((samples / "message.json").read_text())
        self._answered: dict[int, discord.Interaction] = {}
        self._database = sqlite3.connect(samples / "floor.db", isolation_level=None)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (channel, move)"
        )

    async def on_ready(self) -> None:
        self._view = discord.ui.View(timeout=None)
        for number, row in enumerate(self._message["components"]):
            for item in row["components"]:
                self._view.add_item(
                    discord.ui.Button(label=item["label"], custom_id=item["custom_id"], row=number)
                )
        self._view.stop()
        print("Ready", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        channel_id = interaction.channel_id or 0
        self._database.execute("INSERT INTO moves VALUES (?, ?)", (channel_id, str(interaction.data)))
        alt_text = self._message["attachments"][0]["description"]
        picture = discord.File(BytesIO(encode_png(next(self._pictures))), "board.png", description=alt_text)
        await interaction.response.send_message(self._message["content"], file=picture, view=self._view)
        old, self._answered[channel_id] = self._answered.get(channel_id), interaction
        if old:
            await old.edit_original_response(content="1. White b1-b3", attachments=[], view=None)


if __name__ == "__main__":
    # Only the stand-in's shim leaves this mark, and the floor must never meet the real Discord.
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("This runs only on the stand-in: python -m benchmarks moves")
    Floor(Path(sys.argv[1])).run(os.environ["DISCORD_TOKEN"], log_handler=None)
