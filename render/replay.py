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
from render.encoding import film
from render.layout import MARGIN, WIDTH, layout_for
from render.marks import made
from render.sketch import lettering
from render.table import Frame, draw_table

MAX_RACERS = 4
"""More would be too small to follow on a phone."""
_BAR_HEIGHT = 44
_GUTTER = 6


def frame_after(
    rules: Variant, position: Position, played: Line, count: str, say: Say = str
) -> Frame:
    """Mark the last move that was played. A win's banner gives the count."""
    marks = made(rules, played[-1]) if played else ()
    banner = (say(_("Won!")), say(count)) if position.won else None
    return Frame(rules, seen_by_player(position), marks, banner)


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
    positions = list(positions_along(rules, start, line))
    counts = [0, *(numbers or range(1, len(line) + 1))]

    def picture(played: int) -> Image.Image:
        count = counted(counts[played], unit)
        frame = frame_after(rules, positions[played], line[:played], count, say)
        table = draw_table(frame._replace(four_colour=four_colour))
        return _under_a_bar(table, f"{counts[played]} / {counts[-1]}", played / (len(line) or 1))

    # Of a run of draws onto the waste, only the last is shown.
    folded = {n for n, pair in enumerate(pairwise(line), 1) if rules.draw and pair == (DRAW, DRAW)}
    return film(picture, [n for n in range(len(line) + 1) if n not in folded], max_bytes)


def race_gif(
    rules: Variant,
    start: Position,
    runs: Sequence[tuple[str, Line]],
    max_bytes: int,
    say: Say = str,
) -> bytes:
    """Film the first `MAX_RACERS` runs, each a name and a line, side by side and move for move."""
    if not (runs := runs[:MAX_RACERS]):
        raise ValueError("A race's replay needs at least one run.")
    positions = [list(positions_along(rules, start, line)) for _name, line in runs]
    width, height = WIDTH // 2, _BAR_HEIGHT + layout_for(rules).height // 2
    across, down = min(len(runs), 2), (len(runs) + 1) // 2

    @lru_cache(maxsize=MAX_RACERS)  # A racer who has stopped is not drawn again.
    def panel(racer: int, played: int) -> Image.Image:
        (name, line), position = runs[racer], positions[racer][played]
        frame = frame_after(rules, position, line[:played], counted(played, "move"), say)
        table = draw_table(frame).convert("RGB").reduce(2)
        share = position.cards_home / rules.goal.cards
        image = _under_a_bar(palette.to_palette(table), str(played), share)
        name = f"{racer + 1}. {racer_name(name, racer + 1, say)}"
        lettering(name, 22, palette.GOLD, width - 100, palette.SHADE).paste(image, MARGIN, -2)
        return image

    def picture(moment: int) -> Image.Image:
        image = palette.plain(across * (width + _GUTTER) - _GUTTER, down * height, palette.SHADE)
        for racer, (_name, line) in enumerate(runs):
            corner = racer % 2 * (width + _GUTTER), racer // 2 * height
            image.paste(panel(racer, min(moment, len(line))), corner)
        return image

    return film(picture, range(max(map(len, positions))), max_bytes)


def _under_a_bar(table: Image.Image, count: str, share: float) -> Image.Image:
    """Head a table with its count of moves, over a line that grows with the game."""
    image = palette.plain(table.width, _BAR_HEIGHT + table.height, palette.SHADE)
    image.paste(table, (0, _BAR_HEIGHT))
    words = lettering(count, 20, palette.PAPER, backdrop=palette.SHADE)
    words.align_right(image, table.width - MARGIN, 0)
    palette.fill(image, 0, _BAR_HEIGHT - 5, round(table.width * share), 5, palette.GOLD)
    return image
