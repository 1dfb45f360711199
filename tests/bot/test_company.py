"""Spectators and co-op."""

import asyncio
import time

import discord
import pytest

from cogs.kit import channel
from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY, rigged

DEAL = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 5S 9C")


async def test_votes_show_on_the_table_and_the_player_takes_the_leader(any_world):
    world = any_world
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    draw = table.id_of("Draw")
    bob, cat = [await table.by(who).press("1") for who in (world.bob, world.cat)]
    assert bob.private
    assert (await table.game()).moves == 0
    await bob.choose("t1>f1")
    await bob.choose("t2>t3")
    await world.restart()
    await cat.choose("t2>t3")
    await cat.press("Cheer", "Cheer")
    assert "💡 7♥ to column 3 · 2 votes" in table.text
    assert "💡 A♤" not in table.text
    assert "👏 1" in table.text
    assert table.id_of("Draw") == draw

    await table.press("Take it")
    assert "7♥ to column 3" in table.text
    assert "💡" not in table.text
    await bob.choose("t1>f1")
    assert "The table has moved on" in bob.text
    assert "💡" not in table.text
    assert world.bob.mention in (await bob.press("Start my own game")).text


async def test_a_vote_leaves_the_players_open_menu_alone_and_can_be_turned_off(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    panel = await table.by(world.bob).press("Hint")
    await table.press("More")
    await panel.choose("d")
    await table.press("Suggestions: on", "Back")
    assert "💡" not in table.text
    assert "isn't taking suggestions" in (await panel.choose("d")).text


async def test_a_slow_spectator_edit_never_covers_a_newer_picture(world, monkeypatch):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    panel = await table.by(world.bob).press("1")
    real_edit = channel.edit

    async def overtaken(*args, **options):
        world.emit_click(world.ann, table, table.id_of("Draw"))
        await asyncio.to_thread(time.sleep, 0.2)  # SimCord would hold back `asyncio.sleep`.
        await real_edit(*args, **options)

    monkeypatch.setattr(channel, "edit", overtaken)
    await panel.choose("t1>f1")
    assert "1 move " in table.text
    assert "💡" not in table.text


async def test_watch_lists_only_public_games_in_channels_that_the_asker_can_see(any_world):
    world = any_world
    hidden = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        world.ann: discord.PermissionOverwrite(view_channel=True),
    }
    den = world.guild.create_text_channel("den", overwrites=hidden)
    await world.slash(world.ann, "new", game="deuces", place=den)
    await world.slash(world.ann, "new", game="freecell", private=True)
    table = await world.slash(world.ann, "new", place=world.guild.create_text_channel("hall"))
    await world.restart()
    listed = await world.slash(world.bob, "watch")
    assert f"/{world.guild.id}/{table.channel_id}/{table.id})" in listed.text
    assert listed.text.count("[Watch]") == 1
    assert (await world.slash(world.ann, "watch")).text.count("[Watch]") == 2
    await world.restart(after=3600)
    assert "Nobody is playing" in (await world.slash(world.bob, "watch")).text


async def test_a_co_op_game_credits_each_player_and_stays_off_the_boards(any_world):
    world = any_world
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await table.press("More", "Co-op")
    await table.choose(world.bob)
    assert (await table.by(world.cat).press("Draw")).private
    assert (await table.by(world.bob).press("More")).private
    await table.by(world.bob).play(line[:6])
    assert f"last move by {world.bob.mention}" in table.text
    await world.restart()
    await table.press("More", "Co-op", "Open to all")
    await table.by(world.cat).play(line[6:8])
    await table.press("More", "Co-op", "Only me")
    await table.play(line[8:])
    for who, moves in ((world.ann, 68), (world.bob, 6), (world.cat, 2)):
        assert f"{who.mention} · {moves} moves" in table.text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text


async def test_of_two_clicks_at_once_one_lands_and_the_other_is_told(world):
    table = await world.slash(world.ann, "new")
    await table.press("More", "Co-op", "Open to all")
    _, late = [world.emit_click(who, table, table.id_of("Draw")) for who in (world.bob, world.cat)]
    await world.env.settle()
    told = world.answer(late, world.cat)
    assert told.private
    assert f"{world.bob.mention} moved first" in told.text
    assert (await table.game()).moves == 1


@pytest.mark.parametrize("command", ["race", "watch"])
async def test_features_that_need_the_channel_explain_where_the_bot_is_not_a_member(world, command):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    assert "added to" in (await world.slash(world.ann, command)).text
    table = await world.slash(world.ann, "new")
    panel = await table.by(world.bob).press("Draw")
    assert "after the player's next click" in (await panel.choose("d")).text
    assert "💡" in (await table.press("Hint")).text
