"""An admin sets the bot up, and deals with a cheat."""

from unittest.mock import patch

import discord
import pytest

from bot.contests.daily import post as day_posts
from bot.errors import StorageUnavailable
from engine.games import KLONDIKE
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import win


class Setup:
    def __init__(self, world, message):
        self.world, self.message = world, message

    async def pick(self, field, *values):
        values = (str(getattr(value, "id", value)) for value in values)
        return await self.world.forge(
            self.message.who, self.message, f"sol:setup:0:0:{field}", *values
        )


@pytest.fixture
async def setup(world):
    return Setup(world, await world.slash(world.admin, "solitaire-admin setup"))


async def admin(world, command, **options):
    return await world.slash(world.admin, f"solitaire-admin {command}", **options)


async def test_tables_are_public_only_where_the_admin_says(world, setup):
    cards = world.guild.create_text_channel("cards")
    earlier = await world.slash(world.ann, "new")
    picker = next(p for p in setup.message.parts if p.get("custom_id", "").endswith("public"))
    assert discord.ChannelType.category.value not in picker["channel_types"]
    await setup.pick("public", cards)
    await world.restart()
    here = await world.slash(world.bob, "new")
    assert here.private
    assert f"Public tables go in <#{cards.id}>" in here.text
    assert not (await world.slash(world.bob, "new", place=cards)).private
    assert (await world.slash(world.ann, "resume")).private
    assert list(earlier.buttons) == ["Post it again"]
    assert f"<#{cards.id}>" in (await world.slash(world.ann, "race")).text
    await setup.pick("public")
    assert not (await world.slash(world.bob, "new")).private


async def test_each_game_can_have_a_thread(world, setup):
    await setup.message.press("Threads: off")
    pointer = await world.slash(world.ann, "new", draw=3)
    [thread] = world.channel.threads
    assert pointer.private
    assert f"<#{thread.id}>" in pointer.text
    assert thread.name == "Klondike · draw 3 · ann"
    table = world.last_post(channel=thread)
    await table.by(world.bob).press("Draw")
    assert "💡" in table.text
    assert "1 move" in (await table.press("Draw")).text
    assert (await table.press("More", "New game")).channel_id == thread.id

    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert (await world.slash(world.bob, "new")).channel_id == world.channel.id


async def test_a_change_that_is_said_to_have_failed_is_not_half_made(world, setup):
    with patch.object(day_posts, "start_afresh", side_effect=StorageUnavailable("It is full.")):
        await setup.message.press("Threads: off")
    assert not (await world.services.servers.settings(world.guild.id)).threads


async def test_setup_names_the_permission_that_is_missing_and_changes_nothing(world, setup):
    mute = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    quiet = world.guild.create_text_channel("quiet", overwrites=mute)
    for field in ("daily", "log"):
        assert (
            f"Not changed. I need Send Messages in <#{quiet.id}>"
            in (await setup.pick(field, quiet)).text
        )
    assert (
        "To choose that role you need Manage Roles"
        in (await setup.pick("role", world.guild.create_role("Mod"))).text
    )
    assert "can't be @everyone" in (await setup.pick("role", world.guild.default_role)).text
    server = await world.services.servers.settings(world.guild.id)
    daily = await world.services.daily_setup.of(world.guild.id)
    assert (daily.channel_id, server.log_channel_id, daily.league_role_id) == (None,) * 3
    forged = await world.forge(world.bob, setup.message, "sol:setup:0:1:threads")
    assert "Manage Server" in forged.text


async def test_an_admin_sees_a_games_replay_pace_and_aids(any_world):
    world = any_world
    table, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY, private=True)
    await table.press("Hint", "Draw", "Undo")
    await table.play(line[:4], seconds_a_move=0.2)
    await table.play(line[4:10], seconds_a_move=3)
    assert "no finished game" in (await admin(world, "inspect", player=world.ann)).text
    await table.press("More", "Give up", "Yes, give up")
    seen = await admin(world, "inspect", player=world.ann)
    assert seen.private
    assert "a median 3.0 s between clicks, from 0.2 to 3.0" in seen.text
    assert "3 of 9 took under a second" in seen.text
    assert "1 hint, 1 undo" in seen.text
    assert (await seen.file()).startswith(b"GIF")


async def test_inspecting_a_daily_does_not_show_its_cards_before_the_day_ends(world):
    await world.stock(KLONDIKE[1])
    await (await world.slash(world.ann, "daily")).press("Draw", "More", "Give up", "Yes, give up")
    seen = await admin(world, "inspect", player=world.ann)
    assert "replay waits" in seen.text
    assert not seen.stored.attachments


async def listed(world):
    return (await world.slash(world.admin, "leaderboard", by="wins", draw=1)).text


async def test_typed_text_strikes_nothing_until_it_is_confirmed(world, setup):
    log = world.guild.create_text_channel("log")
    await setup.pick("log", log)
    for seconds in (10, 70):
        await win(world, world.ann, seconds)
    question = await admin(
        world, "strike", player=world.ann, result="klondike", reason="**a** bot: @here"
    )
    assert "2 wins" in await listed(world)
    await question.choose(next(value for value, name in question.options.items() if "0:10" in name))
    assert "**1 win** · best 1:10" in await listed(world)
    entry = world.last_post(channel=log)
    assert "Struck: " in entry.text
    assert r"Reason: \*\*a\*\* bot\: \@here" in entry.text
    assert world.admin.mention in entry.text


async def test_striking_all_and_banning_are_each_undone_exactly(any_world):
    world, ann = any_world, {"player": any_world.ann}
    first = await win(world, world.ann, 10)
    for seconds in (20, 30):
        await win(world, world.ann, seconds)
    await admin(world, "strike", result=str(first.id), **ann)
    [everything] = await world.admin.autocomplete(
        world.channel, "solitaire-admin strike", "result", "all", **ann
    )
    await admin(world, "strike", result=everything["value"], **ann)
    assert "No ranked results" in await listed(world)
    await admin(world, "restore", result=everything["value"], **ann)
    assert "**2 wins** · best 0:20" in await listed(world)

    await admin(world, "ban", reason="a bot", **ann)
    await win(world, world.ann, 15)
    assert "No ranked results" in await listed(world)
    assert "Struck from the boards" in (await world.slash(world.ann, "new")).text
    assert "already" in (await admin(world, "ban", **ann)).text
    await admin(world, "unban", **ann)
    assert "**3 wins** · best 0:15" in await listed(world)


async def test_a_ban_outlasts_the_members_deleted_data(world):
    await admin(world, "ban", player=world.ann)
    await (await world.slash(world.ann, "privacy")).press("Delete my data", "Yes, delete it all")
    await win(world, world.ann, 10)
    assert "No ranked results" in await listed(world)


async def test_a_new_season_announces_the_old_ones_winners(world):
    await win(world, world.ann, 70)
    await win(world, world.bob, 60)
    news = await (await admin(world, "season")).press("Start season 2")
    assert not news.private
    assert "winners of season 1\n🥇 bob · Klondike · draw 1 · **1:00**" in news.text


async def test_a_change_of_the_dailys_game_is_logged(world):
    log = world.guild.create_text_channel("log")
    await world.services.servers.set_up(world.guild.id, log_channel_id=log.id)
    await admin(world, "daily")
    assert not log.history()
    await admin(world, "daily", game="freecell")
    assert "The daily is **FreeCell**" in world.last_post(channel=log).text
