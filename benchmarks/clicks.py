"""What a whole click costs the real process: CPU, requests and latency."""

import argparse
import asyncio
from contextlib import suppress
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from benchmarks.frames import plain_cost
from benchmarks.rig import Regular, cpu_ms, running_bot, running_release
from bot.workers.jobs import review_game
from bot.workers.pool import Workers
from engine.deals import deal_from_code
from engine.games import KLONDIKE, SPIDER, VARIANTS
from engine.rules import Rules
from tests.support.process import BotProcess


async def play(bot: BotProcess, rules: Rules, clicks: int) -> tuple[float, list[float]]:
    """CPU milliseconds a click, and each click's latency. Dealing is not counted."""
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
    """A shared machine's speed drifts, so all three take turns, and the median round counts."""
    print("| Game | Click, ms of CPU | Of a plain frame | Of the release's click |")
    async with running_release() as release:
        for key in keys:
            rules, rounds = VARIANTS[key], []
            for each in (bot, release):
                await play(each, rules, 300)
            for _ in range(count):
                (now, _), (then, _) = [await play(each, rules, 300) for each in (bot, release)]
                rounds.append((now, now / plain_cost(key)[0], now / then))
            cpu, of_plain, of_release = map(median, zip(*rounds, strict=True))
            print(f"| {rules.title} | {cpu:.1f} | {of_plain:.2f} | {of_release:.2f} |", flush=True)


async def late_against_early(bot: BotProcess) -> None:
    early, late = [await Regular(bot, KLONDIKE[1]).deal(deal="banana") for _ in range(2)]
    for player, moves in ((early, 10), (late, 1010)):  # The stock comes round every 25 draws.
        for _ in range(moves):
            await player.press("Draw")
    times, requests = {early: [], late: []}, bot.discord.calls.total()
    for _ in range(100):
        for player, spent in times.items():
            began = perf_counter()
            await player.press("Draw")
            await player.press("Undo")
            spent.append(perf_counter() - began)
    print(
        f"A click at move 1,010 against move 10: {median(times[late]) / median(times[early]):.2f}×"
    )
    print(f"HTTP requests a click: {(bot.discord.calls.total() - requests) / 400:.2f}")


async def beside_busy_workers(bot: BotProcess) -> None:
    _, idle = await play(bot, KLONDIKE[3], 800)
    workers, search = (
        Workers(slots=3, queue=0),
        partial(review_game, SPIDER[4], deal_from_code(SPIDER[4], "hard"), (), 60),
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
        await each_game(bot, keys or list(VARIANTS), rounds)
        for part in () if keys else (late_against_early, beside_busy_workers):
            await part(bot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="measure only these games' clicks")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    asyncio.run(main(options.variants, options.rounds))
