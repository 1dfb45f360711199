"""The bot learns Discord's clock from the loopback Discord."""

from datetime import timedelta

import aiohttp
import pytest

from bot.gateway.clock import DiscordClock


@pytest.mark.parametrize("lead", [0, 600, -600])
async def test_an_interaction_that_is_replayed_late_does_not_set_the_clock_back(discord, lead):
    clock, trace = DiscordClock(), aiohttp.TraceConfig()
    trace.on_request_end.append(clock.note_response)
    discord.clock_lead = lead - 90
    missed = discord.snowflake()
    discord.clock_lead = lead
    async with aiohttp.ClientSession(trace_configs=[trace]) as http:
        await http.get(discord.settings["DISCORD_API_URL"])
    clock.note_interaction(missed)
    assert abs(clock.lead - timedelta(seconds=lead)) < timedelta(seconds=30)
