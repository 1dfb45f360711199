"""A sprite is a small picture that is made once, and pasted ever after."""

from typing import NamedTuple

from PIL import Image

from render import palette
from render.palette import Colour


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, onto: Image.Image, x: float, y: float) -> None:
        onto.paste(self.image, (round(x), round(y)), self.mask)

    def centre(self, onto: Image.Image, x: float, y: float) -> None:
        self.paste(onto, x - self.image.width / 2, y - self.image.height / 2)


def fill(image: Image.Image, x: int, y: int, width: int, height: int, colour: Colour) -> None:
    image.paste(palette.index_of(colour), (x, y, x + width, y + height))


def plain(width: int, height: int, colour: Colour) -> Image.Image:
    return palette.to_palette(Image.new("RGB", (1, 1), colour)).resize((width, height))
