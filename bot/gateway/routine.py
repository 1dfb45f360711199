"""A routine is work that repeats for as long as the bot runs."""

import asyncio
from contextlib import suppress
from typing import NoReturn

import discord

from bot.gateway.failures import Job, run_logged


class Routine:
    """It counts elapsed time from the end of each round, and so never makes up missed ones.

    `discord.ext.tasks` goes by the wall clock, a step of which would stall it or set off a flood.
    """

    def __init__(self, client: discord.Client, seconds: float, work: Job) -> None:
        self.work = work
        self._client, self._seconds = client, seconds
        self._alarm = f"routine_{id(self)}"
        self.task = asyncio.create_task(self._repeat())

    def wake(self) -> None:
        """Begin the next round now."""
        self._client.dispatch(self._alarm)

    async def _repeat(self) -> NoReturn:
        await self._client.wait_until_ready()
        while True:
            await run_logged(self.work)
            with suppress(TimeoutError):
                await self._client.wait_for(self._alarm, timeout=self._seconds)
            self.wake()  # discord.py forgets a wait that timed out only when its event next comes.
