"""Measures what a whole click costs the real process, in CPU, requests and latency."""

import argparse
import asyncio
from contextlib import suppress
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from benchmarks.frames import plain_cost
from benchmarks.rig import Regular, cpu_ms, running_bot
from bot.workers.jobs import review_game
from bot.workers.pool import Workers
from engine.deals import deal_from_code
from engine.games import CAST_OUT_NINES, KLONDIKE, VARIANTS
from engine.variant import Variant
from tests.support.process import BotProcess


async def play(bot: BotProcess, rules: Variant, clicks: int) -> tuple[float, list[float]]:
    """Returns CPU milliseconds a click, and each click's latency. Dealing is not counted."""
    cpu, latencies = 0.0, []
    while len(latencies) < clicks:
        player = await Regular(bot, rules).sit()
        began = cpu_ms(bot)
        while not player.is_done:
            sent = perf_counter()
            assert await player.move()
            latencies.append((perf_counter() - sent) * 1000)
        cpu += cpu_ms(bot) - began
    return cpu / len(latencies), latencies


async def each_game(bot: BotProcess, keys: list[str], count: int) -> None:
    """A shared machine's speed drifts, so the two take turns, and the median round counts."""
    print("| Game | Click, ms of CPU | Of a plain frame |")
    for key in keys:
        rules, rounds = VARIANTS[key], []
        await play(bot, rules, 200)  # To fill the caches of sprites.
        for _ in range(count):
            cpu, _ = await play(bot, rules, 200)
            rounds.append((cpu, cpu / plain_cost(key)[0]))
        cpu, of_plain = map(median, zip(*rounds, strict=True))
        print(f"| {rules.title} | {cpu:.1f} | {of_plain:.2f} |", flush=True)


def requests_made(bot: BotProcess) -> int:
    return sum(bot.discord.calls[method] for method in ("GET", "POST", "PATCH", "PUT", "DELETE"))


async def late_against_early(bot: BotProcess) -> None:
    early, late = [await Regular(bot, KLONDIKE[1]).deal(deal="banana") for _ in range(2)]
    for player, moves in ((early, 10), (late, 1010)):  # The stock comes round every 25 draws.
        for _ in range(moves):
            await player.press("Draw")
    times, requests = {early: [], late: []}, requests_made(bot)
    for _ in range(100):
        for player, spent in times.items():
            began = perf_counter()
            await player.press("Draw")
            await player.press("Undo")
            spent.append(perf_counter() - began)
    print(
        f"A click at move 1,010 against move 10: {median(times[late]) / median(times[early]):.2f}×"
    )
    print(f"HTTP requests a click: {(requests_made(bot) - requests) / 400:.2f}")


async def beside_busy_workers(bot: BotProcess) -> None:
    _, idle = await play(bot, KLONDIKE[3], 800)
    workers, search = (
        Workers(slots=3, queue=0),
        partial(review_game, CAST_OUT_NINES, deal_from_code(CAST_OUT_NINES, "hard"), (), 60),
    )
    searches = asyncio.gather(*(workers.run(search, 60) for _ in range(3)))
    await asyncio.sleep(1)
    _, busy = await play(bot, KLONDIKE[3], 800)
    assert not searches.done()
    searches.cancel()
    with suppress(asyncio.CancelledError):
        await searches
    for name, times in (("idle", idle), ("searching", busy)):
        print(
            f"Latency, workers {name}: median {median(times):.1f} ms, "
            f"p99 {quantiles(times, n=100)[-1]:.1f} ms"
        )


async def main(keys: list[str], rounds: int) -> None:
    async with running_bot() as bot:
        await each_game(bot, keys, rounds)
        await late_against_early(bot)
        await beside_busy_workers(bot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike-3"])
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    asyncio.run(main(options.variants, options.rounds))
