"""Kills the bot at random moments of play. Every answered move must be there, and only once."""

import asyncio
from random import Random

from benchmarks.rig import running_bot
from tests.support.process import Player, audit, kill_during_play

ROUNDS = 100


async def main() -> None:
    random = Random(0)
    async with running_bot() as bot:
        players = [await Player(bot.discord, number).deal(winnable=False) for number in range(1, 9)]
        for _ in range(ROUNDS):
            await kill_during_play(bot, players, random)
        moves = sum((await audit(bot.url)).values())
    print(f"{ROUNDS} kills, {moves:,} moves: none lost, none doubled")


if __name__ == "__main__":
    asyncio.run(main())
