import json

import pytest

from bot.storage.transfer import primary_keys
from cogs.common.markup import escaped
from engine.games import KLONDIKE
from engine.records import parse_record
from tests.bot.test_puzzles import solve
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_on, stock_easy, won_table
from tests.support.world import outage

DAY = 86_400


async def leave_traces(world):
    """Ann plays, votes, cheers, helps Bob, races, and tries the daily."""
    await world.slash(world.ann, "settings", autoplay=False, guides=False)
    own, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await own.play(line[:2])
    await own.press("More", "Give up", "Yes, give up")
    bobs = await world.slash(world.bob, "new")
    await bobs.by(world.ann).press("Draw")
    await bobs.press("More", "Co-op", "Open to all")
    await bobs.by(world.ann).press("Draw")
    await (await world.slash(world.bob, "race")).by(world.ann).press("Join")
    await world.stock(KLONDIKE[1])
    for command in ("daily", "new"):
        await (await world.slash(world.ann, command)).press("Draw")
    return bobs


async def tables_naming(world, snowflake):
    contents = {
        table: await world.database.fetch(f"SELECT * FROM {table}")
        for table in await primary_keys(world.database)
    }
    return {table for table, rows in contents.items() if str(snowflake) in str(rows)}


async def test_players_get_their_data_but_not_the_cards_of_open_games(any_world):
    await leave_traces(any_world)
    sent = await (await any_world.slash(any_world.ann, "privacy")).press("Send my data")
    assert sent.private
    player, finished, *unfinished = (await sent.file()).decode().splitlines()
    assert all(json.loads(player)[trace] for trace in ("standings", "spectators", "crew", "racers"))
    assert parse_record(finished).deck == KLONDIKE_EASY.deck
    assert [json.loads(game)["moves"] for game in unfinished] == ["d", "d"]
    assert {row["score"] for row in json.loads(player)["standings"]} == {1}
    assert not any(f'"{key}"' in game for key in ("deck", "code", "layout") for game in unfinished)
    for game in map(json.loads, (finished, *unfinished)):
        assert game["presses"][0]["at"] == game["started_at"]
    assert [json.loads(game)["private"] for game in unfinished] == [True, False]


async def test_deleting_leaves_no_trace_and_no_second_daily(any_world):
    world = any_world
    bobs = await leave_traces(world)
    page = await world.slash(world.ann, "privacy")
    await page.press("Delete my data", "Keep it")
    assert len(await tables_naming(world, world.ann.id)) == 7
    await page.press("Delete my data", "Yes, delete it all")
    assert not await tables_naming(world, world.ann.id)
    assert "had your try" in (await world.slash(world.ann, "daily")).text
    assert "2 moves" in (await bobs.press("Draw")).text
    await world.restart(after=DAY)
    assert not await world.database.fetch("SELECT * FROM daily_tries")


async def erase(world, who):
    page = await world.slash(who, "privacy")
    await page.press("Delete my data")
    assert "**I can't change** leaderboards" in page.text
    await page.press("Yes, delete it all")
    await world.env.advance_time(60)


async def test_deleting_takes_the_name_off_every_message_that_the_bot_keeps(any_world):
    world = any_world
    own = await world.slash(world.ann, "new", deal="banana")
    bobs = await won_table(world, world.bob, 9)
    attempt = await bobs.by(world.ann).press("Beat 0:09")
    await play_on(world, world.ann, await attempt.game(), 3)
    retired, own = own, await world.slash(world.ann, "resume")
    cheered = await world.slash(world.bob, "new", winnable=False)
    panel = await cheered.by(world.ann).press("Hint")
    await panel.press("Cheer")
    hosted, alone, run = [await world.slash(world.ann, "race", minutes=1) for _ in range(3)]
    for lobby in (hosted, run):
        await lobby.by(world.bob).press("Join")
    await stock_easy(world)
    await run.press("Start")
    await world.restart(after=70)
    assert "The race has started" not in world.last_post().text
    messages = [own, bobs, cheered, hosted, alone, run]

    def naming_ann():
        return [
            m
            for m in messages
            if " ann" in m.text or "\nann" in m.text or world.ann.mention in m.text
        ]

    assert naming_ann() == messages
    await erase(world, world.ann)
    messages.append(retired)
    assert not naming_ann()
    assert "deleted their data" in own.text
    assert "bob (host)" in hosted.text
    assert "closed without a race" in alone.text
    await erase(world, world.bob)
    assert "no longer stored" in (await panel.press("Cheer")).text
    assert not await world.database.fetch("SELECT * FROM posts WHERE kind = 'erased'")


async def test_a_name_goes_from_a_puzzle_and_a_challenge_despite_an_outage_and_a_restart(any_world):
    world = any_world
    post = await world.slash(world.bob, "puzzle")
    await solve(await post.by(world.ann).press("Try it"))
    bobs = await won_table(world, world.bob, 9)
    await play_on(world, world.ann, await (await bobs.by(world.ann).press("Beat 0:09")).game(), 3)
    await world.skip(10)
    with outage():
        await erase(world, world.ann)
        await world.restart()
    assert "ann" in post.text
    assert "ann" in bobs.text
    await world.skip(60)
    assert "ann" not in post.text + bobs.text


async def test_a_damaged_puzzle_keeps_no_name_on_anothers_post(world):
    posts = [await world.slash(world.bob, "puzzle") for _ in range(2)]
    for post in posts:
        await solve(attempt := await post.by(world.ann).press("Try it"))
    assert "ann" in posts[0].text
    async with world.database.transaction() as transaction:
        sql = "UPDATE puzzles SET record = 'x' WHERE id = ?"
        await transaction.execute(sql, (await attempt.game()).contest_id)
    await erase(world, world.ann)
    assert "ann" not in posts[0].text


async def test_a_servers_data_goes_a_month_after_the_bot_is_removed(any_world):
    world = any_world
    await leave_traces(world)
    await world.restart()
    removed = world.env.backend.guilds.pop(world.guild.id)  # While the bot is not looking.
    await world.restart()
    await world.restart(after=29 * DAY)
    world.env.backend.guilds[removed.id] = removed
    await world.restart()
    await world.restart(after=2 * DAY)
    assert "games" in await tables_naming(world, world.guild.id)

    del world.env.backend.guilds[removed.id]
    await world.restart()
    await world.restart(after=31 * DAY)
    assert not await tables_naming(world, world.guild.id)
    assert await tables_naming(world, world.ann.id) == {"players"}


@pytest.mark.parametrize(
    ("name", "shown"),
    [("discord.gg/abc", r"discord\.gg\/abc"), ("\u202eann", "ann"), ("\u2069א", "\u2068א\u2069")],
)
def test_a_name_stays_plain_text(name, shown):
    assert escaped(name) == shown
