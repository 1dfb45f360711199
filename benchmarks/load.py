"""Raises the click rate on 2,000 open tables until p99 passes 250 ms; then overloads, and soaks."""

import argparse
import asyncio
import gc
import os
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

from benchmarks.frames import mid_game_frames
from benchmarks.rig import Regular, resident_mb, running_bot
from engine.games import KLONDIKE
from render.table import table_png

TABLES = 2000
STEP_SECONDS = 8
LIMIT_MS = 250


class Outcome(NamedTuple):
    served: list[float]
    refused: list[float]

    @property
    def p99(self) -> float:
        return quantiles(self.served, n=100)[-1]


def frames_a_second(_: int) -> float:
    frames = mid_game_frames("klondike-3")
    for frame in frames:
        table_png(frame)
    began = perf_counter()
    for drawn, frame in enumerate(cycle(frames)):
        if (spent := perf_counter() - began) > 5:
            return drawn / spent
        table_png(frame)
    raise AssertionError


async def offer(idle: deque[Regular], rate: float, clicks: int) -> Outcome:
    """Clicks keep to the schedule whatever the bot does, and are timed from when they were due."""
    outcome, began = Outcome([], []), perf_counter()

    async def click(player: Regular, due: float) -> None:
        served = await player.move()
        (outcome.served if served else outcome.refused).append((perf_counter() - due) * 1000)
        if player.is_done:
            table = player.table
            if (await player.sit()).table["content"]:
                player.table = table
        if not player.is_done:
            idle.append(player)

    async with asyncio.TaskGroup() as group:
        for number in range(clicks):
            due = began + number / rate
            while not idle or due > perf_counter():  # noqa: ASYNC110
                await asyncio.sleep(max(0.001, due - perf_counter()))
            group.create_task(click(idle.popleft(), due))
    return outcome


def drawing_limit() -> float:
    cores = os.cpu_count()
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        return sum(pool.map(frames_a_second, range(cores)))


async def holds(idle: deque[Regular], rate: int) -> bool:
    outcome = await offer(idle, rate, rate * STEP_SECONDS)
    print(f"{rate}/s: p99 {outcome.p99:.0f} ms, {len(outcome.refused)} busy", flush=True)
    gc.collect()
    return outcome.p99 <= LIMIT_MS and not outcome.refused


async def main(soak: int) -> None:
    # A shared machine's speed drifts. So the limit is the higher of two readings, before and
    # after, and a rate gets two tries.
    limit = await asyncio.to_thread(drawing_limit)
    async with running_bot() as bot:
        idle = deque([await Regular(bot, KLONDIKE[3]).sit() for _ in range(TABLES)])
        gc.disable()  # The load generator's own pauses would be charged to the bot.
        await offer(idle, 500, 3000)  # A rush, so that the painter is up and has its sprites.
        best = 0
        for rate in range(100, 2000, 20):
            if not (await holds(idle, rate) or await holds(idle, rate)):
                break
            best = rate
        limit = max(limit, await asyncio.to_thread(drawing_limit))
        print(f"Held {best}/s: {best / limit:.0%} of {limit:.0f} frames/s")
        served, refused = await offer(idle, best * 2, best * 2 * STEP_SECONDS)
        print(
            f"At {best * 2}/s: {len(served) / STEP_SECONDS:.0f}/s served in a median "
            f"{median(served):.0f} ms, "
            f"{len(refused) / STEP_SECONDS:.0f}/s told busy in {median(refused):.0f} ms",
            flush=True,
        )
        gc.enable()
        readings = [resident_mb(bot)]
        for _ in range(5 if soak else 0):
            await offer(idle, best * 0.9, soak // 5)
            readings.append(resident_mb(bot))
        print(f"MB resident over {soak:,} more clicks:", *(f"{mb:.0f}" for mb in readings))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=100_000, help="clicks to watch memory over")
    asyncio.run(main(parser.parse_args().soak))
