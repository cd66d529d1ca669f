"""One store for every prepared picture, bounded in bytes because their sizes differ a thousandfold."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image

P = ParamSpec("P")

# What an entry costs besides its pixels: Pillow's objects, their row pointers and a palette.
_ENTRY_BYTES = 3000


def _bytes_in(picture: Image.Image) -> int:
    return _ENTRY_BYTES + picture.width * picture.height * (1 if len(picture.getbands()) == 1 else 4)


_PREPARED: LRUCache[Hashable, Image.Image] = LRUCache(6 * 1024 * 1024, _bytes_in)
_LOCK = Lock()


def prepared(draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
    """Cache a pure function of hashable arguments. Its pictures are shared, so never draw on one."""
    return cached(_PREPARED, partial(hashkey, draw), _LOCK)(draw)
