"""Members start games with `new`, and return to them with `resume`."""

import asyncio
from itertools import count

import discord
import pytest

from bot.model.orders import Order
from bot.services.limits import Allowance
from bot.storage import deal_pool, history
from engine.deals import Deal
from engine.games import FREECELL, KLONDIKE, TRIPEAKS
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY
from tests.support.winning import play_on, request_of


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
    assert not await world.services.players.open_games(world.ann.id)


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
    assert "No proven deal was ready: this is random." in second.text
    assert len((await second.game()).code) == 19


async def test_a_damaged_pooled_deal_does_not_block_the_rest(world):
    await world.stock(KLONDIKE[1], Deal(b"\x00", "a-bad-one"))
    assert "random" in (await world.slash(world.ann, "new")).text
    assert (await deal_pool.depths(world.database))["klondike-1"] == 0


async def test_a_worker_restocks_the_pool(world):
    await world.services.deal_pool.restock(Order(TRIPEAKS))
    assert (await deal_pool.depths(world.database))["tripeaks"] == 1
    assert "proven winnable" in (await world.slash(world.ann, "new", game="tripeaks")).text


async def test_restocking_outlasts_a_bug(core, monkeypatch, caplog):
    pool, rounds, tried_again = core.services.deal_pool, count(), asyncio.Event()

    async def restock_once():
        if not next(rounds):
            raise ZeroDivisionError
        tried_again.set()

    monkeypatch.setattr(pool, "restock_once", restock_once)
    monkeypatch.setattr("bot.services.deal_pool.REST_SECONDS", 0)
    async with pool.restocking(), asyncio.timeout(5):
        await tried_again.wait()
        assert not pool.has_stalled
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_games_work_privately_in_threads_and_in_dms(world):
    private = await world.slash(world.ann, "new", private=True)
    assert private.private
    private = await world.slash(world.ann, "resume")
    assert private.private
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


async def test_an_eleventh_game_ends_only_what_costs_nothing_and_asks_about_the_rest(world):
    async def another():
        table = await world.slash(world.ann, "new", deal="banana")
        text = table.text
        return text, await table.press("Draw")

    played = [(await another())[1]]
    sure_win, line = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await play_on(world, world.ann, await sure_win.game(), line=line[:-1])
    dead_end, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    await dead_end.press("Skip")
    played += [(await another())[1] for _ in range(6)]
    untouched = await world.slash(world.ann, "new", game="deuces")
    for table, news, result in (
        (untouched, "An untouched game was dropped.\n-# One of your ten: Deuces", "Given up"),
        (dead_end, "A game at a dead end was given up", "Given up"),
        (sure_win, "A sure win was finished for you", "You won"),
    ):
        assert news in (await another())[0]
        assert result in table.text
    assert "1 win" in (await world.slash(world.ann, "leaderboard", by="wins", draw=1)).text

    question = await world.slash(world.ann, "new", game="freecell", deal="617")
    assert question.private
    assert len(question.options) == 10
    assert all([(await table.game()).is_open for table in played])
    dealt = await question.choose(next(iter(question.options)))
    assert "Given up" in played[0].text
    assert (await dealt.game()).code == "617"
    assert len(await world.services.players.open_games(world.ann.id)) == 10


async def test_a_bare_new_deals_the_last_variant(world):
    await world.slash(world.ann, "new", suits=2)
    assert "Spider · 2 suits" in (await world.slash(world.ann, "new")).text
    assert "Klondike · draw 1" in (await world.slash(world.bob, "new")).text


async def test_new_game_reuses_a_dead_or_given_up_table_and_leaves_a_won_one(world):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    dead = await (await table.press("Skip")).game()
    assert (await table.press("New game")).id == table.id
    assert (await table.game()).id != dead.id
    await table.press("Draw", "More", "Give up", "Yes, give up")
    assert (await table.press("New game")).id == table.id
    assert "0 moves" in table.text
    await world.slash(world.ann, "resume", game=str(dead.id))
    assert "0 moves" in table.text

    won, _ = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    await play_on(world, world.ann, await won.game())
    assert (await won.press("New game")).id != won.id
    assert "You won" in won.text


async def test_a_late_press_cannot_take_a_reused_message_back(world):
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    await table.press("Skip")
    dead = await table.game()
    presses = [table.id_of(label) for label in ("New game", "New game", "Undo")]
    *_, late = [world.emit_click(world.ann, table, press) for press in presses]
    await world.env.settle()
    assert "Nothing was played" in world.answer(late, world.ann).text
    assert "0 moves" in table.text
    left = await world.services.play.load(dead.id)
    assert (left.position, left.message_id) == (dead.position, None)


@pytest.mark.parametrize("private", [False, True])
async def test_a_game_has_one_live_message_which_opens_on_the_play_controls(world, private):
    first = await world.slash(world.ann, "new", private=private)
    await first.press("Draw", "More")
    second = await world.slash(world.ann, "resume")
    assert list(first.buttons) == ["Post it again"]
    assert "Draw" in second.buttons
    third = await first.press("Post it again")
    assert list(first.buttons) == list(second.buttons) == ["Post it again"]
    assert "2 moves" in (await third.press("Draw")).text


async def test_a_member_cannot_fill_a_channel_with_untouched_tables(world):
    tables = [await world.slash(world.ann, "new") for _ in range(6)]
    assert [table.private for table in tables] == [False] * 5 + [True]
    assert "several untouched tables" in tables[-1].text
    await tables[0].press("Draw")
    assert not (await world.slash(world.ann, "new")).private
    await world.restart(after=601)
    assert not (await world.slash(world.ann, "new")).private

    reposts = [await world.slash(world.ann, "resume") for _ in range(11)]
    assert [table.private for table in reposts] == [False] * 10 + [True]
    assert "too many reposts" in (await reposts[-2].press("More", "Bring down")).text
    assert "Draw" in (await reposts[-2].press("Back")).buttons


async def test_where_every_card_shows_the_clock_starts_at_the_deal(world):
    table, line = await world.deal(world.ann, FREECELL)
    await world.env.advance_time(100)
    await table.play(line[:1])
    await play_on(world, world.ann, await table.game(), line=line, moves=None)
    assert "You won in 1:40" in table.text


async def test_a_doubled_new_game_deals_one(world):
    table = await (await world.slash(world.ann, "new")).press("More")
    clicks = [world.emit_click(world.ann, table, table.id_of("New game")) for _ in range(2)]
    await world.env.settle()
    assert all(click.acknowledged for click in clicks)
    assert len(await world.services.players.open_games(world.ann.id)) == 2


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


async def open_games(world, count):
    """Ann has made a move in each, so that none of them can be dropped for nothing."""
    services = world.services
    for _ in range(count):
        request = request_of(world, world.ann)
        game = await services.dealer.from_code(request, KLONDIKE[1], "banana", private=True)
        await services.play.move(game, request, DRAW)


async def test_twenty_deals_at_once_leave_ten_games_open(core):
    await open_games(core, 9)
    dealer, request = core.services.dealer, request_of(core, core.ann)
    await asyncio.gather(*(dealer.new_game(request, TRIPEAKS) for _ in range(20)))
    assert len(await core.services.players.open_games(core.ann.id)) == 10


@pytest.mark.parametrize("control", ["again:{}:0:", "from:{}:0:1"])
async def test_with_no_room_a_second_try_is_dealt_once_a_game_is_given_up(world, control):
    table, _ = await world.deal(world.ann, KLONDIKE[1], KLONDIKE_EASY)
    game = await world.services.play.move(await table.game(), request_of(world, world.ann), DRAW)
    await world.services.play.give_up(game, request_of(world, world.ann))
    await open_games(world, 10)
    full = await world.forge(world.ann, table, "sol:" + control.format(game.id))
    retry = await (await full.choose(next(iter(full.options)))).game()
    assert (await history.deal_of(world.database, retry)).deck == KLONDIKE_EASY.deck
    assert len(await world.services.players.open_games(world.ann.id)) == 10
