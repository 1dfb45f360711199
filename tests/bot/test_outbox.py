"""The queue of channel edits, with jobs that stand in for requests."""

import asyncio

from bot.gateway import outbox
from bot.gateway.outbox import MAX_AT_ONCE, Outbox


async def test_jobs_that_wait_out_a_rate_limit_make_way_and_are_not_cancelled(monkeypatch):
    monkeypatch.setattr(outbox, "SLOT_SECONDS", 0.01)
    queue, limit_over, sent = Outbox(), asyncio.Event(), []

    async def limited():
        await limit_over.wait()
        sent.append("limited")

    async def elsewhere():
        sent.append("elsewhere")
        limit_over.set()

    for message in range(MAX_AT_ONCE):
        queue.submit(message, limited)
    queue.submit("elsewhere", elsewhere)
    await asyncio.wait_for(queue.drain(), 5)
    assert sent == ["elsewhere", *["limited"] * MAX_AT_ONCE]
