"""Saves a picture as a PNG, in a fraction of the time that Pillow takes to make one as small.

Pillow compresses a row at a time, and never filters a picture that has a palette. Ours are mostly
upright edges and flat colour, which the Up filter turns to zeros.
"""

import struct
from collections.abc import Iterator

from isal import isal_zlib
from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from render.palette import COLOURS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR, _UP_FILTER = 8, 3, 2


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib_ng.crc32(kind + data).to_bytes(4)


_PALETTE = _chunk(b"PLTE", b"".join(map(bytes, COLOURS)))


def encode_png(image: Image.Image, aim: int | None = None) -> bytes:
    """The image must be in the shared palette. One of `aim` bytes or more is compressed harder."""
    header = _chunk(b"IHDR", struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR))
    for pixels in _compressions(image):
        png = b"".join((_SIGNATURE, header, _PALETTE, _chunk(b"IDAT", pixels), _chunk(b"IEND")))
        if aim is None or len(png) < aim:
            break
    return png


def _compressions(image: Image.Image) -> Iterator[bytes]:
    """Each is a tenth or more smaller than the one before, and takes at least twice as long.

    A row starts with one more pixel: the byte that names its filter, or 0 for none.
    """
    filtered = _filtered(image).tobytes()
    yield isal_zlib.compress(filtered, 1)
    yield zlib_ng.compress(filtered, 2)
    yield zlib_ng.compress(image.crop((-1, 0, *image.size)).tobytes(), 6)


def _filtered(image: Image.Image) -> Image.Image:
    """Each row less the one above."""
    width, height = image.size
    rows, above = image.crop((-1, 0, width, height)), image.crop((-1, -1, width, height - 1))
    filtered = ImageChops.subtract_modulo(rows, above)
    filtered.paste(_UP_FILTER, (0, 0, 1, height))
    return filtered
