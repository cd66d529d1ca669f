"""PNG files. Encoding is most of what a board costs."""

from io import BytesIO

from PIL import Image

# On boards, the highest level that is as quick as level 1. Its files are a quarter smaller.
_LEVEL = 3


def encode_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=_LEVEL)
    return file.getvalue()
