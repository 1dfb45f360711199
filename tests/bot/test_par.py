"""Deals have a par and a grade, and can be asked for by level."""

import json
from dataclasses import replace

import pytest

from bot.model.orders import Order
from bot.storage import deal_pool
from engine.deals import deal_from_code
from engine.games import FREECELL, KLONDIKE, SPIDER, VARIANTS
from engine.grade import Grade
from engine.records import parse_record
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import winning_deal
from tests.support.winning import play_on

RULES = KLONDIKE[1]
GRADED = replace(KLONDIKE_EASY, par=80, grade=Grade.EASY)


async def win(table, line=KLONDIKE_EASY.solution):
    """Win through the services alone, which is quicker. The message follows."""
    world = table.world
    await play_on(world, table.who, await table.game(), line=line, moves=None)
    await world.env.advance_time(3)


async def test_par_shows_at_the_end_and_whoever_beats_it_lowers_it_for_all(any_world):
    world = any_world
    anns, _ = await world.deal(world.ann, RULES, GRADED)
    assert "Par" not in anns.text
    await anns.press("Draw", "More", "Give up", "Yes, give up")
    assert "Par 80 · an easy deal" in anns.text
    bobs = await anns.by(world.bob).press("Same deal again")
    await win(bobs)
    assert "Par 76 · an easy deal\n⛳ You beat par, and lowered it from 80 to 76." in bobs.text
    assert "Won in **76 moves**, which is par." in (await bobs.press("Review")).text
    cats = await anns.by(world.cat).press("Same deal again")
    await cats.press("Draw", "Undo")
    await win(cats)
    assert "Par 76 · an easy deal" in cats.text
    assert "beat par" not in cats.text
    review = await cats.press("Review")
    assert "Won in **77 moves**, 1 over a par of 76.\n- 1 undone move\n\nMove 2, " in review.text
    sent = await (await world.slash(world.cat, "privacy")).press("Send my data")
    exported = (await sent.file()).decode().splitlines()[-1]
    assert (json.loads(exported)["par"], json.loads(exported)["grade"]) == (76, "easy")
    assert parse_record(exported).replay().position.won


async def test_the_daily_has_its_par_in_plays(world):
    await world.stock(RULES, GRADED)
    await win(await world.slash(world.ann, "daily"))
    assert "You won in 52 plays\nPar 52" in (await world.slash(world.ann, "daily")).text


@pytest.mark.parametrize("aid", ["coach", "hint"])
async def test_a_win_on_the_bots_advice_gets_no_credit_for_lowering_par(world, aid):
    table, _ = await world.deal(world.ann, RULES, GRADED)
    await table.press(*{"coach": ("More", "Coach", "Coach me"), "hint": ("Hint",)}[aid])
    await win(table)
    assert "Par 80" in table.text
    assert "beat par" not in table.text
    assert "found a shorter win, and lowered par from 80." in (await table.press("Review")).text


async def test_a_level_is_practice_and_leaves_the_ranked_deals_alone(any_world):
    world = any_world
    ranked = await world.stock(RULES, replace(winning_deal(RULES), grade=Grade.EASY))
    async with world.database.transaction() as transaction:
        await deal_pool.add(transaction, RULES, GRADED, Grade.EASY)
    table = await world.slash(world.ann, "new", level="easy")
    assert "Practice (chosen level)" in table.text
    await win(table)
    assert "No ranked results yet" in (await world.slash(world.ann, "leaderboard")).text
    async with world.database.transaction() as transaction:
        await deal_pool.add(transaction, RULES, GRADED, Grade.EASY)
    assert (await (await world.slash(world.bob, "new")).game()).code == ranked.code
    assert "Practice (chosen level)" in (await table.press("New game")).text


@pytest.mark.usefixtures("_seeded_search")
async def test_a_level_that_is_out_of_stock_is_searched_for(world):
    table = await world.slash(world.ann, "new", game="freecell", level="easy")
    assert (await table.game()).rules is FREECELL
    assert await world.services.deal_pool.measure_next()
    assert "an easy deal" in (await table.press("More", "Give up", "Yes, give up")).text


async def test_a_level_cannot_be_had_with_a_code_or_a_random_deal(world):
    assert "Leave one out" in (await world.slash(world.ann, "new", level="hard", deal="a")).text
    unproven = await world.slash(world.ann, "new", level="hard", winnable=False)
    assert "Only winnable deals have a `level`" in unproven.text


@pytest.mark.usefixtures("_seeded_search")
async def test_spiders_winnable_deals_are_shuffles_that_their_codes_deal_again(world):
    await world.services.deal_pool.restock(Order(SPIDER[2]))
    table = await world.slash(world.ann, "new", suits=2)
    game = await table.game()
    assert game.proven
    assert deal_from_code(SPIDER[2], game.code).start(SPIDER[2]) == game.position


async def test_restocking_fills_every_variant_and_level_and_then_rests(core, monkeypatch):
    pool, codes = core.services.deal_pool, map(str, range(1000))

    async def at_once(search, seconds):
        return deal_from_code(search.args[0].rules, next(codes))

    monkeypatch.setattr(pool._refills, "run", at_once)
    rounds = [await pool.restock_once() for _ in range(6 * len(VARIANTS) + 1)]
    assert rounds == [True] * 6 * len(VARIANTS) + [False]
    assert await deal_pool.depths(core.database) == dict.fromkeys(VARIANTS, 8)
    for level in Grade:
        assert await deal_pool.depths(core.database, level) == dict.fromkeys(VARIANTS, 2)
