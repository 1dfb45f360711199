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
_QUICK, _THOROUGH = 2, 6
"""Levels of compression. The second does best unfiltered, and is far slower to save a quarter."""


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib_ng.crc32(kind + data).to_bytes(4)


_PALETTE = _chunk(b"PLTE", b"".join(map(bytes, COLOURS)))


def encode_png(image: Image.Image, aim: int | None = None) -> bytes:
    """The image must be in the shared palette. One of `aim` bytes or more is compressed harder."""
    png = _png(image.size, _filtered(image), _QUICK)
    if aim is None or len(png) < aim:
        return png
    return _png(image.size, image.crop((-1, 0, *image.size)), _THOROUGH)


def _png(size: tuple[int, int], rows: Image.Image, level: int) -> bytes:
    """Each row starts with one more pixel: the byte that names its filter, or 0 for none."""
    header = _chunk(b"IHDR", struct.pack(">IIBBxxx", *size, _BIT_DEPTH, _INDEXED_COLOUR))
    pixels = _chunk(b"IDAT", zlib_ng.compress(rows.tobytes(), level))
    return b"".join((_SIGNATURE, header, _PALETTE, pixels, _chunk(b"IEND")))


def _filtered(image: Image.Image) -> Image.Image:
    """Each row less the one above."""
    width, height = image.size
    rows, above = image.crop((-1, 0, width, height)), image.crop((-1, -1, width, height - 1))
    filtered = ImageChops.subtract_modulo(rows, above)
    filtered.paste(_UP_FILTER, (0, 0, 1, height))
    return filtered
