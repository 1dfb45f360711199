"""Several members press every live and stale control of every screen. Each press is answered."""

from functools import cache
from random import Random

import pytest

from bot.services.limits import Allowance
from bot.text.language import languages
from cogs.common.controls import Action
from cogs.common.parts import Row
from render.table import table_png
from tests.support import pseudo
from tests.support.monkey import Monkey
from tests.support.phone import ROW_WIDTH, row_width
from tests.support.world import World, assert_no_crash


@pytest.fixture
async def world(sqlite_url, caplog, monkeypatch):
    monkeypatch.setattr(World, "draws_everything", True)
    monkeypatch.setattr("cogs.common.screen.table_png", cache(table_png))
    async with World(sqlite_url, web_url="http://127.0.0.1:8080") as world:
        yield world
    assert_no_crash(caplog)


@pytest.mark.long
async def test_every_press_is_answered_in_translated_words_that_fit_a_phone(world, monkeypatch):
    rows, as_item = [], Row.item
    monkeypatch.setattr(Row, "item", lambda row, say: rows.append(row) or as_item(row, say))
    monkey = Monkey(world, Random(1), monkeypatch)
    world.services.limits.searches = Allowance(1, 60_000, "")  # Each starts a process.
    with pseudo.everyone_speaks_it() as lettered:
        await monkey.open_every_screen()
        await monkey.press_everything()
    # SimCord has no Activities, and only the tables of earlier releases have an Autoplay button.
    assert monkey.pressed >= set(Action) - {Action.ACTIVITY, Action.AUTOPLAY}

    shown = monkey.words | lettered
    assert sum("ø" in text for text in shown) > 200
    assert not "\n".join(sorted(filter(pseudo.has_english, shown)))

    labelled = {tuple(say(b.label) for b in row.parts) for row in rows for say in languages()}
    assert any(labels[0] == "Ziehen" and len(labels) == 4 for labels in labelled)
    assert not "\n".join(str(labels) for labels in labelled if row_width(labels) > ROW_WIDTH)


async def test_health_knows_of_a_dead_background_task(world):
    assert not world.bot.stalled_work()
    world.bot.routines["Keeper.sweep"].task.cancel()
    await world.env.settle()
    assert world.bot.stalled_work() == ["Keeper.sweep"]
