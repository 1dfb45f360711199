"""Real sockets show what Discord does that a browser or SimCord cannot."""

import asyncio
import signal

import pytest

from bot.storage.schema import opened
from tests.support.databases import stock_pool
from tests.support.loopback import ENTRY_POINT, GUILDS, Fault
from tests.support.process import ANSWER_SECONDS, BotProcess, Player, until


def words(message):
    return str(message["content"]) + str(message["components"])


async def cheer(discord, user_id, player):
    fan = Player(discord, user_id)
    fan.table = player.table
    fan.table = await fan.press("More")
    await fan.press("Cheer")


async def test_channel_edits_outlast_a_rate_limit_and_give_up_on_a_refusal(discord, bot):
    ann, bob = [await Player(discord, user_id).deal() for user_id in (1, 2)]
    discord.channel_faults.append(Fault(429, retry_after=1.7))
    await cheer(discord, 10, ann)
    await until(lambda: discord.channel_edits)
    for fan in (11, 12, 13):
        await cheer(discord, fan, ann)
    await ann.press("Draw")
    assert len(discord.channel_edits) == 1  # The player did not wait, and no edit jumped the limit.
    await until(lambda: len(discord.channel_edits) == 2)
    assert "1 move" in str(discord.channel_edits[1])  # The one held back was not sent again.
    await until(lambda: "👏 4" in words(ann.table) and ann.moves == 1)
    assert all(edit["allowed_mentions"] == {"parse": []} for edit in discord.channel_edits)

    discord.channel_faults.append(Fault(403, 50001))
    await cheer(discord, 10, bob)
    await until(lambda: "50001" in bot.log)
    assert await bot.stop() == 0
    assert len(discord.channel_edits) == 3


async def test_an_answer_that_landed_despite_an_error_is_not_posted_twice(discord, bot):
    await Player(discord, 1).command("settings", autoplay=False)
    for fault in (Fault(502, applies=True), Fault(hang_up=True), Fault(lost=True)):
        discord.faults.append(fault)
        player = Player(discord, 1)
        command = await player.start("new")
        player.table = await command.answered
        await player.press("Draw")
        # The retry's edit may land after the click's, and then one more puts that right.
        await until(lambda player=player: player.moves == 1)
        assert len(command.posts) == 1
        assert not player.table["flags"] & 64


async def test_after_a_restart_old_buttons_play_and_resume_retires_them(discord, bot):
    player = await Player(discord, 1).deal(deal="banana")
    await player.press("Draw")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    old = await player.press("Draw")
    player.table = await player.command("resume")
    assert player.moves == 2
    await until(lambda: "Post it again" in words(old))


async def test_two_quick_resumes_leave_one_live_table(discord, bot):
    player = await Player(discord, 1).deal()
    discord.faults.append(Fault(late=0.3))
    first, second = [await player.command("resume") for _ in range(2)]
    await until(lambda: all("has moved" in words(old) for old in (player.table, first)))
    assert "Draw" in words(second)


async def test_slow_answers_are_deferred_and_refused_uploads_are_explained(discord, bot):
    player = await Player(discord, 1).deal(deal="banana")
    for label in ("Draw", "More"):
        await player.press(label)
    async with bot.children_frozen():
        asked = await player.send("Coach")
        await until(lambda: asked.acknowledged)
        assert not asked.answered.done()
    assert "Coach: " in words(await player.answer(asked))

    for label in ("More", "Give up", "Yes, give up"):
        await player.press(label)
    async with bot.children_frozen():
        discord.webhook_faults.append(Fault(413, 40005))
        asked = await player.send("Replay")
        await until(lambda: asked.acknowledged)
    assert "I need to attach files" in words(await player.answer(asked))

    player.table = await player.command("privacy")
    for _ in range(3):  # Two downloads are allowed, so the refused ones cannot have counted.
        discord.faults.append(Fault(413, 40005))
        assert "would not take the file" in words(await player.press("Send my data"))
    assert "Your data" in words(await player.press("Send my data"))


async def test_the_sync_keeps_an_activitys_entry_point_and_notices_other_versions(
    discord, tmp_path, sqlite_url
):
    await stock_pool(sqlite_url)
    entry_point = {"id": "9", "version": "1", "name": "launch", "type": ENTRY_POINT, "handler": 2}
    discord.commands = [entry_point]
    async with BotProcess(discord, tmp_path, sqlite_url) as bot:
        assert [each["name"] for each in discord.commands] == [
            "solitaire",
            "solitaire-admin",
            "launch",
        ]
        discord.commands[0]["version"] = "2"  # Another copy of the bot has synced its own.
        discord.hides_commands = True
        await bot.stop()
        await bot.start()
        assert "stay as they were" in bot.log
        discord.hides_commands, discord.refuses_commands = False, True
        await bot.stop()
        await bot.launch()
        assert await bot.process.wait() == 1
    assert "Discord refused the slash commands (50035" in bot.log
    assert "network" not in bot.log


@pytest.mark.long
async def test_a_server_without_the_bot_user_is_not_taken_for_membership(discord, bot):
    player = Player(discord, 1, GUILDS[1])
    assert "Race" in words(await player.command("race"))
    discord.guilds.remove(GUILDS[1])  # While the session is lost, so that no event tells of it.
    await discord.end_session()
    await discord.connections(2)
    async with asyncio.timeout(ANSWER_SECONDS):  # The bot has first to ask which servers it is in.
        while "added to" not in words(await player.command("race")):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_follow_up_is_never_doubled_and_a_sleeping_thread_is_answered(discord, bot):
    for user_id, fault in enumerate((Fault(hang_up=True), Fault(502, applies=True)), 1):
        player = await Player(discord, user_id).deal()
        await player.press("More")
        discord.webhook_faults.append(fault)
        click = await player.send("Bring down")
        await until(lambda count=user_id: bot.log.count("no longer wanted") == count)
        assert len(click.posts) == 1

    player = await Player(discord, 3).deal()
    archived = player.table
    discord.faults.append(Fault(400, 50083))
    player.table = await player.press("Draw")
    assert (player.moves, player.table is archived) == (1, False)
    discord.faults.append(Fault(403, 160005))
    assert "This thread is locked" in words(await player.press("Draw"))


async def test_a_named_command_can_be_tapped_and_menus_may_be_left_empty(discord, bot):
    player = Player(discord, 1)
    [solitaire] = [each["id"] for each in discord.commands if each["name"] == "solitaire"]
    assert f"</solitaire new:{solitaire}>" in words(await player.command("resume"))
    assert "'min_values': 0" in words(await player.command("settings"))


async def test_a_channel_edit_whose_picture_is_refused_goes_in_words(discord, bot):
    ann = await Player(discord, 1).deal()
    discord.channel_faults.append(Fault(400, 50035))
    await cheer(discord, 10, ann)
    await until(lambda: len(discord.channel_edits) == 2)
    assert [len(edit["attachments"]) for edit in discord.channel_edits] == [1, 0]


async def test_draw_three_is_won_under_default_settings_by_following_the_coach(discord, bot):
    player = await Player(discord, 1).deal(draw=3)
    for label in ("More", "Coach", "Coach me"):
        await player.press(label)
    for _ in range(100):
        [blue] = [label for label, part in player.controls.items() if part.get("style") == 1]
        await player.press(blue)
        if "Replay" in player.controls:
            break
    async with opened(bot.url) as database:
        assert await database.fetch("SELECT variant, status FROM games") == [("klondike-3", "won")]
