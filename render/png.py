"""Saves a picture as a PNG, in a fraction of the time that Pillow takes to make one as small.

Pillow compresses a row at a time, and never filters a picture that has a palette. Ours are mostly
upright edges and flat colour, which the Up filter turns to zeros. A picture can also be made of
bands that were compressed apart, so that one which has not changed costs nothing.
"""

import struct
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from render.palette import COLOURS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3
_NO_FILTER, _UP_FILTER = 0, 2
_ZLIB_HEADER, _LAST_BLOCK, _BARE_DEFLATE = b"\x78\x01", b"\x03\x00", -15
_ADLER_MODULUS = 65521


class Effort(IntEnum):
    """Each is a tenth or more smaller than the one before, and takes at least twice as long."""

    QUICK = 1
    HARDER = 2
    HARDEST = 6


class Band(NamedTuple):
    """Whole rows, as deflate blocks that refer to nothing before them and end on a byte."""

    deflated: bytes
    adler: int
    height: int


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return b"".join((len(data).to_bytes(4), kind, data, checksum.to_bytes(4)))


_PALETTE = _chunk(b"PLTE", b"".join(map(bytes, COLOURS)))


def encode_png(image: Image.Image) -> bytes:
    """The image must be in the shared palette."""
    return png_of(image.width, [compress(bordered(image), Effort.QUICK)])


def bordered(image: Image.Image) -> Image.Image:
    """With a spare row above, to filter the first against, and a column for the filters' names."""
    return image.crop((-1, -1, *image.size))


def compress(picture: Image.Image, effort: Effort) -> Band:
    """Takes a bordered picture, and overwrites the border."""
    width, height = picture.width, picture.height - 1
    rows = picture.crop((0, 1, width, height + 1))
    if effort is Effort.HARDEST:  # A thorough search does better with no filter.
        rows.paste(_NO_FILTER, (0, 0, 1, height))
    else:
        picture.paste(0, (0, 0, width, 1))  # The band above is unknown.
        rows = ImageChops.subtract_modulo(rows, picture)
        rows.paste(_UP_FILTER, (0, 0, 1, height))
        rows.paste(_NO_FILTER, (0, 0, 1, 1))
    library = isal_zlib if effort is Effort.QUICK else zlib_ng
    data, stream = rows.tobytes(), library.compressobj(effort, wbits=_BARE_DEFLATE)
    deflated = stream.compress(data) + stream.flush(library.Z_SYNC_FLUSH)
    return Band(deflated, zlib_ng.adler32(data), height)


def png_of(width: int, bands: Sequence[Band]) -> bytes:
    height = sum(band.height for band in bands)
    header = _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR))
    blocks = (band.deflated for band in bands)
    pixels = b"".join((_ZLIB_HEADER, *blocks, _LAST_BLOCK, _adler_of(width, bands).to_bytes(4)))
    return b"".join((_SIGNATURE, header, _PALETTE, _chunk(b"IDAT", pixels), _chunk(b"IEND")))


def _adler_of(width: int, bands: Sequence[Band]) -> int:
    """The whole's checksum from its parts', which no zlib for Python offers. See RFC 1950."""
    low, high = 1, 0
    for band in bands:
        own_high, own_low = divmod(band.adler, 2**16)
        high = (high + own_high + (low - 1) * band.height * (width + 1)) % _ADLER_MODULUS
        low = (low + own_low - 1) % _ADLER_MODULUS
    return high << 16 | low
