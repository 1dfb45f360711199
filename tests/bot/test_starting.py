"""`new` and `resume`."""

import discord
import pytest

from bot.services.limits import Allowance
from bot.storage import deal_pool
from engine.deals import Deal
from engine.games import KLONDIKE


@pytest.mark.parametrize(
    ("options", "explanation"),
    [
        ({"game": "cast-out-nines", "draw": 3}, "Cast Out Nines has no choice of `draw`"),
        ({"game": "freecell", "suits": 2}, "that option is for Spider"),
        ({"draw": 3, "suits": 2}, "Klondike has no choice of `suits`"),
        ({"deal": "@everyone **x**"}, "1 to 32 letters"),
        ({"deal": "x" * 33}, "1 to 32 letters"),
        ({"deal": "banana", "winnable": True}, "can't promise"),
    ],
)
async def test_options_that_do_not_fit_are_explained_privately(world, options, explanation):
    answer = await world.slash(world.ann, "new", **options)
    assert answer.private
    assert explanation in answer.text
    assert not await world.services.shelf.open_games(world.ann.id)


async def test_suits_alone_means_spider_and_a_number_is_microsofts_deal(world):
    assert "Spider · 2 suits" in (await world.slash(world.ann, "new", suits=2)).text
    table = await world.slash(world.ann, "new", game="freecell", deal="617")
    assert "Practice (chosen deal)" in table.text
    assert "Column 1: 7♦ 10♦ 10♥" in table.stored.attachments[0]["description"]


async def test_a_pooled_deal_is_handed_out_once_and_then_deals_are_random(any_world):
    world = any_world
    await world.stock(KLONDIKE[1])
    unasked = await world.slash(world.cat, "new", winnable=False)
    first, second = await world.slash(world.ann, "new"), await world.slash(world.bob, "new")
    assert "winnable" not in unasked.text
    assert "random" not in unasked.text
    assert "proven winnable" in first.text
    assert "No proven deal was ready, so this one is random." in second.text
    assert len((await second.game()).code) == 19


async def test_a_damaged_pooled_deal_does_not_block_the_rest(world):
    await world.stock(KLONDIKE[1], Deal(b"\x00", "a-bad-one"))
    assert "random" in (await world.slash(world.ann, "new")).text
    assert (await deal_pool.depths(world.database))["klondike-1"] == 0


async def test_a_worker_restocks_the_pool(world):
    await world.services.pool.restock(KLONDIKE[3])
    assert (await deal_pool.depths(world.database))["klondike-3"] == 1
    assert "proven winnable" in (await world.slash(world.ann, "new", draw=3)).text


async def test_games_work_privately_in_threads_and_in_dms(world):
    private = await world.slash(world.ann, "new", private=True)
    assert private.private
    assert (await world.slash(world.ann, "resume")).private
    await world.bot.get_channel(world.channel.id).create_thread(
        name="side table", type=discord.ChannelType.public_thread
    )
    threaded = await world.slash(world.ann, "new", place=world.channel.threads[0])
    user = world.env.create_user("dee")
    direct = world.answer(await user.slash("solitaire new", draw=3), user)
    for table in (private, threaded, direct):
        await table.press("Draw")
        assert "1 move" in table.text
        assert table.stored.attachments
    assert (await direct.game()).guild_id is None
    assert "belong to servers" in world.answer(await user.slash("solitaire leaderboard"), user).text


async def test_resume_posts_the_latest_game_or_the_one_picked(any_world):
    world = any_world
    assert "no open game" in (await world.slash(world.ann, "resume")).text
    first = await world.slash(world.ann, "new", game="deuces")
    await world.slash(world.ann, "new", game="freecell")
    assert "FreeCell" in (await world.slash(world.ann, "resume")).text
    [choice] = await world.ann.autocomplete(world.channel, "solitaire resume", "game", "deu")
    resumed = await world.slash(world.ann, "resume", game=choice["value"])
    assert (await resumed.game()).id == (await first.game()).id
    await world.slash(world.bob, "new")
    assert "No game matches" in (await world.slash(world.bob, "resume", game=choice["value"])).text


async def test_an_eleventh_game_gives_up_the_oldest_and_says_so(world):
    oldest = await world.slash(world.ann, "new", game="deuces")
    for _ in range(9):
        assert "oldest" not in (await world.slash(world.ann, "new")).text
    assert "the oldest (Deuces) is given up" in (await world.slash(world.ann, "new")).text
    assert len(await world.services.shelf.open_games(world.ann.id)) == 10
    await oldest.press("Draw")
    assert "Given up" in oldest.text


async def test_a_doubled_new_game_deals_one(world):
    table = await world.slash(world.ann, "new")
    clicks = [world.emit_click(world.ann, table, table.id_of("New game")) for _ in range(2)]
    await world.env.settle()
    assert all(click.acknowledged for click in clicks)
    assert len(await world.services.shelf.open_games(world.ann.id)) == 2


async def test_limits_refuse_clearly_and_lift_with_time(world):
    world.services.limits.new_games = Allowance(2, 10_000, "new games")
    world.services.limits.clicks = Allowance(5, 10_000, "clicks")
    table = await world.slash(world.ann, "new")
    await world.slash(world.ann, "new")
    assert (
        "too many new games for now. Try again in 5 s" in (await world.slash(world.ann, "new")).text
    )
    assert "too many clicks" in (await table.press("Draw", "Draw", "Draw")).text
    assert "0 moves" in (await world.slash(world.bob, "new")).text
    await world.env.advance_time(2)
    assert "3 moves" in (await table.press("Draw")).text


async def test_commands_sync_only_when_they_change(any_world):
    world = any_world
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 1
    async with world.database.transaction() as transaction:
        await transaction.execute("UPDATE synced_commands SET digest = 'older'")
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 2
