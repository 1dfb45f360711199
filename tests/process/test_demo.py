"""`solitaire-bot demo` is asked for what its page would ask for."""

import asyncio
import os
import sys

import aiohttp
import pytest
from yarl import URL

PYTHON = os.environ.get("DEMO_PYTHON", sys.executable)
"""`make test-unpinned` names one whose libraries were installed with no constraints."""


@pytest.mark.long
async def test_the_demo_shows_a_dealt_game_and_turns_no_action_away(tmp_path):
    process = await asyncio.create_subprocess_exec(
        PYTHON, "-m", "bot", "demo", "--no-browser", stdout=asyncio.subprocess.PIPE
    )
    try:
        url = URL((await process.stdout.readline()).decode().split()[-1])
        assert url.host == "127.0.0.1"
        headers = {"X-Simcord-Capability": url.fragment}
        async with aiohttp.ClientSession(url.origin(), headers=headers) as page:
            state = await (await page.post("/api/pages", json={})).json()
            assert "draw 3" in str(state["messages"])
            page.headers["X-Simcord-Context"] = state["context"]["id"]
            for sequence in range(1, 200):  # Enough to span the demo's own work on the clock.
                action = {
                    "protocol_version": 3,
                    "kind": "refresh",
                    "sequence": sequence,
                    "request_id": str(sequence),
                    "generation": state["context"]["generation"],
                    "bot_generation": state["botGeneration"],
                }
                receipt = await (await page.post("/api/action", json=action)).json()
                assert receipt.get("settlement") == "settled", receipt
    finally:
        process.terminate()
    assert await process.wait() == 0
    assert not list(tmp_path.glob("*.db"))
