"""Finds the click rate that 2,000 tables hold with p99 under 250 ms, then overloads and soaks."""

import argparse
import asyncio
import gc
from statistics import median

from benchmarks.crowd import Crowd, QuickDiscord
from benchmarks.frames import plain_cost
from benchmarks.rig import Regular, in_every_game, resident_by_process, running_bot
from engine.games import KLONDIKE
from tests.support.process import BotProcess

TABLES, SOAK_TABLES = 2000, 180
STEP_SECONDS, OVERLOAD_SECONDS = 8, 4
LIMIT_MS = 250
FIRST_RATE, COARSE_STEP, FINE_STEP = 100.0, 1.25, 1.07


class Staircase:
    """Finds a bot's rate: up after each step that it holds, and down after any other."""

    def __init__(self, crowd: Crowd) -> None:
        self.crowd, self._rate = crowd, FIRST_RATE
        self.held: list[int] = []
        self.at_the_edge = False

    @property
    def peak(self) -> float:
        """This is the median rate held since the first failure, or else the next to try."""
        return median(self.held or [self._rate])

    async def step(self) -> None:
        rate = round(self._rate)
        outcome = await self.crowd.offer(rate, rate * STEP_SECONDS)
        print(
            f"At {rate}/s: p99 {outcome.p99:.0f} ms, {len(outcome.refused)} busy",
            flush=True,
        )
        gc.collect()
        if outcome.p99 > LIMIT_MS or outcome.refused:
            self.at_the_edge, self._rate = True, rate / FINE_STEP
        elif self.at_the_edge:
            self.held.append(rate)
            self._rate *= FINE_STEP
        else:
            self._rate *= COARSE_STEP


async def seat_players(bot: BotProcess) -> Crowd:
    crowd = Crowd(bot.discord, [await Regular(bot, KLONDIKE[3]).sit() for _ in range(TABLES)])
    await crowd.offer(500, 3000)  # A rush, so that every cache is warm.
    return crowd


async def overload(crowd: Crowd, peak: float, times: int) -> float:
    """Returns the rate served, counting the time that the last answers took."""
    rate = peak * times
    served, refused, seconds = await crowd.offer(rate, round(rate * OVERLOAD_SECONDS))
    print(
        f"Offered {(len(served) + len(refused)) / seconds:.0f}/s ({times}×): "
        f"served {len(served) / seconds:.0f}/s in a median {median(served):.0f} ms; "
        f"{len(refused) / seconds:.0f}/s told busy in {median(refused or [0]):.0f} ms",
        flush=True,
    )
    gc.collect()
    return len(served) / seconds


async def measure(ours: Staircase, rounds: int) -> None:
    """A shared machine's speed drifts, so the figures are taken in turns, and medians count."""
    while not ours.at_the_edge:
        await ours.step()
    served: dict[int, list[float]] = {2: [], 4: []}
    plain_rates = []
    for _ in range(rounds):
        await ours.step()
        plain_rates.append(1000 / plain_cost(KLONDIKE[3].key)[0])
        for times, rates in served.items():
            rates.append(await overload(ours.crowd, ours.peak, times))
    if not ours.held:
        print("It held no rate at its edge. Take more rounds.")
        return
    plain = median(plain_rates)
    print(f"Held {ours.peak:.0f}/s: {ours.peak / plain:.2f}× a core's {plain:.0f} plain PNG saves")
    for times, rates in served.items():
        rate = median(rates)
        print(f"Offered {times}× its peak, it served {rate:.0f}/s: {rate / ours.peak:.0%} of it")


async def soak(bot: BotProcess, rate: float, clicks: int) -> None:
    players = await in_every_game(bot, SOAK_TABLES)
    crowd, readings = Crowd(bot.discord, [await player.sit() for player in players]), []
    for _ in range(5 if clicks else 0):
        await crowd.offer(rate, clicks // 5)
        readings.append(resident_by_process(bot))
    print(f"MB resident over {clicks:,} more clicks, in every game:", *readings, sep="\n")


async def main(rounds: int, soak_clicks: int) -> None:
    async with running_bot(kind=QuickDiscord) as bot:
        ours = Staircase(await seat_players(bot))
        gc.disable()  # The load generator's own pauses would be charged to the bot.
        await measure(ours, rounds)
        gc.enable()
        print(f"MB resident: {resident_by_process(bot)}")
        await soak(bot, ours.peak / 2, soak_clicks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=15_000, help="clicks to watch memory over")
    parser.add_argument("--rounds", type=int, default=5, help="steps that it takes at its edge")
    options = parser.parse_args()
    asyncio.run(main(options.rounds, options.soak))
