"""Measures the whole process tree's memory while members do their worst. It needs Linux."""

import argparse
import asyncio
from collections import Counter
from contextlib import suppress
from itertools import count
from time import monotonic

import psutil

from benchmarks.rig import in_every_game, running_bot
from bot.storage.schema import opened
from tests.support import process
from tests.support.process import BotProcess, Player

HARD_DEALS = (
    {"game": "freecell", "deal": "11982"},
    {"game": "cast-out-nines", "deal": "hard"},
    {"game": "spider", "suits": 4, "deal": "a"},
    {"game": "cast-out-nines", "deal": "harder"},
)
_user_ids = count(1)


def megabytes(bot: BotProcess) -> list[float]:
    """Lists each process's proportional set size, the bot's first. Shared pages count once."""
    parent, sizes = psutil.Process(bot.process.pid), []
    for each in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            sizes.append(each.memory_full_info().pss / 1e6)
    return sizes


async def fill_the_caches(bot: BotProcess, tables: int) -> None:
    for player in await in_every_game(bot, tables):
        await player.sit()
        while not player.is_done:
            await player.move()


async def keep_searching(bot: BotProcess, deal: dict, labels: list[str], seen: Counter) -> None:
    """Each round is a new member's, so that no limit on one member applies."""
    while True:
        player = await Player(bot.discord, next(_user_ids)).deal(**deal)
        for label in labels:
            if label in player.controls:
                answer = await player.press(label)
                seen[answer["content"] or "answered"] += 1


async def under_searches(bot: BotProcess, seconds: float) -> None:
    """The pool is emptied first, so that restocking and the searches for new games run too."""
    async with opened(bot.url) as database, database.transaction() as transaction:
        await transaction.execute("DELETE FROM deal_pool")
    seen: Counter[str] = Counter()
    errands = [
        *((deal, ["More", "Coach"]) for deal in HARD_DEALS),
        *[({"game": "cast-out-nines"}, ["Hint"]), ({"draw": 3}, ["Hint"] * 5)] * 2,
    ]
    tasks = [asyncio.create_task(keep_searching(bot, *errand, seen)) for errand in errands]
    peak, end = [0.0], monotonic() + seconds
    while monotonic() < end:
        peak = max(peak, megabytes(bot), key=sum)
        await asyncio.sleep(0.03)
    for task in tasks:
        if not task.cancel():
            task.result()
    print(f"At the peak: {sum(peak):.0f} MB ({' + '.join(f'{size:.0f}' for size in peak)})")
    print(f"Presses: {dict(seen)}")


async def main(tables: int, seconds: float) -> None:
    process.ANSWER_SECONDS = 120  # A search may wait behind several others.
    async with running_bot() as bot:
        print(f"Just started: {sum(megabytes(bot)):.0f} MB")
        await under_searches(bot, seconds)
        await fill_the_caches(bot, tables)
        print(f"After {tables} games, the bot alone: {megabytes(bot)[0]:.0f} MB")
        await under_searches(bot, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=110, help="games to fill the caches with")
    parser.add_argument("--seconds", type=float, default=40, help="of searches, each time")
    options = parser.parse_args()
    asyncio.run(main(options.tables, options.seconds))
