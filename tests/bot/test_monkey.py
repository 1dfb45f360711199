"""Several members press every live and stale control of every screen. Each press is answered."""

from random import Random

import pytest

from bot.services.limits import Allowance
from cogs.kit.controls import Action
from tests.support.monkey import Monkey
from tests.support.world import World, assert_no_crash


@pytest.fixture
async def world(sqlite_url, caplog):
    async with World(sqlite_url, web_url="http://127.0.0.1:8080") as world:
        yield world
    assert_no_crash(caplog)


async def test_every_press_is_answered_with_no_traceback(world, monkeypatch):
    monkey = Monkey(world, Random(1), monkeypatch)
    world.services.limits.searches = Allowance(1, 60_000, "searches")  # Each starts a process.
    await monkey.open_every_screen()
    await monkey.press_everything()
    assert monkey.pressed >= set(Action) - {Action.ACTIVITY}  # SimCord has no Activities.


async def test_health_knows_of_a_dead_background_task(world):
    assert not any(has_stalled() for has_stalled in world.bot.stall_checks.values())
    world.bot.get_cog("Chores")._loop.cancel()
    await world.env.settle()
    assert [name for name, stalled in world.bot.stall_checks.items() if stalled()] == ["Chores"]
