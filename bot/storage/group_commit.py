"""Lets writes that arrive together share a commit, and so one wait for the disk."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from bot.errors import StorageUnavailable
from bot.storage.database import Transaction, Write


class _Pending(NamedTuple):
    write: Write
    outcome: asyncio.Future[Exception | None]


class GroupCommit:
    def __init__(self, transaction: Callable[[], AbstractAsyncContextManager[Transaction]]) -> None:
        self._transaction = transaction
        self._waiting: list[_Pending] = []
        self._committer: asyncio.Task[None] | None = None

    async def commit(self, write: Write) -> None:
        pending = _Pending(write, asyncio.get_running_loop().create_future())
        self._waiting.append(pending)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        if error := await pending.outcome:
            raise error

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._settle(group)

    async def _settle(self, group: Sequence[_Pending]) -> None:
        error = await self._attempt([pending.write for pending in group])
        own_fault = error and not isinstance(error, StorageUnavailable)
        for pending in group:
            if own_fault and len(group) > 1:  # One write's failure must not be the others'.
                await self._settle([pending])
            elif not pending.outcome.cancelled():
                pending.outcome.set_result(error)

    async def _attempt(self, writes: Sequence[Write]) -> Exception | None:
        try:
            async with self._transaction() as transaction:
                for write in writes:
                    await write(transaction)
        except Exception as error:
            return error
        return None
