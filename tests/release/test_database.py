"""A database that the release wrote opens whole, and plays on from the buttons that it posted."""

import json
import shutil
from pathlib import Path

import pytest

from bot.storage import games, history
from bot.storage.schema import opened
from bot.storage.transfer import copy_all
from engine.play import apply_line
from tests.support.rigged import KLONDIKE_EASY
from tests.support.world import World, assert_no_crash

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "buttons.json").read_text())


class Upgraded:
    """The bot on the pinned database, in the server that the release played in."""

    def __init__(self, world):
        self.world = world

    def control(self, name, label):
        return PINNED["messages"][name]["controls"][label]

    async def press(self, who, name, label, *values):
        """SimCord cannot be given the old message, so a blank of the same privacy stands in."""
        private = PINNED["messages"][name]["private"]
        message = await self.world.slash(who, "settings" if private else "stats")
        return await self.world.forge(who, message, self.control(name, label), *values)


@pytest.fixture(params=["sqlite", "postgres"])
async def upgraded(postgres_if_asked, sqlite_url, caplog):
    shutil.copy(HERE / "games.sqlite", sqlite_url)
    if postgres_if_asked:
        async with opened(sqlite_url) as source, opened(postgres_if_asked) as target:
            await copy_all(source, target, lambda rows: None)
    async with World(postgres_if_asked or sqlite_url) as world:
        assert {name: getattr(world, name).id for name in PINNED["ids"]} == PINNED["ids"]
        world.env.backend.advance_clock(100)
        yield Upgraded(world)
    assert_no_crash(caplog)


@pytest.fixture
def postgres_if_asked(request):
    asked = request.node.callspec.params["upgraded"] == "postgres"
    return request.getfixturevalue("postgres_url") if asked else None


async def test_every_game_and_result_is_as_it_was(upgraded):
    world, stored = upgraded.world, []
    async for game in games.every_game(world.database):
        deal = await history.deal_of(world.database, game)
        played = await history.moves_of(world.database, game.id)
        assert apply_line(game.rules, deal.start(game.rules), played) == game.position
        assert game.aids is None
        stored.append((game.kind, game.status, game.moves))
    assert sorted(stored) == [
        *[("daily", "open", 6), ("race", "open", 0), ("race", "open", 4)],
        *[("solo", "given-up", 1), ("solo", "open", 2), ("solo", "open", 3)],
        *[("solo", "open", 12), ("solo", "won", 76)],
    ]
    assert (
        "**1:15** · 76 moves"
        in (await upgraded.press(world.bob, "leaderboard", "menu", "time/all")).text
    )
    assert "won 1 (50%) · best 1:15" in (await world.slash(world.ann, "stats")).text
    assert "**Four-colour deck**: on" in (await world.slash(world.cat, "settings")).text
    assert "proven winnable" in (await world.slash(world.cat, "new", draw=3)).text

    resumed = await world.slash(world.ann, "resume", game="draw 3")
    assert "Hint: " in resumed.text
    assert (await resumed.game()).scene.marks
    assert "💡 Draw from the stock · 1 vote" in resumed.text
    assert "👏 1" in resumed.text


async def test_the_old_buttons_play_on(upgraded):
    world, press = upgraded.world, upgraded.press
    ann, bob, cat = world.ann, world.bob, world.cat

    assert "You voted" in (await press(bob, "panel", "menu", "d")).text
    table = await press(ann, "open", "Undo")
    assert "Undid" in table.text
    assert "13 moves" in (await table.press("Redo")).text
    assert "last move by bob" in (await press(bob, "co-op", "Undo")).text
    assert "Coach: " in (await press(bob, "coached", "Coach")).text
    assert (await (await press(ann, "won", "Replay")).file()).startswith(b"GIF")
    assert "second try" in (await press(ann, "given up", "Same deal again")).text
    assert "**Text mode**: on" in (await press(cat, "settings", "menu", "text_mode")).text
    assert "2 of 8 racers" in (await press(bob, "lobby", "Join")).text

    for who, name, played in ((cat, "daily", 6), (bob, "racer", 4)):
        table = await press(who, name, "Draw")
        await table.play(KLONDIKE_EASY.solution[played + 1 :])
        assert "You won" in table.text
        assert (await table.game()).result.is_clean_win
    assert "0 moves" in (await press(ann, "race", "Open my table")).text
