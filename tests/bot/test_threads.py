"""Races run in threads too, where Discord lets the bot do less than its permissions suggest."""

import discord

from cogs.posted.keeper import SWEEP_SECONDS
from tests.bot.test_race import LINE, started


async def test_a_race_needs_the_bot_to_be_in_its_private_thread(world):
    thread = await world.bot.get_channel(world.channel.id).create_thread(name="den")
    await thread.add_user(discord.Object(world.ann.id))
    [place] = world.channel.threads
    assert thread.type is discord.ChannelType.private_thread
    thread.guild._remove_thread(thread)  # Discord tells only a private thread's members of it.
    assert "Mention me here" in (await world.slash(world.ann, "race", place=place)).text


async def test_a_channel_that_refuses_a_scoreboard_is_not_asked_again_at_each_move(world):
    race, (ann, _) = await started(world, world.bob)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    for move in LINE[:3]:
        await ann.play([move])
        await world.env.advance_time(SWEEP_SECONDS)
    assert len(world.requests("PATCH", f"/messages/{race.id}")) == 1
