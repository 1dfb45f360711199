"""Child processes, which get none of the bot's secrets and are never left running."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")
_BUFFER = 2**19
"""Room for a queue of pictures, so that a child need not wait for a busy event loop to read."""


@asynccontextmanager
async def child(module: str) -> AsyncIterator[tuple[asyncio.StreamWriter, asyncio.StreamReader]]:
    """Runs a module, and gives its input and output. It must exit when its input ends."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name not in _SECRETS},
        limit=_BUFFER,
        pipesize=_BUFFER,
    )
    assert process.stdin
    assert process.stdout
    try:
        yield process.stdin, process.stdout
    finally:
        if not process.stdout.at_eof():  # One that is already exiting is left to be reaped.
            with suppress(ProcessLookupError):
                process.kill()
        process.stdin.close()
        await process.wait()
