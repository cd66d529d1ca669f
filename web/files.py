"""What anybody may fetch: the page's own files, and the pictures of boards and pieces."""

import asyncio
import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from bot.rules import GAMES
from rendering import THEMES
from rendering.boards.parts import render_piece, render_surface
from rendering.looks import LOOKS
from rendering.themes import find_theme

STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class _File(NamedTuple):
    content_type: str
    body: bytes
    zipped: bytes
    tag: str


class Files:
    """The files are read once, which blocks, and then served from memory."""

    def __init__(self) -> None:
        self._files = {path.name: _read(path) for path in STATIC.iterdir() if path.suffix in _TYPES}
        # Pictures are drawn one at a time, which leaves the other threads to the boards in chat.
        self._drawing = asyncio.Lock()

    async def file(self, request: web.Request) -> web.Response:
        found = self._files.get(request.match_info["name"] or "index.html")
        if found is None:
            raise web.HTTPNotFound
        # The browser asks each time, so an upgrade never leaves it with half of the old page.
        headers = {"Cache-Control": "no-cache", "ETag": found.tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == found.tag:
            return web.Response(status=304, headers=headers)
        body = found.body
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = found.zipped, "gzip"
        return web.Response(body=body, content_type=found.content_type, charset="utf-8", headers=headers)

    async def picture(self, request: web.Request) -> web.Response:
        game, variant, theme, part = (request.match_info[key] for key in ("game", "variant", "theme", "part"))
        if game not in GAMES or variant not in GAMES[game].variants or theme not in THEMES:
            raise web.HTTPNotFound
        position_type = GAMES[game].variants[variant].position_type
        if part not in ("board", *map(str, range(position_type.seats))):
            raise web.HTTPNotFound
        async with self._drawing:
            body = await asyncio.to_thread(_draw, game, position_type.size, theme, part)
        return web.Response(body=body, content_type="image/png", headers={"Cache-Control": "max-age=86400"})


def _read(path: Path) -> _File:
    body = path.read_bytes()
    return _File(_TYPES[path.suffix], body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:16]}"')


# The arguments have been checked, so there are only a few dozen of these.
@cache
def _draw(game: str, size: int, theme: str, part: str) -> bytes:
    if part == "board":
        return render_surface(LOOKS[game], size, find_theme(theme))
    return render_piece(LOOKS[game], int(part), find_theme(theme))
