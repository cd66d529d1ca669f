"""A game written to the released docs/adding-a-game.md still plays. pawns/ holds that guide's three files."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
FILES = {
    "rules.txt": "bot/rules/pawns.py",
    "look.txt": "rendering/looks/pawns.py",
    "cog.txt": "cogs/games/pawns.py",
}
REGISTRATIONS = {
    "bot/rules/catalogue.py": "from bot.rules import pawns\nGAMES['pawns'] = pawns.KIND",
    "rendering/looks/__init__.py": "from rendering.looks import pawns\nLOOKS['pawns'] = pawns.LOOK",
    "cogs/games/__init__.py": "from cogs.games import pawns\nGAME_COGS += (pawns.Pawns,)",
}
PLAY = """
import asyncio
from pathlib import Path

from bot.engine import choose_move
from bot.rules import new_game
from tests.support.club import open_club, private
from tests.support.live import open_site


async def play_live():
    async with open_site(Path("live")) as site:
        members = site.member("Ann"), site.member("Bob")
        match = await site.match(members, "pawns")
        pages = [await site.visit(member, match) for member in members]
        for part in ("board", "0", "1"):
            look = pages[0].view["board"]["look"]
            picture = await pages[0].http.get(f"/pictures/{look}/classic/{part}.png")
            assert (await picture.read()).startswith(b"\\x89PNG")
        for number, move in enumerate(MOVES):
            assert move in [each["name"] for each in pages[number % 2].view["board"]["legal"]]
            await pages[number % 2].move(move)
            for page in pages:
                await page.until(lambda view: len(view["moves"]) > number)
        assert pages[1].view["status"] == "Ann won: White reached the far rank."


async def play():
    async with open_club(Path("parlour.db")) as club:
        page = (await club.ann.slash(club.channel, "pawns rules")).response
        assert "Step a pawn straight ahead" in page.content and page.attachments
        for number, words in ((1, "draw"), (2, "c1")):
            assert words in private(await club.press(club.ann, f"rules:pawns:{number}"))
        assert page.content == private(await club.ann.slash(club.channel, "pawns learn"))
        table = await club.start("pawns")
        refusal = await club.ann.slash(table.home, "pawns move", move="a1-a3")
        assert "A pawn steps straight ahead" in private(refusal)
        await table.play(*MOVES)
        assert club.result(table) == "white"
        assert "White reached the far rank" in table.board.content


MOVES = "a1-a2 e5-e4 a2-a3 e4-e3 a3-a4 e3-e2 a4xb5".split()
asyncio.run(play_live())
asyncio.run(play())
assert choose_move(new_game("pawns"), 2, 0.05, 0) in new_game("pawns").legal_moves()
"""


def test_the_guides_example_plays_to_its_end_in_a_copy_of_the_source(tmp_path):
    for package in ("bot", "cogs", "rendering", "web", "tests/support"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "tests/__init__.py").touch()
    for name, path in FILES.items():
        shutil.copy(Path(__file__).with_name("pawns") / name, tmp_path / path)
    for path, lines in REGISTRATIONS.items():
        (tmp_path / path).write_text(f"{(tmp_path / path).read_text()}\n{lines}\n")
    run = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
