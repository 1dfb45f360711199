"""A small picture that is made once, and pasted ever after."""

from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

from PIL import Image, ImageChops

from render import palette
from render.palette import Colour


class Sheet(Protocol):
    """Notes where sprites go, to paste them later."""

    @property
    def height(self) -> int: ...

    def add(self, sprite: "Sprite", x: int, y: int) -> None: ...


Canvas: TypeAlias = Image.Image | Sheet


class Strip(NamedTuple):
    """Some of a sprite's rows, in the form that Pillow's core pastes."""

    left: int
    top: int
    right: int
    bottom: int
    pixels: Any
    mask: tuple[Any, ...]
    """Empty for solid rows, which paste many times as fast."""


class _Art(NamedTuple):
    image: Image.Image
    mask: Image.Image


class Sprite(_Art):
    """Unpacks as a pair, but is equal only to itself, so that it can be part of a cache's key."""

    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

    @classmethod
    def compact(cls, image: Image.Image, mask: Image.Image) -> Self:
        """One whose image and strips are all views of the same pixels."""
        pixels = cls(image, mask)._pixels
        sprite = cls(Image.frombuffer("P", image.size, pixels, "raw", "P", 0, 1), mask)
        sprite.image.putpalette(image.getpalette() or [])
        sprite._pixels = pixels
        return sprite

    @cached_property
    def height(self) -> int:
        return self.image.height

    @cached_property
    def strips(self) -> list[Strip]:
        """They leave out a clear margin, which would make a hole in every row."""
        left, top, right, bottom = self.mask.getbbox() or (0, 0, 0, 0)
        holes = ImageChops.invert(self.mask.crop((left, top, right, bottom)).convert("L"))
        strips = []
        for has_holes, rows in groupby(holes.getprojection()[1]):
            box = left, top, right, (top := top + len(list(rows)))
            mask = (self.mask.crop(box).im,) if has_holes else ()
            strips.append(Strip(*box, self._view(*box).im, mask))
        return strips

    @cached_property
    def _pixels(self) -> bytes:
        """With a spare row, since Pillow wants whole rows from wherever a view starts."""
        return self.image.tobytes() + bytes(self.image.width)

    def _view(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        stride = self.image.width
        rest: Any = memoryview(self._pixels)[top * stride + left :]
        return Image.frombuffer("L", (right - left, bottom - top), rest, "raw", "L", stride, 1)

    def paste(self, onto: Canvas, x: float, y: float) -> None:
        if isinstance(onto, Image.Image):
            onto.paste(self.image, (round(x), round(y)), self.mask)
        else:
            onto.add(self, round(x), round(y))

    def centre(self, onto: Canvas, x: float, y: float) -> None:
        self.paste(onto, x - self.image.width / 2, y - self.height / 2)


@lru_cache(maxsize=256)
def block(width: int, height: int, colour: Colour) -> Sprite:
    return Sprite(plain(width, height, colour), Image.new("1", (width, height), 255))


def plain(width: int, height: int, colour: Colour) -> Image.Image:
    return palette.to_palette(Image.new("RGB", (1, 1), colour)).resize((width, height))
