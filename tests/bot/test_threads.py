"""Races in threads, where Discord lets the bot do less than its permissions suggest."""

import discord

from cogs.race.ticker import TICK_SECONDS
from engine.games import KLONDIKE


async def test_a_race_needs_the_bot_to_be_in_its_private_thread(world):
    thread = await world.bot.get_channel(world.channel.id).create_thread(name="den")
    await thread.add_user(discord.Object(world.ann.id))
    [place] = world.channel.threads
    assert thread.type is discord.ChannelType.private_thread
    thread.guild._remove_thread(thread)  # Discord tells only a private thread's members of it.
    assert "Mention me here" in (await world.slash(world.ann, "race", place=place)).text


async def test_a_scoreboard_that_an_archived_thread_refuses_is_not_tried_again(world):
    await world.stock(KLONDIKE[1])
    race = await world.slash(world.ann, "race")
    await race.by(world.bob).press("Join")
    await race.press("Start")
    world.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=None)
    await world.env.advance_time(5 * TICK_SECONDS)
    assert len(world.requests("PATCH", "/channels")) == 1
