"""The real process runs as members lose access and as chat falls behind."""

import asyncio
import signal
import sqlite3
from contextlib import closing, suppress
from hashlib import sha256

import aiohttp
import asyncpg
import pytest

from bot import open_files
from bot.gateway.traffic import MAX_IN_FLIGHT
from bot.model.clock import MINUTE, SECOND, time_of
from engine.moves import DRAW
from tests.process.test_discord import words
from tests.storage.test_outages import through_a_tap
from tests.support.live import CLIENT_SECRET, Client, LiveDiscord, Member, live_bot
from tests.support.loopback import GUILDS, Fault
from tests.support.postgres import SERVER
from tests.support.process import reserved_port, until
from web.assets import has_sdk


@pytest.fixture
async def discord():
    async with LiveDiscord() as discord:
        yield discord


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        yield http


def query(bot, sql, *values):
    with closing(sqlite3.connect(bot.url)) as connection, connection:
        return connection.execute(sql, values).fetchall()


async def sit(http, bot, member):
    return await Client(http, bot.web_url).enter(await member.link())


async def deal_on(page):
    assert await page.order("new", variant="freecell", public=True) is None
    await page.until("closed")
    await page.connect()


async def test_access_ends_when_it_should_on_a_host_whose_clock_is_fast(discord, http, tmp_path):
    discord.clock_lead = -600
    async with live_bot(discord, tmp_path) as bot:
        ann = await Member(discord, 1).deal()
        bob, cat = (Member(discord, user_id).at(ann.table) for user_id in (2, 3))
        player, erased, shut_out = [await sit(http, bot, who) for who in (ann, bob, cat)]
        await player.move(DRAW)
        [(moved_at,)] = query(bot, "SELECT updated_at FROM games")
        assert abs(moved_at - time_of(discord.snowflake())) < MINUTE

        bob.table = await bob.command("privacy")
        for label in ("Delete my data", "Yes, delete it all"):
            await bob.press(label)
        with suppress(ConnectionError):  # It may have been closed already.
            await erased.socket.send_json(erased.draft("vote", move="d"))
        await erased.until("closed")
        assert "goodbye" in (await erased.connect()).latest
        assert query(bot, "SELECT user_id FROM names") == [(1,)]

        await discord.change_channel(GUILDS[0], hidden_from=[cat.user_id])
        discord.clock_lead += 3 * MINUTE / SECOND
        await sit(http, bot, Member(discord, 4).at(ann.table))  # An arrival starts a round.
        assert "no longer see" in (await shut_out.until("goodbye"))["reason"]

        discord.left.add(ann.user_id)
        await deal_on(player)
        assert player.table["private"]
        placed = "SELECT private, guild_id, message_id FROM games WHERE variant = 'freecell'"
        assert query(bot, placed) == [(1, None, None)]


async def test_an_empty_pool_deals_a_proven_game_even_if_the_search_is_held_up(discord, tmp_path):
    async with live_bot(discord, tmp_path) as bot:
        query(bot, "DELETE FROM deal_pool WHERE variant = 'tripeaks'")
        ann = Member(discord, 1)
        async with bot.children_frozen():
            asked = await ann.start("new", game="tripeaks")
            await until(lambda: asked.acknowledged)
        ann.table = await ann.answer(asked)
        assert "proven winnable" in words(ann.table)
        await ann.press("Draw")
        assert ann.moves


async def test_a_first_day_in_servers_that_are_set_up_in_other_ways(discord, tmp_path):
    async with live_bot(discord, tmp_path) as bot:
        ann = await Member(discord, 1).deal(draw=3)
        await ann.press("Draw")

        await discord.change_channel(GUILDS[0], hidden_from=[GUILDS[0]], name="___hidden___")
        discord.asked_from = GUILDS[0] + 2
        listed = words(await Member(discord, 2).command("watch"))
        assert f"<#{GUILDS[0] + 1}>" in listed
        assert "Klondike" not in listed
        discord.asked_from = None
        refused = await Member(discord, 2).at(ann.table).press("Live table")
        assert "can't see this channel" in words(refused)

        query(bot, "INSERT OR REPLACE INTO servers (id, threads) VALUES (?, 1)", GUILDS[1])
        await discord.change_channel(GUILDS[1], type=5)
        bob = Member(discord, 2, GUILDS[1])
        assert "Your table is in" in words(await bob.command("new", game="freecell"))
        assert [thread["type"] for thread in discord.threads] == [10]

        discord.thread_faults.append(Fault(429, retry_after=3.5))
        asked = await bob.start("new", game="freecell")
        await until(lambda: any("FreeCell" in words(post) for post in asked.posts))
        await asyncio.sleep(1.5)
        assert len(discord.threads) == 2, "the thread was made after all, and stands empty"


async def test_a_kill_leaves_no_message_behind_and_no_public_game_without_one(
    discord, http, tmp_path
):
    async with live_bot(discord, tmp_path) as bot:
        ann, bob = [await Member(discord, user_id).deal() for user_id in (1, 2)]
        page, dealing = [await sit(http, bot, who) for who in (ann, bob)]
        await page.move(DRAW)
        await until(lambda: ann.moves == 1)
        discord.takes_no_posts = True
        await deal_on(dealing)
        discord.faults.append(Fault(404, 10062))
        await Member(discord, 3).start("new", game="spider")
        await until(lambda: not discord.faults)
        await page.move(DRAW)
        await bot.stop(signal.SIGKILL)
        assert ann.moves == 1

        discord.takes_no_posts = False
        await asyncio.sleep(1)  # Clocks that are less than this apart count as agreeing.
        await bot.start()
        await until(lambda: not query(bot, "SELECT 1 FROM games WHERE message_id IS NULL"))
        await until(lambda: ann.moves == 2)
        shown = [words(message) for message in discord.messages.values()]
        assert [sum(game in each for each in shown) for game in ("FreeCell", "Spider")] == [1, 1]


async def test_a_postgres_outage_is_explained_in_seconds_and_chat_catches_up(
    discord, http, tmp_path, postgres_url
):
    health, name = f"http://127.0.0.1:{(port := reserved_port())}/health", postgres_url[-20:]
    async with (
        through_a_tap(f"{postgres_url}&application_name={name}") as (url, flowing),
        live_bot(discord, tmp_path, url, METRICS_PORT=str(port)) as bot,
    ):
        ann, *others = [await Member(discord, user_id).deal() for user_id in range(1, 7)]
        page = await sit(http, bot, ann)
        admin = await asyncpg.connect(SERVER)
        ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name=$1"
        for _ in range(4):
            presses = asyncio.gather(*(each.press("Draw") for each in others))
            await admin.execute(ending, name)
            assert not any("went wrong" in words(answer) for answer in await presses)
        await admin.close()

        await page.connect()
        await page.move(DRAW)
        await until(lambda: ann.moves == 1)
        await page.move(DRAW)
        flowing.clear()
        async with asyncio.timeout(12):  # A query's own limit is a minute.
            refusal, status = await asyncio.gather(others[0].press("Draw"), http.get(health))
        assert "couldn't save" in words(refusal)
        assert status.status == 503
        await until(lambda: "Background work was put off" in bot.log)
        assert ann.moves == 1
        flowing.set()
        await until(lambda: ann.moves == 2)


@pytest.mark.long
async def test_the_stated_limits_hold_at_1024_open_files(discord, http, tmp_path):
    open_files.raise_limit()  # This end of each connection is a file too.
    async with live_bot(discord, tmp_path, open_files=1024) as bot:
        first = await sit(http, bot, await Member(discord, 1).deal())
        await first.socket.close()  # The crowd then finds the table shut, as after a restart.
        another_session = """INSERT INTO live_passes SELECT ?, is_link, game_id, user_id, guild_id,
            channel_id, parent_channel_id, name, locale, expires_at, 0 FROM live_passes LIMIT 1"""
        sessions = [str(number) for number in range(open_files.MAX_VISITORS)]
        with closing(sqlite3.connect(bot.url)) as connection, connection:
            digests = [(sha256(session.encode()).hexdigest(),) for session in sessions]
            connection.executemany(another_session, digests)
        pages = await asyncio.gather(*(Client(http, bot.web_url).connect(s) for s in sessions))

        discord.faults.extend([Fault(delay=1.5)] * 750)
        members = [Member(discord, user_id) for user_id in range(10, 760)]
        async with bot.frozen():  # So that they all arrive together.
            asked = [await member.start("privacy") for member in members]
        answers = await asyncio.gather(*map(Member.answer, members, asked))
        assert sum("What this bot keeps" in words(each) for each in answers) >= MAX_IN_FLIGHT
        assert all("keeps" in words(each) or "busy" in words(each) for each in answers)
        assert "Too many open files" not in bot.log
        assert await pages[-1].move(DRAW) is None


@pytest.mark.skipif(not has_sdk(), reason="needs `make activity`")
async def test_a_launch_that_names_no_instance_points_to_the_link(discord, tmp_path):
    discord.names_the_instance = False
    async with live_bot(discord, tmp_path, DISCORD_CLIENT_SECRET=CLIENT_SECRET):
        ann = await Member(discord, 1).deal()
        await ann.link()
        click = await ann.at(ann.offer).send("Open in Discord")
        await until(lambda: click.posts)
        assert "Use the link instead" in words(click.posts[0])


async def test_setup_says_when_two_factor_login_would_hold_back_the_leagues_role(discord, tmp_path):
    guild = GUILDS[0]
    champion, bots = ({"id": str(n), "name": "role", "position": n} for n in (1, 2))
    described = discord._guild(guild) | {"mfa_level": 1, "owner_id": "1"}
    described["roles"] += [champion, bots]
    described["members"][0]["roles"] = [bots["id"]]
    discord._guild = lambda _: described
    discord.guilds = [guild]
    async with live_bot(discord, tmp_path):
        admin = await Member(discord, 1).deal()
        discord.admins.add(admin.user_id)
        pick = {"custom_id": "sol:setup:0:0:role", "component_type": 6, "values": [champion["id"]]}
        answer = await admin.answer(await discord.interact(1, guild, pick, admin.table))
        assert "requires two-factor login" in words(answer)
