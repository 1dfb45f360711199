"""A sprite is a small picture that is sketched once, smoothly, and pasted ever after."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import inf
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from PIL import Image, ImageDraw, ImageFont

from render.palette import FELT, Colour, to_palette

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

OVERSAMPLE = 3
CAP_HEIGHT = 0.7
"""A capital is this share of the font's size."""
_NAME_LENGTH = 20
_IS_SOLID = [255 * (alpha > 40) for alpha in range(256)]


@cache
def font_file() -> bytes:
    return files("render").joinpath("fonts/BarlowSemiCondensed-Bold.ttf").read_bytes()


@lru_cache(maxsize=24)
def _font(height: float) -> ImageFont.FreeTypeFont:
    size = height * OVERSAMPLE / CAP_HEIGHT
    return ImageFont.truetype(BytesIO(font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str, height: float, room: float = inf) -> float:
    return min(_font(height).getlength(text) / OVERSAMPLE, room)


def fitted_height(text: str, height: int, room: float) -> int:
    """Shrink text that is too wide, by a quarter at most. Past that, its letters are narrowed."""
    share = room / max(text_width(text, height), room)
    return int(height * max(share, 0.75))


def has_glyph(character: str) -> bool:
    """The font draws the same box for every character that it lacks."""
    return bytes(_font(10).getmask(character)) != bytes(_font(10).getmask("\uffff"))


def drawable(name: str) -> str:
    """Return as much of a name as the font can draw, or nothing if that is under half of it."""
    plain = normalize("NFKC", name)[:_NAME_LENGTH]
    kept = "".join(c for c in plain if c == " " or (c.isprintable() and has_glyph(c)))
    letters, kept_letters = (sum(map(str.isalnum, text)) for text in (plain, kept))
    return " ".join(kept.split()) if 0 < letters <= 2 * kept_letters else ""


def _scaled(values: Iterable[float]) -> list[int]:
    return [round(value * OVERSAMPLE) for value in values]


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, onto: Image.Image, x: float, y: float) -> None:
        onto.paste(self.image, (round(x), round(y)), self.mask)

    def align_right(self, onto: Image.Image, right: float, y: float) -> None:
        self.paste(onto, right - self.image.width, y)

    def centre(self, onto: Image.Image, x: float, y: float) -> None:
        self.paste(onto, x - self.image.width / 2, y - self.image.height / 2)


class Sketch:
    """A sketch is drawn oversize and shrunk, because Pillow does not smooth the edges of shapes."""

    def __init__(self, width: float, height: float) -> None:
        # Alpha is premultiplied, or shrinking would first make a copy that was: 7 MB for a banner.
        self._image = Image.new("RGBa", (round(width) * OVERSAMPLE, round(height) * OVERSAMPLE))
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self,
        box: Box,
        radius: float,
        fill: Colour | None = None,
        outline: Colour | None = None,
        width: float = 1,
    ) -> None:
        left, top, right, bottom = _scaled(box)
        corners = (left, top, max(left, right - 1), max(top, bottom - 1))
        self._draw.rounded_rectangle(corners, radius * OVERSAMPLE, fill, outline, *_scaled([width]))

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        x, y = centre
        self._draw.ellipse(_scaled((x - radius, y - radius, x + radius, y + radius)), fill)

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon(_scaled(value for point in points for value in point), fill)

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        values = _scaled(value for point in points for value in point)
        self._draw.line(values, colour, max(1, *_scaled([width])), joint="curve")

    def text(self, at: Point, text: str, height: float, colour: Colour, room: float = inf) -> None:
        """Write capitals `height` tall, centred on a point, and narrowed if need be."""
        font = _font(height)
        natural = max(1, round(font.getlength(text)))
        letters = Image.new("L", (natural, round(height * OVERSAMPLE * 2)))
        ImageDraw.Draw(letters).text((0, letters.height * 0.75), text, 255, font, "ls")
        if natural > room * OVERSAMPLE:
            letters = letters.resize((round(room * OVERSAMPLE), letters.height))
        x, y = _scaled(at)
        self._image.paste(colour, (x - letters.width // 2, y - letters.height // 2), letters)

    def picture(self) -> Image.Image:
        """Return the finished drawing in full colour, clear wherever nothing was drawn."""
        return self._image.reduce(OVERSAMPLE).convert("RGBA")

    def sprite(self, backdrop: Colour = FELT) -> Sprite:
        """Return the finished drawing, with its edges blended for the colour it will lie on."""
        small = self.picture()
        flat = Image.alpha_composite(Image.new("RGBA", small.size, backdrop), small)
        mask = small.getchannel("A").point(_IS_SOLID, "1")
        return Sprite(to_palette(flat), _shared_mask(mask.size, mask.tobytes()))


@lru_cache(maxsize=64)
def _shared_mask(size: tuple[int, int], bits: bytes) -> Image.Image:
    """All cards of a size have one outline, and a mask takes as much memory as its picture."""
    return Image.frombytes("1", size, bits)


@lru_cache(maxsize=256)
def lettering(
    text: str, height: int, colour: Colour, room: float = inf, backdrop: Colour = FELT
) -> Sprite:
    width = text_width(text, height, room) + 2
    sketch = Sketch(width, height * 2)
    sketch.text((width / 2, height), text, height, colour, room)
    return sketch.sprite(backdrop)


@lru_cache(maxsize=512)
def tag(text: str, height: int, colour: Colour, fill: Colour) -> Sprite:
    """Draw text on a rounded label."""
    tall = round(height * 1.6)
    wide = round(max(tall, text_width(text, height) + height))
    sketch = Sketch(wide, tall)
    sketch.box((0, 0, wide, tall), tall / 2, fill)
    sketch.text((wide / 2, tall / 2), text, height, colour)
    return sketch.sprite()
