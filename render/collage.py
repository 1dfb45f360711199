"""A picture as a list of things to paste, so that only the rows which need it are drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

from PIL import Image

from render.png import Band, Effort, compress, png_of, rows_of

BANDS_KEPT = 512


_Piece: TypeAlias = tuple[int, int, int, int, Image.Image | int, Image.Image | None]
"""Top, bottom, left, right, a sprite or a colour's index, and a mask."""


@dataclass(frozen=True, slots=True)
class _Slice:
    """Rows that no piece straddles. Sprites are made once, so they are told apart by identity."""

    top: int
    bottom: int
    identities: tuple[object, ...]
    backdrop: Image.Image = field(compare=False)
    pieces: Sequence[_Piece] = field(compare=False)
    """Holding them keeps their ids from being used again."""


class Collage:
    """A `Canvas`. The backdrop and whatever is pasted must never change afterwards."""

    def __init__(self, backdrop: Image.Image) -> None:
        self.height = backdrop.height
        self._backdrop = backdrop
        self._pieces: list[_Piece] = []

    def paste(self, im: Image.Image | int, box: Any, mask: Image.Image | None = None) -> None:
        if isinstance(im, int):
            left, top, right, bottom = box
        else:
            (left, top), (width, height) = box, im.size
            right, bottom = left + width, top + height
        self._pieces.append((top, bottom, left, right, im, mask))

    def image(self) -> Image.Image:
        return _pasted(self._backdrop.copy(), self._pieces, 0, 0)

    def png(self, aim: int) -> bytes:
        """If it comes to `aim` bytes or more, it is compressed harder: its largest band first."""
        width, slices = self._backdrop.width, list(self._slices())
        bands = [_band(each, Effort.QUICK) if each.pieces else _bare_band(each) for each in slices]
        if len(png := png_of(width, bands)) < aim:
            return png
        largest = max(range(len(bands)), key=lambda place: len(bands[place].deflated))
        bands[largest] = _band(slices[largest], Effort.HARDER)
        if len(png := png_of(width, bands)) < aim:
            return png
        return png_of(width, [_band(each, Effort.HARDEST) for each in slices])

    def _slices(self) -> Iterator[_Slice]:
        for top, bottom in pairwise(self._cuts()):
            pieces = [piece for piece in self._pieces if piece[0] < bottom and piece[1] > top]
            identities = id(self._backdrop), *[(piece[:4], id(piece[4])) for piece in pieces]
            yield _Slice(top, bottom, identities, self._backdrop, pieces)

    def _cuts(self) -> list[int]:
        """The picture's ends, and those of each stretch of bare backdrop."""
        cuts, reached = {0, self.height}, 0
        for top, bottom in sorted([piece[:2] for piece in self._pieces]):
            if top > reached:
                cuts |= {reached, top}
            if bottom > reached:
                reached = bottom
        return sorted(cut for cut in {*cuts, reached} if cut <= self.height)


@lru_cache(maxsize=BANDS_KEPT)
def _band(part: _Slice, effort: Effort) -> Band:
    rows = rows_of(part.backdrop, part.top, part.bottom)
    return compress(_pasted(rows, part.pieces, 1, -part.top), effort)


@lru_cache(maxsize=2048)
def _bare_band(part: _Slice) -> Band:
    return compress(rows_of(part.backdrop, part.top, part.bottom), Effort.HARDEST)


def _pasted(image: Image.Image, pieces: Sequence[_Piece], across: int, down: int) -> Image.Image:
    paste = image.im.paste  # The checks in `Image.paste` take as long as a small sprite does.
    for top, bottom, left, right, paint, mask in pieces:
        box = left + across, top + down, right + across, bottom + down
        source = paint if isinstance(paint, int) else paint.im
        if mask is None:
            paste(source, box)
        else:
            paste(source, box, mask.im)
    return image
