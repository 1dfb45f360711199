"""This wrote `games.sqlite` and `buttons.json`, by playing through the bot of commit 5258d14.

It runs in a checkout of that commit: `python make_database.py FOLDER`. Its output is never remade.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from bot.cli.live_table import live_table
from bot.storage.sqlite import back_up
from engine.games import FREECELL, KLONDIKE, SPIDER
from tests.bot.test_puzzles import miss, press_move, solve, winning_choice
from tests.support.live import Client, web_settings
from tests.support.rigged import KLONDIKE_EASY, rigged
from tests.support.winning import play_daily, play_on, win
from tests.support.world import World

DAY = 86_400
LINE = KLONDIKE_EASY.solution
BLACK_EIGHTS = rigged(KLONDIKE[1], tops="8S 8C 2D 2H 4D 4H 6D", stock="QS 7H")


def controls_of(message):
    """Describe the message as it stands. A menu is named by its action, and lists its values."""
    controls, menus = {}, {}
    for part in message.parts:
        if "custom_id" in part:
            _, action, _, _, argument = part["custom_id"].split(":", 4)
            name = part.get("label") or f"{action} {argument}".strip()
            controls[name] = part["custom_id"]
            if part["type"] != 2:
                menus[name] = [option["value"] for option in part.get("options", ())]
    return {"id": message.id, "private": message.private, "controls": controls, "menus": menus}


async def set_up_and_play_a_week(world, role, log):
    setup = await world.slash(world.admin, "solitaire-admin setup")
    here = world.channel.id
    for field, value in {"public": here, "daily": here, "log": log.id, "language": "en_GB"}.items():
        await world.forge(world.admin, setup, f"sol:setup:0:0:{field}", str(value))
    await world.services.servers.set_up(
        world.guild.id, lambda server: server._replace(league_role_id=role.id).rotated(5, FREECELL)
    )
    yield "setup", setup
    await play_daily(world, world.ann, 60)
    await play_daily(world, world.bob, 70)
    await play_daily(world, world.cat, moves=2)
    await world.restart(after=DAY)
    yield "podium", world.last_post()
    await play_daily(world, world.bob, 90)
    await world.restart(after=3 * DAY)
    yield "crowning", world.last_post()


async def easy_table(world, who):
    return (await world.deal(who, KLONDIKE[1], KLONDIKE_EASY))[0]


async def finish(world, table, seconds):
    await play_on(world, table.who, await table.game(), seconds)
    await world.env.advance_time(seconds)
    return table


async def win_with_and_without_aids(world, dan, eve):
    won = await finish(world, await easy_table(world, world.ann), 133)
    await finish(world, await won.by(world.bob).press("Beat 2:13"), 95)
    challenger = await won.by(world.cat).press("Beat 2:13")
    await challenger.play(LINE[:2])
    yield "won", won
    yield "challenger", challenger

    hinted = await easy_table(world, world.bob)
    await hinted.press("Hint")
    yield "hinted", await finish(world, hinted, 50)
    undone = await easy_table(world, world.cat)
    await undone.press("Draw", "Undo")
    yield "undone", await finish(world, undone, 60)
    advised = await easy_table(world, dan)
    await advised.by(world.bob).press("Draw")
    await advised.press("Take it")
    yield "advised", await finish(world, advised, 70)

    await win(world, eve, 5)
    await world.slash(world.admin, "solitaire-admin ban", player=eve, reason="a script")


async def try_puzzles(world):
    post = await world.slash(world.ann, "puzzle")
    solved, missed, begun = [
        await post.by(who).press("Try it") for who in (world.ann, world.bob, world.cat)
    ]
    await solve(solved)
    await miss(missed)
    await press_move(begun, await winning_choice(world, await begun.game()))
    yield "puzzle post", post
    yield "solved puzzle", solved
    yield "missed puzzle", missed
    yield "open puzzle", begun


async def leave_games_open(world, dan):
    table, _ = await world.deal(world.ann, KLONDIKE[1], BLACK_EIGHTS)
    await table.press(*["Draw"] * 24)
    stock_card = next(name for name in table.buttons if name[-1] in "♥♦♤♧")
    await table.by(world.bob).press(stock_card)
    panel = await table.by(world.cat).press("More")
    await panel.choose("d")
    await panel.press("Cheer")
    yield "seen stock", table
    yield "spectator", panel
    await table.press("More")
    yield "more", table
    await table.press("Back")

    table, line = await world.deal(dan, SPIDER[2])
    await table.press("More", "Co-op")
    await table.choose(world.bob)
    await table.by(world.bob).play(line[:2])
    yield "co-op", table
    yield "co-op panel", await table.press("More")
    table, line = await world.deal(dan, FREECELL, private=True)
    await table.play(line[:3])
    yield "freecell", table

    await play_daily(world, world.ann, 80)
    yield "won daily", await world.slash(world.ann, "daily")
    table = await world.slash(world.cat, "daily")
    await table.play(LINE[:6], seconds_a_move=1)
    yield "open daily", table

    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    race = await world.slash(world.ann, "race")
    await race.by(world.bob).press("Join")
    await race.press("Start")
    table = await race.by(world.bob).press("Open my table")
    await table.play(LINE[:4], seconds_a_move=1)
    yield "race", race
    yield "racer", table
    yield "lobby", await world.slash(world.cat, "race", draw=3)


async def open_screens(world):
    await world.slash(world.cat, "settings", four_colour=True)
    for command in ("settings", "leaderboard", "league", "stats", "rules", "privacy"):
        yield command, await world.slash(world.cat, command)


async def move_at_the_live_table(world, table):
    """Return the page's session, and a spectator's link that has not been opened."""

    async def link(who):
        return (await table.by(who).press("Live table")).buttons["Open in browser"]["url"]

    async with live_table(world.bot, world.env.now), aiohttp.ClientSession() as http:
        page = await Client(http, world.settings.web_url).enter(await link(table.who))
        assert await page.move(LINE[0]) is None
        await world.bot.outbox.drain()
        return {"session": page.session, "link": "#" + (await link(world.cat)).partition("#")[2]}


async def play(world):
    began = world.env.now()
    role, log = world.guild.create_role("Champion"), world.guild.create_text_channel("log")
    dan, eve = world.member("dan"), world.member("eve")
    chapters = (
        set_up_and_play_a_week(world, role, log),
        win_with_and_without_aids(world, dan, eve),
        try_puzzles(world),
        leave_games_open(world, dan),
        open_screens(world),
    )
    messages = {name: controls_of(shown) for each in chapters async for name, shown in each}
    table = await easy_table(world, world.bob)
    secrets = await move_at_the_live_table(world, table)
    messages["live"] = controls_of(table)
    named = {name: getattr(world, name) for name in ("guild", "channel", "ann", "bob", "cat")}
    named |= {"role": role, "log": log, "dan": dan, "eve": eve}
    return {
        "ids": {name: each.id for name, each in named.items()},
        "seconds": round((world.env.now() - began).total_seconds()),
        "live": secrets,
        "messages": messages,
    }


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with World(f"{scratch}/solitaire.db", **web_settings()) as world:
            pinned = await play(world)
            back_up(Path(world.url), folder / "games.sqlite")
    text = json.dumps(pinned, indent=1, ensure_ascii=False)
    (folder / "buttons.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
