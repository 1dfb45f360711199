"""The database that the second release wrote opens whole, and plays on from its buttons.

The labels here are that release's, and name the ids that it posted.
"""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from bot.cli.run import live_table
from bot.contests.puzzle import store as puzzles
from bot.contests.puzzle.model import trap_in
from bot.model.terms import Preference
from bot.storage import games, history, spectators, strikes
from bot.storage.schema import opened
from engine.games import FREECELL
from engine.play import apply_line
from tests.bot.test_puzzles import winning_choice
from tests.release.upgraded import Upgraded
from tests.support.live import Client, web_settings
from tests.support.rigged import KLONDIKE_EASY
from tests.support.winning import play_on, request_of
from tests.support.world import Message, assert_no_crash

LINE = KLONDIKE_EASY.solution


@pytest.fixture
async def world(either_url, tmp_path, caplog):
    async with Upgraded("second", either_url, tmp_path, **web_settings()) as world:
        yield world
    assert_no_crash(caplog)


async def test_all_that_was_stored_is_there(world):
    database, stored = world.database, Counter()
    async for game in games.every_game(database):
        deal = await history.deal_of(database, game)
        played = await history.moves_of(database, game.id)
        assert apply_line(game.rules, deal.start(game.rules), played) == game.position
        stored[game.kind.key, game.status] += 1
    assert stored == {
        ("solo", "won"): 5,
        ("solo", "open"): 4,
        ("daily", "won"): 4,
        ("daily", "open"): 2,
        ("challenge", "won"): 1,
        ("challenge", "open"): 1,
        ("race", "open"): 2,
        ("puzzle", "won"): 1,
        ("puzzle", "open"): 2,
    }
    wins = [await world.game_at(name) for name in ("won", "hinted", "undone", "advised")]
    assert [(w.time // 1000, w.aids.hints, w.aids.undos, w.aids.suggestions) for w in wins] == [
        *[(133, 0, 0, 0), (50, 1, 0, 0), (60, 0, 1, 0), (70, 0, 0, 1)]
    ]
    assert all(win.is_ranked_win for win in wins)
    assert await puzzles.results_of(database, world.ann.id) == [True]
    assert await puzzles.results_of(database, world.bob.id) == [False]
    watched = await world.game_at("seen stock")
    votes = await spectators.suggestions(database, watched)
    assert {str(vote.move): vote.voters for vote in votes} == {
        "sAD>f3": (world.bob.id,),
        "d": (world.cat.id,),
    }
    assert watched.cheers == 1

    server, here = await world.services.servers.settings(world.guild.id), world.channel.id
    daily = await world.services.daily_setup.of(world.guild.id)
    assert server.offered
    assert (server.public_channels, daily.channel_id) == ((here,), here)
    assert (daily.league_role_id, server.log_channel_id) == (world.role.id, world.log.id)
    assert (server.language, daily.rotation[5]) == ("en_GB", FREECELL)
    assert Preference.FOUR_COLOUR in await world.services.players.preferences(world.cat.id)
    assert await strikes.is_banned(database, world.guild.id, world.eve.id)
    # No podium or crowning comes twice. A race's live messages do, as SimCord lacks the old ones.
    sent_again = [Message(world, each, world.ann).text for each in world.channel.history()]
    assert [text.startswith("### 🏁 Race") for text in sent_again] == [True, True]


async def test_the_old_boards_show_the_old_results(world):
    press, cat = world.press, world.cat
    board = (await press(cat, "leaderboard", "board klondike-1/time/*/", "all")).text
    assert all(time in board for time in ("2:13", "0:50", "1:00", "1:10"))
    assert "0:05" not in board
    unaided = (await press(cat, "leaderboard", "Unaided only")).text
    assert "2:13" in unaided
    assert "0:50" not in unaided
    week = (await press(cat, "league", "Last week")).text
    assert week.index("bob") < week.index("18") < week.index("ann")
    assert "1:20" in (await press(world.ann, "won daily", "Day's board")).text
    solvers = (await press(cat, "puzzle post", "Board")).text
    assert "ann" in solvers
    assert "bob" not in solvers
    await world.slash(world.admin, "solitaire-admin unban", player=world.eve)
    assert "0:05" in (await press(cat, "won", "Leaderboard")).text


async def test_the_old_tables_play_on(world):
    press, ann, bob, cat, dan = world.press, world.ann, world.bob, world.cat, world.dan
    await press(dan, "spectator", "suggest", "sAH>f2")
    assert (await world.game_at("seen stock")).votes == 3
    await press(ann, "seen stock", "A♥")
    assert (await world.game_at("seen stock")).position.foundations == (0, 1, 0, 0)
    await press(ann, "seen stock", "A♦")  # This button is now out of date.
    assert (await world.game_at("seen stock")).position.foundations == (0, 1, 0, 0)

    before = await world.game_at("freecell")
    await press(dan, "freecell", "menu", "t6>c3")
    assert (await world.game_at("freecell")).position.cells[2] == before.position.columns[5][-1:]
    await press(bob, "co-op", "Undo")
    assert (await world.game_at("co-op")).mover_id == bob.id
    await press(cat, "challenger", "6")
    assert (await world.game_at("challenger")).position.foundations == (1, 0, 1, 0)

    for who, name, played in ((cat, "open daily", 6), (bob, "racer", 4)):
        await press(who, name, "Draw")
        game = await world.game_at(name)
        assert game.moves == played + 1
        assert (await play_on(world, who, game)).is_clean_win


async def test_the_old_invitations_are_good(world):
    press, ann, bob, cat = world.press, world.ann, world.bob, world.cat
    newcomer = world.member("fay")
    won, challenge = (
        await world.game_at("won"),
        await (await press(newcomer, "won", "Beat 2:13")).game(),
    )
    assert (challenge.kind.key, challenge.contest_id) == ("challenge", won.id)
    assert (await (await press(ann, "race", "Open my table")).game()).kind.key == "race"
    assert "bob" in (await press(bob, "lobby", "Join")).text
    daily = await (await press(cat, "podium", "Play today's deal")).game()
    assert daily.id == (await world.game_at("open daily")).id
    await press(cat, "settings", "settings 5", "text_mode")
    assert Preference.TEXT_MODE in await world.services.players.preferences(cat.id)
    await press(world.admin, "setup", "Threads: off")
    assert (await world.services.servers.settings(world.guild.id)).threads


async def test_the_old_puzzles_play_on(world):
    press, cat = world.press, world.cat
    game = await world.game_at("open puzzle")
    assert (await (await press(cat, "puzzle post", "Try it")).game()).id == game.id
    await press(cat, "open puzzle", "Undo")
    game = await world.game_at("open puzzle")
    assert game.depth == 0
    for _ in range(10):
        if game.is_open:
            choice = await winning_choice(world, game)
            game = await world.services.play.move(game, request_of(world, cat), choice)
    assert game.position.won

    assert trap_in((await world.game_at("missed puzzle")).scene)
    await press(world.bob, "missed puzzle", "Undo")
    assert not trap_in((await world.game_at("missed puzzle")).scene)
    following = await (await press(world.ann, "solved puzzle", "Next puzzle")).game()
    assert following.kind.key == "puzzle"
    assert following.contest_id != game.contest_id


async def test_an_old_session_and_link_open_the_live_table(world):
    secrets, url = world.pinned["live"], world.settings.web_url
    assert (await world.game_at("live")).live
    async with live_table(world.bot, world.env.now), aiohttp.ClientSession() as http:
        page = await Client(http, url).connect(secrets["session"])
        watcher = await Client(http, url).enter(secrets["link"])
        assert (page.table["role"], watcher.table["role"]) == ("player", "watcher")
        assert await page.move(LINE[1]) is None
        await watcher.sees(count=2)


async def test_a_freecell_code_that_now_deals_other_cards_is_dropped(tmp_path):
    kept, dropped = ["617", "02147483647", "ms", "ms6x"], ["2147483648", "10000000000", "ms617"]
    copy = shutil.copy(Path(__file__).parent / "second" / "games.sqlite", tmp_path)
    with closing(sqlite3.connect(copy)) as old, old:
        ids = [row[0] for row in old.execute("SELECT id FROM games ORDER BY id LIMIT 7")]
        sql = "UPDATE games SET variant = 'freecell', code = ? WHERE id = ?"
        old.executemany(sql, zip(kept + dropped, ids, strict=True))
    async with opened(str(copy)) as database:
        rows = await database.fetch("SELECT code FROM games ORDER BY id LIMIT 7")
    assert [code for (code,) in rows] == [*kept, None, None, None]
