"""A server that has chosen no game follows the rota. The clock starts on Thursday at 0:00 UTC."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import mean

import discord
import pytest

from bot.contests.daily.rota import ROTA
from bot.model.orders import Order
from bot.storage import deal_pool, schema
from bot.workers import jobs
from engine.deals import deal_from_code
from engine.games import TRIPEAKS
from engine.grade import Grade
from engine.play import apply_line
from engine.solver.grading import CUTS, GAMES, Band, grade, has_grade
from tests.support.core import Core
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import winning_deal
from tests.support.winning import LINE, play_on, request_of

DAY = 86_400


@pytest.fixture(autouse=True)
def _follow_the_rota(monkeypatch):
    monkeypatch.setattr(Core, "follows_rota", True)


def test_the_week_has_a_shape_and_every_days_grade_and_band_can_go_together():
    games = [order.rules.game for order in ROTA]
    assert len(set(games)) >= 4
    assert games.count("klondike") >= 2
    rates = [mean(order.band) for order in ROTA]
    assert (rates.index(max(rates)), rates.index(min(rates))) == (0, 5)
    assert mean(rates[:5]) == pytest.approx(0.7, abs=0.02)
    for rules, level, band in ROTA:
        edges = 0, *CUTS[rules.key], GAMES
        third = [Grade.HARD, Grade.MEDIUM, Grade.EASY].index(level)
        assert edges[third] < band.high * GAMES
        assert band.low * GAMES < edges[third + 1]


async def test_the_midnight_post_is_silent_and_names_the_game_its_grade_and_tomorrows(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await world.skip(DAY)
    post = world.last_post()
    assert "TriPeaks · Medium · ends" in post.text
    assert "Tomorrow: FreeCell" in post.text
    assert post.stored.attachments[0]["description"] == "Friday · TriPeaks · Medium"
    assert discord.MessageFlags._from_value(post.stored.flags).suppress_notifications

    await world.stock(TRIPEAKS, deal_from_code(TRIPEAKS, "ranked"))
    async with world.database.transaction() as transaction:
        deal = replace(winning_deal(TRIPEAKS), grade=Grade.MEDIUM)
        await deal_pool.add(transaction, TRIPEAKS, deal, ROTA[4].shelf)
    game = await (await post.press("Play today's deal")).game()
    assert game.position == deal.start(TRIPEAKS)


async def test_an_admins_choice_stands_until_they_go_back_to_the_rota(any_world):
    async def set_up(**options):
        return (await any_world.slash(any_world.admin, "solitaire-admin daily", **options)).text

    assert "- Friday: **TriPeaks**" in await set_up(post=True)
    assert "- Friday: **Deuces**\n- Saturday: **FreeCell**" in await set_up(
        game="deuces", weekday=4
    )
    assert "The daily is **Klondike · draw 1**" in await set_up(game="klondike")
    await any_world.restart(after=2 * DAY)
    assert "Klondike" in (await any_world.slash(any_world.ann, "daily", board=True)).text
    assert "Leave out `draw`" in await set_up(game="rota", draw=3)
    assert "- Friday: **TriPeaks**" in await set_up(game="rota")
    assert "FreeCell · Hard" in (await any_world.slash(any_world.ann, "daily", board=True)).text


@pytest.mark.parametrize(
    ("stored", "week", "once_played", "kept"),
    [
        ("klondike-1", "- - - - - - -", "klondike-1", None),
        ("klondike-3", "", "klondike-1", "klondike-3"),
        ("klondike-1", "- - - - freecell - -", "klondike-1", "klondike-1"),
        ("klondike-1", "", "pyramid", "klondike-1"),
    ],
)
def test_the_upgrade_keeps_a_choice_and_drops_the_default(stored, week, once_played, kept):
    [migration] = Path(schema.__file__).with_name("migrations").glob("*_rota.sql")
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"""
            CREATE TABLE servers AS SELECT 1 id, '{stored}' daily_variant, '{week}' daily_rotation;
            CREATE TABLE dailies AS SELECT 1 guild_id, '{once_played}' variant;
            CREATE TABLE reminders (user_id);
            {migration.read_text()}""")
        assert database.execute("SELECT daily_variant FROM servers").fetchall() == [(kept,)]


async def test_what_the_rota_needs_is_stocked_first(world, monkeypatch):
    pool, asked = world.services.deal_pool, []

    async def at_once(search, seconds):
        asked.append(order := search.args[0])
        return deal_from_code(order.rules, str(len(asked)))

    monkeypatch.setattr(pool._refills, "run", at_once)
    monkeypatch.setattr(pool, "_contests", [])
    await pool.restock_once()
    assert asked[0] == ROTA[3]
    assert [order for order in asked if order.is_picky] == [ROTA[3], ROTA[4], ROTA[2]] * 2


async def test_on_an_empty_pool_the_deal_comes_first_and_its_par_and_grade_follow(
    world, monkeypatch
):
    pool = world.services.deal_pool
    monkeypatch.setattr(jobs, "proven_deal", lambda *_: KLONDIKE_EASY)
    monkeypatch.setattr(jobs, "suits", lambda *_: True)
    monkeypatch.setattr("engine.solver.winnable.STEPS_FOR_PAR", 40)  # No win is shorter.

    async def here(job, seconds):
        return job()

    for workers in (pool._rushes, pool._searches):
        monkeypatch.setattr(workers, "run", here)
    game = await world.services.dailies.attempt(request_of(world, world.ann))
    assert not await world.database.fetch("SELECT 1 FROM pars")
    assert [await pool.measure_next(), await pool.measure_next()] == [True, False]
    await play_on(world, world.ann, game, line=LINE)
    assert "Par 52 · a medium deal" in (await world.slash(world.ann, "daily")).text


def test_a_waiting_player_gets_a_proven_deal_even_if_none_is_in_the_band(monkeypatch):
    monkeypatch.setattr(jobs, "PICKY_SECONDS", 0)
    deal = jobs.prove_deal(Order(TRIPEAKS, Grade.HARD, Band(1, 1)), 20)
    assert apply_line(TRIPEAKS, deal.start(TRIPEAKS), deal.solution).won


def test_the_quick_test_of_a_grade_agrees_with_the_full_one():
    starts = [deal_from_code(TRIPEAKS, str(number)).start(TRIPEAKS) for number in range(12)]
    grades = [grade(TRIPEAKS, start) for start in starts]
    assert set(grades) == set(Grade)
    for start, its_own in zip(starts, grades, strict=True):
        assert [level for level in Grade if has_grade(TRIPEAKS, start, level)] == [its_own]
