"""Saves a picture as a PNG, in about half the time that Pillow takes to make one as small.

Pillow compresses a row at a time, and never filters a picture that has a palette. Ours are mostly
upright edges and flat colour, which the Up filter turns to zeros.
"""

import struct

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from render.palette import COLOURS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR, _UP_FILTER = 8, 3, 2
_QUICK, _THOROUGH = 2, 8
"""Levels of compression. The second takes several times as long, to save a fifth."""


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib_ng.crc32(kind + data).to_bytes(4)


_PALETTE = _chunk(b"PLTE", b"".join(map(bytes, COLOURS)))


def encode_png(image: Image.Image, aim: int | None = None) -> bytes:
    """The image must be in the shared palette. One over `aim` bytes is compressed harder."""
    header = _chunk(b"IHDR", struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR))
    rows = _filtered(image).tobytes()
    for level in (_QUICK, _THOROUGH):
        pixels = _chunk(b"IDAT", zlib_ng.compress(rows, level))
        png = b"".join((_SIGNATURE, header, _PALETTE, pixels, _chunk(b"IEND")))
        if aim is None or len(png) < aim:
            break
    return png


def _filtered(image: Image.Image) -> Image.Image:
    """Each row less the one above, after one more pixel: the byte that names its filter."""
    width, height = image.size
    rows, above = image.crop((-1, 0, width, height)), image.crop((-1, -1, width, height - 1))
    filtered = ImageChops.subtract_modulo(rows, above)
    filtered.paste(_UP_FILTER, (0, 0, 1, height))
    return filtered
