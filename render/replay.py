"""This module films whole games as animated GIFs: one alone, or a race side by side."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine.message import Say, _
from engine.moves import DRAW, Line
from engine.play import positions_along
from engine.position import Position, seen_by_player
from engine.variant import Variant
from engine.words import counted
from render import palette
from render.boards import racer_name
from render.frame import Frame
from render.gif import film
from render.layout import MARGIN, WIDTH, layout_for
from render.sketch import Sketch, lettering, text_width
from render.sprite import Sprite, plain
from render.table import draw_table, made

MAX_RACERS = 4
"""More would be too small to follow on a phone."""
_BAR_HEIGHT = 44
_GUTTER = 6


class _Reel:
    """A reel draws one game's picture after any number of moves."""

    def __init__(
        self, rules: Variant, start: Position, line: Line, four_colour: bool, say: Say
    ) -> None:
        self._rules, self._line, self._four_colour, self._say = rules, line, four_colour, say
        self.positions = list(positions_along(rules, start, line))

    def picture(self, played: int, count: int, unit: str = "move") -> Image.Image:
        seen = seen_by_player(self.positions[played])
        marks = made(self._rules, self._line[played - 1]) if played else ()
        won = self._say(_("Won!")), self._say(counted(count, unit))
        banner = won if seen.won else None
        return draw_table(Frame(self._rules, seen, marks, banner, self._four_colour))


def replay_gif(
    rules: Variant,
    start: Position,
    line: Line,
    max_bytes: int,
    *,
    four_colour: bool = False,
    say: Say = str,
    numbers: Sequence[int] | None = None,
    unit: str = "move",
) -> bytes:
    """Film a game in about 15 seconds. `numbers` gives the table's count after each move."""
    reel = _Reel(rules, start, line, four_colour, say)
    counts = [0, *(numbers or range(1, len(line) + 1))]

    def picture(played: int) -> Image.Image:
        table = reel.picture(played, counts[played], unit)
        image = plain(WIDTH, _BAR_HEIGHT + table.height, palette.SHADE)
        _draw_bar(image, 0, 0, WIDTH, f"{counts[played]} / {counts[-1]}", played / (len(line) or 1))
        image.paste(table, (0, _BAR_HEIGHT))
        return image

    # Of a run of draws onto the waste, only the last is shown.
    folded = {n for n, pair in enumerate(pairwise(line), 1) if rules.draw and pair == (DRAW, DRAW)}
    return film(picture, [n for n in range(len(line) + 1) if n not in folded], max_bytes)


def race_gif(
    rules: Variant,
    start: Position,
    runs: Sequence[tuple[str, Line]],
    max_bytes: int,
    *,
    four_colour: bool = False,
    say: Say = str,
) -> bytes:
    """Film the first `MAX_RACERS` runs, each a name and a line, side by side and move for move."""
    if not (runs := runs[:MAX_RACERS]):
        raise ValueError("A race's replay needs at least one run.")
    reels = [_Reel(rules, start, line, four_colour, say) for _name, line in runs]
    names = [
        f"{number}. {racer_name(name, number, say)}" for number, (name, _line) in enumerate(runs, 1)
    ]
    width, height = WIDTH // 2, _BAR_HEIGHT + layout_for(rules).height // 2
    across, down = min(len(runs), 2), (len(runs) + 1) // 2

    @lru_cache(maxsize=MAX_RACERS)  # A racer who has stopped is not drawn again.
    def small_table(reel: _Reel, played: int) -> Image.Image:
        return palette.to_palette(reel.picture(played, played).convert("RGB").reduce(2))

    def picture(moment: int) -> Image.Image:
        image = plain(across * (width + _GUTTER) - _GUTTER, down * height, palette.SHADE)
        for place, (name, reel) in enumerate(zip(names, reels, strict=True)):
            x, y = place % 2 * (width + _GUTTER), place // 2 * height
            played = min(moment, len(reel.positions) - 1)
            image.paste(small_table(reel, played), (x, y + _BAR_HEIGHT))
            _draw_bar(
                image,
                x,
                y,
                width,
                str(played),
                reel.positions[played].cards_home / rules.goal.cards,
            )
            _name_plate(name, width - 100).paste(image, x + MARGIN, y)
        return image

    return film(picture, range(max(len(reel.positions) for reel in reels)), max_bytes)


def _draw_bar(image: Image.Image, x: int, y: int, width: int, count: str, share: float) -> None:
    """Draw a table's count of moves, over a line that grows with the game."""
    words = lettering(count, 20, palette.PAPER, palette.SHADE)
    words.paste(image, x + width - MARGIN - words.image.width, y)
    line = x, y + _BAR_HEIGHT - 5, x + round(width * share), y + _BAR_HEIGHT
    image.paste(palette.index_of(palette.GOLD), line)


@lru_cache(maxsize=MAX_RACERS)
def _name_plate(name: str, room: int) -> Sprite:
    width = min(text_width(name, 22), room)
    sketch = Sketch(width + 2, _BAR_HEIGHT - 5)
    sketch.text((width / 2 + 1, 20), name, 22, palette.GOLD, room)
    return sketch.sprite(palette.SHADE)
