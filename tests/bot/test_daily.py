"""The daily deal. SimCord's clock starts at midnight UTC."""

import asyncio
import json

from engine.games import FREECELL, KLONDIKE
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_daily, request_of

DAY = 86_400


def podiums(channel):
    return [
        m for m in channel.history() if m.components and "final results" in m.components[0].content
    ]


async def test_a_day_of_the_daily(any_world):
    world = any_world
    news = world.guild.create_text_channel("news")
    await world.slash(world.admin, "solitaire-admin daily", channel=news)
    line = (await world.stock(KLONDIKE[1], KLONDIKE_EASY)).solution
    ann, bob = await world.slash(world.ann, "daily"), await world.slash(world.bob, "daily")
    assert ann.private
    assert (await ann.game()).position == (await bob.game()).position
    await bob.play(line[:4])
    await world.restart()
    assert "4 moves" in (await world.slash(world.bob, "daily")).text
    await ann.play(line, seconds_a_move=1)

    assert "easy" not in ann.text
    assert "Replay" not in ann.buttons
    assert "must wait" in (await world.slash(world.ann, "replay")).text
    ann = await world.slash(world.ann, "daily")
    assert "You won" in ann.text
    shared = await ann.press("Post my result")
    assert not shared.private
    assert "ann won in **1:15** and 76 moves · unaided · 🔥 1 day" in shared.text
    assert not shared.stored.attachments
    board = await world.slash(world.cat, "daily", board=True)
    assert "🥇 ann · **1:15**" in board.text
    assert "**2.** bob · **2 cards home**" in board.text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text

    await world.restart(after=DAY)
    await world.restart(after=120)
    assert len(podiums(news)) == 1
    await bob.play(line[4:8])
    assert "Practice (the daily is over)" in bob.text
    assert "**2 cards home**" in (await shared.press("Day's board")).text
    assert "deal:easy`" in (await world.slash(world.ann, "replay")).text
    await world.stock(KLONDIKE[1])
    await world.slash(world.ann, "daily")
    assert "streak: 1 day (best 1)" in (await world.slash(world.ann, "daily", board=True)).text
    await world.restart(after=DAY)
    assert (
        "Daily streak: 0 · Best daily: 1"
        in (await world.slash(world.ann, "stats")).stored.attachments[0]["description"]
    )


async def test_nothing_gives_the_days_deal_away(world):
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    table = await world.slash(world.ann, "daily")
    await table.press("Draw", "More")
    assert "Co-op" not in table.buttons
    for label in ("Coach", "Restart"):
        assert "must wait" in (await table.press(label)).text
    game = await table.game()
    for action in ("coach", "again"):
        assert (
            "must wait" in (await world.forge(world.ann, table, f"sol:{action}:{game.id}:1:")).text
        )
    assert (
        "public table"
        in (await world.forge(world.ann, table, f"sol:seats:{game.id}:1:everyone")).text
    )
    await table.press("Give up", "Yes, give up")
    assert "must wait" in (await world.forge(world.ann, table, f"sol:review:{game.id}:2:")).text
    data = await (await (await world.slash(world.ann, "privacy")).press("Send my data")).file()
    assert "deck" not in json.loads(data.splitlines()[1])


async def test_each_server_has_its_own_deal_found_on_demand_if_need_be(world):
    await world.slash(world.admin, "solitaire-admin daily", game="freecell")
    await world.stock(FREECELL)
    here = await (await world.slash(world.ann, "daily")).game()
    other = world.env.create_guild("Elsewhere")
    member, channel = other.add_member(world.env.create_user("dee")), other.create_text_channel("x")
    there = await (await world.slash(member, "daily", place=channel)).game()
    assert (here.rules, there.rules) == (FREECELL, KLONDIKE[1])
    assert there.proven


async def test_the_podium_is_posted_once_through_a_failure_and_a_crash(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    await (await world.slash(world.ann, "daily")).press("Draw", "A♤")
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.restart(after=DAY)
    public = len(world.requests("POST", "/messages"))
    assert not podiums(world.channel)
    await world.env.advance_time(60)
    assert "**1.** ann" in world.last_post().text
    async with world.database.transaction() as transaction:  # As if it died before noting the post.
        await transaction.execute("UPDATE dailies SET posted = 0")
    await world.restart(after=3600)
    assert len(world.requests("POST", "/messages")) == public + 1


async def test_twenty_members_who_open_the_day_together_take_one_deal(any_world):
    world = any_world
    for deal in (KLONDIKE_EASY, None):
        await world.stock(KLONDIKE[1], deal)
    requests = [request_of(world, world.member(f"m{n}")) for n in range(20)]
    games = await asyncio.gather(*map(world.services.dailies.attempt, requests))
    assert len({game.position for game in games}) == 1
    assert len(await world.database.fetch("SELECT 1 FROM deal_pool")) == 1


async def test_unfinished_dailies_take_no_medal_and_tie_by_moves(world):
    await play_daily(world, world.ann, 5, moves=2, wasted=1)
    await play_daily(world, world.bob, 500, moves=2)
    await play_daily(world, world.cat, moves=1)
    board = await world.slash(world.cat, "daily", board=True)
    assert (
        "**1.** bob · **1 card home** · 2 moves\n**2.** ann · **1 card home** · 3 moves\n-#"
        in board.text
    )


async def test_a_struck_daily_leaves_its_podium_and_cannot_be_posted(any_world):
    world = any_world
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    game = await play_daily(world, world.ann, 10)
    await play_daily(world, world.bob, 90)
    table = await world.slash(world.ann, "daily")
    share = table.id_of("Post my result")
    await world.restart(after=DAY)
    podium = world.last_post()
    assert "🥇 ann" in podium.text
    await world.slash(world.admin, "solitaire-admin strike", player=world.ann, result=str(game.id))
    await world.env.advance_time(60)
    assert "🥇 bob" in podium.text
    assert "ann" not in podium.text
    assert "struck" in (await world.forge(world.ann, table, share)).text


async def test_the_dailys_game_rotates_by_weekday(any_world):
    world, today = any_world, []
    await world.slash(world.admin, "solitaire-admin daily", draw=3)
    for weekday in (4, 5):
        await world.slash(world.admin, "solitaire-admin daily", game="freecell", weekday=weekday)
    told = await world.slash(world.admin, "solitaire-admin daily", weekday=5)
    assert told.text.endswith("is not posted.\n- Friday: **FreeCell**")
    for rules in (KLONDIKE[3], FREECELL):
        await world.stock(rules)
    for _ in ("Thursday", "Friday"):
        today.append((await (await world.slash(world.ann, "daily")).game()).rules)
        await world.restart(after=DAY)
    assert today == [KLONDIKE[3], FREECELL]
