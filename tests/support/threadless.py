"""SQLite runs here on the event loop, since the trips to its thread are a fifth of a story's cost.

A test of things that happen at once is marked `concurrent`, and keeps the threads.
"""

import asyncio
import sqlite3


class _Awaited:
    """Each method of a `sqlite3` object is awaited, and lets other tasks run as a thread would."""

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        if not callable(attribute := getattr(self._target, name)):
            return attribute

        async def call(*arguments):
            result = attribute(*arguments)
            await asyncio.sleep(0)
            return _Awaited(result) if isinstance(result, sqlite3.Cursor) else result

        return call

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()


class _Connection(sqlite3.Connection):
    def execute_fetchall(self, *query):
        return self.execute(*query).fetchall()


def connect(path, **options):
    """It stands in for `aiosqlite.connect`."""
    return _Awaited(sqlite3.connect(path, factory=_Connection, **options))
