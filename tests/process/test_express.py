"""Saying "busy" on a bare socket, and the ordinary way when that goes wrong."""

import asyncio

from bot.traffic import MAX_WORKING
from tests.support.loopback import Fault, LoopbackDiscord
from tests.support.process import BotProcess, Player


async def test_every_click_of_a_flood_is_played_or_told_that_the_bot_is_busy(tmp_path):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        players = [await Player(discord, n + 1).deal(deal="a") for n in range(MAX_WORKING + 40)]
        # The second flood finds the first one's connections.
        for faults in ([], [Fault(429), Fault(lost=True), Fault(502)]):
            discord.faults.extend(faults)
            async with bot.frozen():
                clicks = [await player.send("Draw") for player in players]
            answers = await asyncio.gather(*map(Player.answer, players, clicks))
            told = [answer for answer in answers if "busy" in answer["content"]]
            assert 0 < len(told) <= 40
            assert all(answer["flags"] == 64 for answer in told)
            assert [len(click.posts) for click in clicks].count(1) == len(told)
        assert "Traceback" not in bot.log
