"""The daily deal. SimCord's clock starts at midnight UTC."""

import json

from engine.games import FREECELL, KLONDIKE
from tests.support.rigged import KLONDIKE_EASY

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
    assert "won in **1:15** and 76 moves · 🔥 1 day" in shared.text
    assert not shared.stored.attachments
    board = await world.slash(world.cat, "daily", board=True)
    assert f"🥇 {world.ann.mention} · **1:15**" in board.text
    assert f"**2.** {world.bob.mention} · **2 cards**" in board.text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text

    await world.restart(after=DAY)
    await world.restart(after=120)
    assert len(podiums(news)) == 1
    await bob.play(line[4:8])
    assert "Practice (the daily is over)" in bob.text
    assert "**2 cards**" in (await shared.press("Day's board")).text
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
    await (await world.slash(world.ann, "daily")).press("Draw", "Waste")
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.restart(after=DAY)
    public = len(world.requests("POST", "/messages"))
    assert not podiums(world.channel)
    await world.env.advance_time(60)
    assert f"**1.** {world.ann.mention}" in world.last_post().text
    async with world.database.transaction() as transaction:  # As if it died before noting the post.
        await transaction.execute("UPDATE dailies SET posted = 0")
    await world.restart(after=3600)
    assert len(world.requests("POST", "/messages")) == public + 1
