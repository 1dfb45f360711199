"""Raises the click rate on 2,000 open tables until p99 passes 250 ms; then overloads, and soaks."""

import argparse
import asyncio
import gc
from collections import deque
from collections.abc import Sequence
from itertools import count
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

from benchmarks.rig import Regular, resident_mb, running_bot, running_release
from bot.cli.run import run_loop
from engine.games import KLONDIKE
from tests.support.process import BotProcess

TABLES = 2000
STEP_SECONDS = 8
LIMIT_MS = 250
FIRST_RATE, RATE_STEP = 160, 20


class Outcome(NamedTuple):
    served: list[float]
    refused: list[float]

    @property
    def p99(self) -> float:
        return quantiles(self.served, n=100)[-1]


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


async def holds(idle: deque[Regular], rate: int) -> bool:
    outcome = await offer(idle, rate, rate * STEP_SECONDS)
    print(f"{rate}/s: p99 {outcome.p99:.0f} ms, {len(outcome.refused)} busy", flush=True)
    gc.collect()
    return outcome.p99 <= LIMIT_MS and not outcome.refused


async def seat_players(bot: BotProcess) -> deque[Regular]:
    idle = deque([await Regular(bot, KLONDIKE[3]).sit() for _ in range(TABLES)])
    await offer(idle, 500, 3000)  # A rush, so that every cache is warm.
    return idle


async def peaks(crowds: Sequence[deque[Regular]]) -> list[int]:
    """A shared machine's speed drifts, so the bots take turns, and a rate gets two tries."""
    held = [0] * len(crowds)
    for rate in count(FIRST_RATE, RATE_STEP):
        rising = [
            n for n, best in enumerate(held) if rate == FIRST_RATE or best == rate - RATE_STEP
        ]
        if not rising:
            break
        for n in rising:
            if await holds(crowds[n], rate) or await holds(crowds[n], rate):
                held[n] = rate
    return held


async def overload(idle: deque[Regular], peak: int, times: int) -> None:
    began = perf_counter()
    served, refused = await offer(idle, peak * times, peak * times * STEP_SECONDS)
    seconds = perf_counter() - began
    print(
        f"Offered {(len(served) + len(refused)) / seconds:.0f}/s ({times}×): "
        f"served {len(served) / seconds:.0f}/s, {len(served) / seconds / peak:.0%} of the peak, "
        f"in a median {median(served):.0f} ms; "
        f"{len(refused) / seconds:.0f}/s told busy in {median(refused or [0]):.0f} ms",
        flush=True,
    )
    gc.collect()


async def main(soak: int) -> None:
    async with running_bot() as bot:
        async with running_release() as release:
            idle, released = await seat_players(bot), await seat_players(release)
            gc.disable()  # The load generator's own pauses would be charged to the bot.
            peak, released_peak = await peaks([idle, released])
        print(f"Held {peak}/s, and the release {released_peak}/s: {peak / released_peak:.2f}×")
        for times in (2, 4):
            await overload(idle, peak, times)
        gc.enable()
        readings = [resident_mb(bot)]
        for _ in range(5 if soak else 0):
            await offer(idle, peak * 0.9, soak // 5)
            readings.append(resident_mb(bot))
        print(f"MB resident over {soak:,} more clicks:", *(f"{mb:.0f}" for mb in readings))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=100_000, help="clicks to watch memory over")
    run_loop(main(parser.parse_args().soak))
