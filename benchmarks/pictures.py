"""Makes the README's pictures: the demo's chat beside the live board, and a GIF of the bot's replays.

It needs the `dev` extra, and Chromium on PATH or in CHROMIUM.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageSequence
from playwright.sync_api import Page, sync_playwright

from bot.rules import new_game
from rendering import render_replay
from rendering.boards.replay import HOLD_MILLISECONDS, MOVE_MILLISECONDS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# The computer played both sides.
MATCHES = {
    "julgonu": """c1-c2 d4-d3 d1-c1 a4-a3 b1-b2 b4-b3 c2-c3 d3-d2 a1-a2 d2xd3 c1-c2 b3-c3 c2-d2 c3-c2 b2-b3
        c2-c1 d2-c2 d3xc3""",
    "alquerque": """d2-c3 d4xd2 d1xd3 b4xd2xd4 b2xb4 a5xc3 a1-b2 a3xa1 e1-d2 c3xe1 b2-b3 e1-d1 c1xe1
        a1xc1xc3xa3 e3-d2 e4-e3 e2xe4 e5xe3xc1 e1-d2 c1xe3""",
    "loa": """g1-g3 a7-b6 f1-f3 a3-e3 b1-d3 a2-c2 e1xh4 h5-f5 f8xf5 a4-c6 e8xc6 h2-f2 d1-d4 h3-g2 c8-c4 g2-d2
        b8-d6 h7-g7 h4-e4 a6-a4 g8-e6 g7-e5 d8-e7 a5-c3 c4-e2 a4xd4 c1-d1""",
    "foxhounds": """@c1 c1-d2 f8-e7 d2-c3 d8-c7 c3-d4 h8-g7 d4-c5 b8-a7 c5-d4 a7-b6 d4-e5 e7-f6 e5-d6 g7-h6
        d6-e7 c7-d6 e7-f8""",
}
FRAMES = 14
PANEL_SIZE = (245, 259)
# Played in the match that the demo opens on.
OPENING = ("d2-c3", "d4xd2", "d1xd3", "b4xd2xd4", "b2xb4", "a5xc3")
CHAT_WIDTH, BOARD_WIDTH, HEIGHT, GAP = 440, 1060, 660, 12


def last_frames(key: str, moves: str) -> list[Image.Image]:
    game = new_game(key)
    for move in moves.split():
        game = game.play(move)
    replay = Image.open(BytesIO(render_replay(game)))
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(replay)][-FRAMES:]
    return [frame.resize(PANEL_SIZE, Image.Resampling.BOX) for frame in frames]


def draw_games(file: Path) -> None:
    # All the frames on one sheet get one palette, so that the GIF stores only what changes between them.
    width, height = PANEL_SIZE
    sheet = Image.new("RGB", (len(MATCHES) * width, FRAMES * height))
    for column, (key, moves) in enumerate(MATCHES.items()):
        for row, frame in enumerate(last_frames(key, moves)):
            sheet.paste(frame, (column * width, row * height))
    sheet = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (sheet.crop((0, row * height, sheet.width, (row + 1) * height)) for row in range(FRAMES))
    durations = [MOVE_MILLISECONDS] * (FRAMES - 1) + [HOLD_MILLISECONDS]
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)


@contextmanager
def running_demo() -> Iterator[str]:
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            yield demo.stdout.readline().split()[-1]
        finally:
            demo.terminate()


def until_ready(chat: Page) -> None:
    chat.wait_for_function("() => window.simcordPreview?.ready && !simcordPreview.awaitingRevision")


def open_live_board(chat: Page, member: str) -> Page:
    until_ready(chat)
    chat.select_option("#viewer-picker", label=member)
    until_ready(chat)
    chat.get_by_role("button", name="Live board").last.click()
    with chat.context.expect_page() as opened:
        chat.get_by_role("link", name="Open the live board").click()
    opened.value.set_viewport_size({"width": BOARD_WIDTH, "height": HEIGHT})
    return opened.value


def photograph_demo(file: Path) -> None:
    """Play the opening on the live board, and wait until the chat shows the same position."""
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with running_demo() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        context = browser.new_context(reduced_motion="reduce", color_scheme="dark")
        context.set_default_timeout(120_000)
        chat = context.new_page()
        chat.set_viewport_size({"width": CHAT_WIDTH, "height": 2 * HEIGHT})
        chat.goto(address)
        black, white = open_live_board(chat, "Heron"), open_live_board(chat, "Otter")
        for number, move in enumerate(OPENING):
            board = black if number % 2 else white
            board.locator("#typed input").fill(move)
            board.keyboard.press("Enter")
            for each in (white, black):
                each.locator("#moves li", has_text=move).wait_for()
        white.locator("#typed input").blur()
        chat.mouse.move(0, 0)
        live = Image.open(BytesIO(white.screenshot()))
        # The chat gets a new board once its reader has left the live one.
        white.close()
        message = chat.locator(".channel-message:last-child", has_text=OPENING[-1])
        message.get_by_role("img", name="White to move").wait_for()
        until_ready(chat)
        shown = Image.open(BytesIO(message.screenshot()))
    picture = Image.new("RGBA", (shown.width + GAP + live.width, max(shown.height, live.height)))
    picture.paste(Image.new("RGB", (shown.width, picture.height), shown.convert("RGB").getpixel((0, 0))))
    picture.paste(shown, (0, (picture.height - shown.height) // 2))
    picture.paste(live, (shown.width + GAP, 0))
    picture.save(file, quality=90)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=IMAGES, help="where to write them")
    folder = parser.parse_args(argv).folder
    for name, make in (("chat-and-live-board.webp", photograph_demo), ("games.gif", draw_games)):
        make(file := folder / name)
        print(f"Made {file}, which takes {file.stat().st_size / 1000:.0f} KB.")


if __name__ == "__main__":
    main()
