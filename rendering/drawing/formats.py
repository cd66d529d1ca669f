"""Pictures as PNG and GIF files.

A GIF is written a frame at a time. Pillow's own writer keeps every frame in memory, which for a long
game is half a gigabyte.
"""

from collections.abc import Iterable, Iterator
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from rendering.drawing.canvas import SPARE_INDEX

# On boards, the highest level that is as quick as level 1. Its files are a quarter smaller.
_PNG_LEVEL = 3

_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
_ZERO_TO_OPAQUE = [255] + [0] * 255


def encode_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=_PNG_LEVEL)
    return file.getvalue()


def encode_gif(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Yield a GIF file in chunks.

    Each frame is a picture and its time in milliseconds. All the pictures must have the same size and
    palette.
    """
    previous = None
    for picture, duration in frames:
        if previous is None:
            yield from _header(picture)
            patch, corner = picture, (0, 0)
        else:
            patch, corner = _changes(previous, picture)
        yield from GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=SPARE_INDEX, disposal=_KEEP_PREVIOUS_FRAME
        )
        previous = picture
    yield _TRAILER


def _header(first: Image.Image) -> list[bytes]:
    # Padded, so that the spare index is in the colour table too.
    model = first.copy()
    model.putpalette(bytes(first.getpalette() or []).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(model, info={"loop": 0})[0]


def _changes(previous: Image.Image, picture: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the smallest patch that turns one picture into the next, and its corner.

    The patch is transparent wherever they agree.
    """
    difference = ImageChops.difference(previous, picture)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = picture.crop(box)
    patch.paste(SPARE_INDEX, mask=difference.crop(box).point(_ZERO_TO_OPAQUE, "1"))
    return patch, box[:2]
