"""The database that the first release wrote opens whole, and plays on from its buttons."""

import pytest

from bot.storage import games, history
from engine.play import apply_line
from tests.release.upgraded import Upgraded
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_on
from tests.support.world import assert_no_crash


@pytest.fixture
async def upgraded(either_url, tmp_path, caplog):
    async with Upgraded("first", either_url, tmp_path) as world:
        yield world
    assert_no_crash(caplog)


async def test_every_game_and_result_is_as_it_was(upgraded):
    world, stored = upgraded, []
    async for game in games.every_game(world.database):
        deal = await history.deal_of(world.database, game)
        played = await history.moves_of(world.database, game.id)
        assert apply_line(game.rules, deal.start(game.rules), played) == game.position
        assert game.aids is None
        stored.append((game.kind.key, game.status, game.moves))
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
    assert "💡 Draw" in resumed.text
    assert "👏 1" in resumed.text


async def test_the_old_buttons_play_on(upgraded):
    world, press = upgraded, upgraded.press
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
        assert (await table.game()).moves == played + 1
        await play_on(world, who, await table.game(), moves=-1)
        await table.play(KLONDIKE_EASY.solution[-1:])
        assert "You won" in table.text
        assert (await table.game()).is_clean_win
    assert "0 moves" in (await press(ann, "race", "Open my table")).text


async def test_members_who_have_played_keep_autoplay_off_and_a_newcomer_has_it(world):
    """The first two never chose a setting, and so had no row of their own."""
    members = (world.ann, world.bob, world.cat, world.member("newcomer"))
    screens = [(await world.slash(who, "settings")).text for who in members]
    assert ["**Autoplay**: on" in text for text in screens] == [False, False, False, True]
    assert all("**Guides**: on" in text for text in screens)
