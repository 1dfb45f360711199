"""This wrote `games.sqlite` and `buttons.json`, by playing through the bot of commit bb536a6.

It runs in a checkout of that commit: `python make_database.py FOLDER`. Its output is never remade.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.sqlite_file import back_up
from engine.games import KLONDIKE, PYRAMID, TRIPEAKS
from engine.moves import parse_line
from tests.bot.test_crowd import crowd_table
from tests.bot.test_duel import challenge, play
from tests.bot.test_paste import ENDING, paste
from tests.bot.test_puzzles import solve
from tests.support.rigged import KLONDIKE_EASY, PAIRS_DEAL, PEAKS_DEAL
from tests.support.winning import LINE, play_daily, play_on, stock_easy, won_table
from tests.support.world import Message, World

HOUR, DAY = 3600, 86_400
LONGER = (*LINE[:-2], *parse_line("f2>t7 t7>f2"), *LINE[-2:])
"""This wins the easy deal unaided, with two more moves that are not draws."""
HASTY = {"line": LONGER, "moves": len(LONGER)}


def controls_of(message):
    """Name each button's id by its label, and each menu's by its action."""
    ids = ((part.get("label"), part["custom_id"]) for part in message.parts if "custom_id" in part)
    controls = {label or custom_id.split(":")[1]: custom_id for label, custom_id in ids}
    return {"id": message.id, "private": message.private, "controls": controls}


async def play_a_week(world):
    """Ann is the quickest unaided, Bob moves the fewest cards, and Cat wins only with an undo."""
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    setup = await world.slash(world.admin, "solitaire-admin setup")
    await world.services.servers.set_up(
        world.guild.id, lambda server: server._replace(league_role_id=world.role.id)
    )
    yield "setup", setup
    for day in ("thursday", "friday"):
        await play_daily(world, ann, 60, **HASTY)
        await play_daily(world, bob, 90)
        await play_daily(world, cat, 30, wasted=1)
        await world.skip(60)
        yield f"{day}'s post", world.last_post()
        yield day, await world.slash(bob, "daily")
        await world.restart(after=DAY)
    await play_daily(world, cat, 40, wasted=1)
    await play_daily(world, dan, moves=2)
    yield "saturday", await world.slash(cat, "daily")
    await world.restart(after=DAY)
    await play_daily(world, ann, 50, **HASTY)
    await play_daily(world, bob, 70)
    await play_daily(world, dan, 80)
    yield "sunday", await world.slash(bob, "daily")
    await world.restart(after=DAY)
    posts = (Message(world, each, ann) for each in world.channel.history())
    yield "crowning", next(post for post in posts if "wins the league" in post.text)


async def move_to_tokyo(world):
    """Monday ends at midnight UTC, and Tuesday at midnight in Tokyo."""
    await play_daily(world, world.ann, 55, **HASTY)
    await play_daily(world, world.bob, 75)
    yield "monday", await world.slash(world.bob, "daily")
    await world.slash(world.admin, "solitaire-admin daily", timezone="Asia/Tokyo")
    lapsed = await challenge(world, world.eve, player=world.dan)
    yield "lapsed duel", lapsed
    await world.restart(after=DAY + HOUR)
    await world.bot.outbox.drain()
    await play_daily(world, world.ann, 65)
    await world.skip(60)
    post = world.last_post()
    yield "today", post
    table = await post.by(world.bob).press("Play today's deal")
    await table.play(LINE[:6], seconds_a_move=1)
    yield "open daily", table
    panel = await post.by(world.dan).press("Remind me")
    yield "reminder", await panel.choose("18:00")


async def duel(world):
    ann, bob, cat, dan, eve = world.ann, world.bob, world.cat, world.dan, world.eve
    finished = await challenge(world, ann, player=bob)
    await play(world, finished, ann, 45, **HASTY)
    await play(world, finished, bob, 85)
    yield "finished duel", finished
    declined = await challenge(world, ann, player=eve)
    yield "declined duel", declined
    await declined.by(eve).press("Decline")
    withdrawn = await challenge(world, dan)
    yield "withdrawn duel", withdrawn
    await withdrawn.press("Withdraw")
    yield "waiting duel", await challenge(world, bob, player=dan)
    yield "open duel", await challenge(world, eve)
    running = await challenge(world, cat, player=dan)
    await play(world, running, cat, 100)
    table = await running.by(dan).press("Play")
    await table.play(LINE[:2], seconds_a_move=1)
    yield "running duel", running
    yield "duellist", table


async def begin_race(world, host, rival):
    await stock_easy(world)
    race = await world.slash(host, "race")
    await race.by(rival).press("Join")
    await race.press("Start")
    return race, [await race.by(who).press("Open my table") for who in (host, rival)]


async def race_and_challenge(world):
    race, tables = await begin_race(world, world.ann, world.bob)
    for table, seconds, how in zip(tables, (70, 95), (HASTY, {}), strict=True):
        await play_on(world, table.who, await table.game(), seconds, **how)
    await world.skip(100)
    yield "finished race", race

    won = await won_table(world, world.dan, 133)
    beaten = await won.by(world.eve).press("Beat 2:13")
    await play_on(world, world.eve, await beaten.game(), 111)
    await world.skip(111)
    yield "won", won

    post = await world.slash(world.ann, "puzzle")
    await solve(await post.press("Try it"))
    yield "puzzle post", post

    race, (_, table) = await begin_race(world, world.cat, world.dan)
    await table.play(LINE[:4], seconds_a_move=1)
    yield "race", race
    yield "racer", table


async def leave_games_open(world):
    """Bob has played and never changed a setting. Ann has changed one."""
    await world.slash(world.ann, "settings", four_colour=True)
    table, _ = await world.deal(world.bob, TRIPEAKS, PEAKS_DEAL)
    yield "tripeaks", await table.press("K♤")
    table, _ = await world.deal(world.bob, PYRAMID, PAIRS_DEAL)
    yield "pyramid", await table.press("K♤")
    table, _ = await world.deal(world.bob, KLONDIKE[1], KLONDIKE_EASY)
    yield "klondike", table
    yield "pasted", await paste(world, ENDING)

    table = await crowd_table(world)
    await table.press("Draw")
    await world.skip(21)
    await table.by(world.bob).press("4♥")
    yield "channel's table", table


async def play_all(world):
    began = world.env.now()
    world.role = world.guild.create_role("Champion")
    world.log = world.guild.create_text_channel("log")
    world.dan, world.eve = world.member("dan"), world.member("eve")
    chapters = (play_a_week, move_to_tokyo, duel, race_and_challenge, leave_games_open)
    messages = {name: controls_of(shown) for each in chapters async for name, shown in each(world)}
    names = ("guild", "channel", "ann", "bob", "cat", "role", "log", "dan", "eve")
    return {
        "ids": {name: getattr(world, name).id for name in names},
        "seconds": round((world.env.now() - began).total_seconds()),
        "messages": messages,
    }


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with World(f"{scratch}/solitaire.db") as world:
            pinned = await play_all(world)
            back_up(Path(world.url), folder / "games.sqlite")
    text = json.dumps(pinned, indent=1, ensure_ascii=False)
    (folder / "buttons.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
