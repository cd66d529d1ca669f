"""Draws the pictures in docs/images with the bot's own renderer."""

import argparse
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.rules import Game, new_game
from rendering import render_board, render_replay

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# A whole game of Lines of Action between two computer players.
LOA_GAME = """
    g1-g3 a7-b6 f1-f3 a3-e3 b1-d3 a2-c2 e1xh4 h5-f5 f8xf5 a4-c6 e8xc6 h2-f2 d1-d4 h3-g2
    c8-c4 g2-d2 b8-d6 h7-g7 h4-e4 a6-a4 g8-e6 g7-e5 d8-e7 a5-c3 c4-e2 a4xd4 c1-d1
"""
LOA_MID_GAME = 9
MID_GAMES = {
    "julgonu": "b1-b2 a4-a3 c1-c2 c4-c3 c2-c1 b4-b3",
    "alquerque": "c2-c3 c4xc2 c1xc3 a3xc1",
    "loa": " ".join(LOA_GAME.split()[:LOA_MID_GAME]),
    "foxhounds": "@e1 e1-d2 b8-c7 d2-e3 h8-g7 e3-d4 d8-e7 d4-e5 c7-d6 e5-f4 g7-f6 f4-g5",
}
PANEL_WIDTH = 420
PANEL_GAP = 12


def played(key: str, moves: str) -> Game:
    game = new_game(key)
    for move in moves.split():
        game = game.play(move)
    return game


def side_by_side(boards: Sequence[bytes]) -> Image.Image:
    panels = [Image.open(BytesIO(board)).convert("RGB") for board in boards]
    size = (PANEL_WIDTH, panels[0].height * PANEL_WIDTH // panels[0].width)
    row = Image.new("RGBA", (len(panels) * (PANEL_WIDTH + PANEL_GAP) - PANEL_GAP, size[1]))
    for index, panel in enumerate(panels):
        row.paste(panel.resize(size, Image.Resampling.LANCZOS), (index * (PANEL_WIDTH + PANEL_GAP), 0))
    return row


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=IMAGES, help="where to write them")
    folder = parser.parse_args(argv).folder
    folder.mkdir(parents=True, exist_ok=True)
    boards = {key: render_board(played(key, moves)) for key, moves in MID_GAMES.items()}
    (folder / "board.png").write_bytes(boards["loa"])
    side_by_side(list(boards.values())).save(folder / "games.png", optimize=True)
    (folder / "replay.gif").write_bytes(render_replay(played("loa", LOA_GAME)))
    print(f"Drew board.png, games.png and replay.gif in {folder}")


if __name__ == "__main__":
    main()
