"""A picture as a list of things to paste, so that only the rows which need it are drawn."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from PIL import Image

from render.png import Band, Effort, bordered, compress, png_of
from render.sprite import Sprite

BANDS_KEPT = 64
"""A dozen tables' worth. Keeping 2,000 tables' took 140 MB, and served 7% more clicks."""

_Piece: TypeAlias = tuple[int, int, int, Sprite]
"""Top, bottom, left, and what lies there."""


class Backdrop:
    def __init__(self, image: Image.Image) -> None:
        self.size, self.bordered = image.size, bordered(image)

    def copy(self) -> Image.Image:
        return self.bordered.crop((1, 1, *self.bordered.size))


class Collage:
    def __init__(self, backdrop: Backdrop) -> None:
        self.width, self.height = backdrop.size
        self._backdrop = backdrop
        self._pieces: list[_Piece] = []

    def add(self, sprite: Sprite, x: int, y: int) -> None:
        self._pieces.append((y, y + sprite.height, x, sprite))

    def image(self) -> Image.Image:
        return _pasted(self._backdrop.copy(), self._pieces, 0, 0)

    def png(self, aim: int) -> bytes:
        """If it comes to `aim` bytes or more, it is compressed harder: its largest band first."""
        slices = [
            (self._backdrop, top, bottom, self._within(top, bottom))
            for top, bottom in pairwise(self._cuts())
        ]
        bands = [_band(*each, Effort.QUICK) if each[3] else _bare(*each[:3]) for each in slices]
        if len(png := png_of(self.width, bands)) < aim:
            return png
        largest = max(range(len(bands)), key=lambda place: len(bands[place].deflated))
        bands[largest] = _band(*slices[largest], Effort.HARDER)
        if len(png := png_of(self.width, bands)) < aim:
            return png
        return png_of(self.width, [_band(*each, Effort.HARDEST) for each in slices])

    def _within(self, top: int, bottom: int) -> tuple[_Piece, ...]:
        return tuple([piece for piece in self._pieces if piece[0] < bottom and piece[1] > top])

    def _cuts(self) -> list[int]:
        """The picture's ends, and those of each stretch of bare backdrop."""
        cuts, reached = {0, self.height}, 0
        for top, bottom in sorted({piece[:2] for piece in self._pieces}):
            if top > reached:
                cuts |= {reached, top}
            if bottom > reached:
                reached = bottom
        return sorted(cut for cut in {*cuts, reached} if cut <= self.height)


@lru_cache(maxsize=BANDS_KEPT)
def _band(
    backdrop: Backdrop, top: int, bottom: int, pieces: Sequence[_Piece], effort: Effort
) -> Band:
    rows = backdrop.bordered.crop((0, top, backdrop.bordered.width, bottom + 1))
    return compress(_pasted(rows, pieces, 1, 1 - top), effort)


@lru_cache(maxsize=2048)
def _bare(backdrop: Backdrop, top: int, bottom: int) -> Band:
    """Kept apart, since these are few and small, and every table of a game shares them."""
    return _band.__wrapped__(backdrop, top, bottom, (), Effort.HARDEST)


def _pasted(image: Image.Image, pieces: Sequence[_Piece], across: int, down: int) -> Image.Image:
    paste = image.im.paste  # The checks in `Image.paste` take as long as a small sprite does.
    for y, _, x, sprite in pieces:
        x, y = x + across, y + down
        for left, top, right, bottom, pixels, mask in sprite.strips:
            paste(pixels, (x + left, y + top, x + right, y + bottom), *mask)
    return image
