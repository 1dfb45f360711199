"""This compares a frame with plain Pillow's: the same picture in RGB, with PNG's defaults."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from random import Random
from statistics import median
from time import process_time
from timeit import timeit
from typing import TypeVar

from PIL import Image

from engine.deals import deal_from_code
from engine.families import advise
from engine.games import CAST_OUT_NINES, KLONDIKE, VARIANTS
from engine.play import apply_line
from engine.position import seen_by_player
from engine.solver.winnable import winnable_deal
from render.marks import made
from render.replay import replay_gif
from render.table import Frame, draw_table, table_png

T = TypeVar("T")


def mid_game_frames(key: str) -> list[Frame]:
    """Collect the middle half of some games played by Hint."""
    rules, frames = VARIANTS[key], []
    for number in range(4):
        position, game = rules.opening(deal_from_code(rules, f"frames-{number}").deck), []
        while advice := advise(rules, seen_by_player(position)):
            position = apply_line(rules, position, advice.line)
            game.append(Frame(rules, seen_by_player(position), made(rules, advice.line[-1])))
        frames += game[len(game) // 4 : len(game) * 3 // 4 : 5]
    return frames


def cost(draw: Callable[[T], bytes], frames: list[T]) -> tuple[float, float]:
    """Return the median CPU milliseconds and kilobytes, with the sprites made beforehand.

    Each frame is timed in five passes, and its best counts: a shared machine only ever adds time.
    """
    sizes = [len(draw(frame)) / 1000 for frame in frames]
    passes = [
        [timeit(partial(draw, frame), timer=process_time, number=1) for frame in frames]
        for _ in range(5)
    ]
    return median(map(min, zip(*passes, strict=True))) * 1000, median(sizes)


def _plain_png(image: Image.Image) -> bytes:
    image.save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def plain_cost(key: str) -> tuple[float, float]:
    """Only saving is counted, and not drawing the picture or converting it to RGB."""
    return cost(_plain_png, [draw_table(frame).convert("RGB") for frame in mid_game_frames(key)])


def main() -> None:
    for rules in (KLONDIKE[3], CAST_OUT_NINES):
        deal = winnable_deal(rules, Random(0), lambda: True)
        began = process_time()
        gif = replay_gif(rules, rules.opening(deal.deck), deal.solution, 10**7)
        print(
            f"{rules.title}, GIF of {len(deal.solution)} moves: {process_time() - began:.2f} s, "
            f"{len(gif) / 1e6:.2f} MB"
        )
    print("| Game | Frame, ms | Plain, ms | Times faster | Frame, kB | Plain, kB |")
    for key, rules in VARIANTS.items():
        (ms, size), (plain_ms, plain_size) = cost(table_png, mid_game_frames(key)), plain_cost(key)
        print(
            f"| {rules.title} | {ms:.1f} | {plain_ms:.1f} | {plain_ms / ms:.1f} | "
            f"{size:.1f} | {plain_size:.0f} |"
        )


if __name__ == "__main__":
    main()
