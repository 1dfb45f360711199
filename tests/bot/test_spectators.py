"""Members watch a table, and share one in co-op."""

import asyncio
import time

import discord

from cogs.common import channel
from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY, rigged
from tests.support.winning import play_through, won_table

DEAL = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 5S 9C")


async def test_a_spectators_press_is_a_vote_shown_in_that_one_request(any_world):
    world = any_world
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    draw, requests = table.id_of("Draw"), len(world.env.http_requests)
    await table.by(world.bob).press("A♤")
    assert len(world.env.http_requests) == requests + 1
    assert "💡 A♤ → home · bob" in table.text
    await table.by(world.bob).press("7♥")
    await world.restart()
    panel = await table.by(world.cat).press("More")
    await panel.choose("t2>t3")
    await panel.press("Cheer", "Cheer")
    assert "💡 7♥ to column 3 · 2 votes · bob, \u2068猫 \\@everyone\u2069" in panel.text
    assert "💡 7♥ → 3 · bob +1" in table.text
    assert "💡 A♤" not in table.text
    assert "👏 1 · \u2068猫" in table.text
    assert (table.id_of("Draw"), (await table.game()).moves) == (draw, 0)

    await table.press("Take it")
    assert "7♥ to column 3" in table.text
    assert "💡" not in table.text
    assert (await table.game()).aids.suggestions == 1
    await panel.choose("t1>f1")
    assert "The table has moved on" in panel.text
    assert "💡" not in table.text
    assert "猫" in (await panel.press("Start my own game")).text


async def test_a_vote_lasts_for_as_long_as_it_means_the_same_move(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    await table.by(world.bob).press("7♥")
    await table.by(world.cat).press("Draw")
    await table.press("A♤")
    assert "💡 7♥ → 3 ×1 · Draw ×1" in table.text
    await table.press("Draw")
    assert "💡 7♥ → 3 · bob" in table.text
    await table.press("7♥", "Undo")
    assert "💡" not in table.text


async def test_a_press_that_would_play_nothing_is_explained_privately(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    panel = await table.by(world.bob).tap("t5")
    assert panel.private
    assert "5♧ has nowhere to go" in panel.text
    assert "nowhere" not in table.text


async def test_a_vote_leaves_the_players_open_menu_alone_and_can_be_turned_off(world):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    panel = await table.by(world.bob).press("Hint")
    await table.press("More")
    await panel.choose("d")
    await table.press("Suggestions: on", "Back")
    assert "💡" not in table.text
    assert "isn't taking suggestions" in (await panel.choose("d")).text
    assert (await table.by(world.bob).press("Draw")).private


async def test_a_slow_spectator_edit_neither_holds_up_a_move_nor_covers_it(world, monkeypatch):
    table, _ = await world.deal(world.ann, KLONDIKE[1], DEAL)
    panel = await table.by(world.bob).press("Hint")
    real_edit = channel.edit

    async def overtaken(*args, **options):
        monkeypatch.setattr(channel, "edit", real_edit)
        click = world.emit_click(world.ann, table, table.id_of("Draw"))
        while not click.acknowledged:
            await asyncio.to_thread(time.sleep, 0.01)  # SimCord would hold back `asyncio.sleep`.
        await real_edit(*args, **options)

    monkeypatch.setattr(channel, "edit", overtaken)
    await panel.choose("t1>f1")
    assert "1 move " in table.text
    assert "💡 A♤" in table.text


async def test_a_finished_public_game_belongs_to_the_channel(world):
    table = await won_table(world, world.ann, 60)
    replay, review = [await table.by(world.bob).press(label) for label in ("Replay", "Review")]
    assert (await replay.file()).startswith(b"GIF")
    assert "Review" in review.text
    assert replay.private
    assert review.private
    assert "· bob" in (await table.by(world.bob).press("New game")).text


async def test_watch_lists_only_public_games_under_way_in_channels_that_the_asker_can_see(
    any_world,
):
    world = any_world
    hidden = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        world.ann: discord.PermissionOverwrite(view_channel=True),
    }
    den = world.guild.create_text_channel("den", overwrites=hidden)
    await (await world.slash(world.ann, "new", game="deuces", place=den)).press("Draw")
    await (await world.slash(world.ann, "new", private=True)).press("Draw")
    await world.slash(world.cat, "new")
    table = await world.slash(world.ann, "new", place=world.guild.create_text_channel("hall"))
    await table.press("Draw")
    await world.restart()
    listed = await world.slash(world.bob, "watch")
    assert f"/{world.guild.id}/{table.channel_id}/{table.id})" in listed.text
    assert listed.text.count("[Watch]") == 1
    assert (await world.slash(world.ann, "watch")).text.count("[Watch]") == 2
    await world.restart(after=3600)
    assert "Nobody is playing" in (await world.slash(world.bob, "watch")).text


async def test_a_game_resumed_in_another_server_is_listed_there_instead(world):
    await (await world.slash(world.ann, "new")).press("Draw")
    other = world.env.create_guild("Elsewhere")
    ann, hall = other.add_member(world.ann.user), other.create_text_channel("hall")
    await world.slash(ann, "resume", place=hall)
    assert "[Watch]" in (await world.slash(ann, "watch", place=hall)).text
    assert "Nobody is playing" in (await world.slash(world.bob, "watch")).text


async def test_a_co_op_game_credits_each_player_and_stays_off_the_boards(any_world):
    world = any_world
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await table.press("More", "Co-op")
    await table.choose(world.bob)
    assert f"With {world.bob.mention}" in table.text
    await table.by(world.cat).press("Draw")
    assert (await table.game()).moves == 0
    assert (await table.by(world.bob).press("More")).private
    await table.by(world.bob).play(line[:6])
    assert "last move by bob" in table.text
    await world.restart()
    aside = await table.press("More")
    assert aside.private
    await aside.press("Co-op")
    assert "Draw" in table.buttons
    await aside.press("Open to all")
    assert "Anyone can move · With bob" in table.text
    await table.by(world.cat).play(line[6:8])
    await aside.press("Co-op", "Only me")
    await play_through(table, line[8:])
    for who, moves in (("ann", 68), ("bob", 6), ("everyone\u2069", 2)):
        assert f"{who} · {moves} moves" in table.text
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


async def test_features_that_need_the_channel_explain_where_the_bot_is_not_a_member(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    for command in ("race", "watch"):
        assert "added to" in (await world.slash(world.ann, command)).text
    table = await world.slash(world.ann, "new")
    panel = await table.by(world.bob).press("Hint")
    await panel.choose("d")
    assert "💡" in table.text  # By the token of the command that posted it.
    world.advance_clock(15 * 60)
    assert "after the next click" in (await panel.press("Cheer")).text
    assert "👏" in (await table.press("Draw")).text
    assert not world.requests("PATCH", "/channels")
