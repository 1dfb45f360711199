"""This wrote `games.sqlite` and `buttons.json`, by playing through the bot of commit 3bdaec6.

It runs in a checkout of that commit: `python make_database.py FOLDER`. Its output is never remade.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.sqlite import back_up
from engine.games import FREECELL, KLONDIKE, SPIDER
from tests.support.rigged import KLONDIKE_EASY
from tests.support.world import World

LINE = KLONDIKE_EASY.solution


async def play(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    shown = {}
    shown["won"], _ = await world.deal(ann, KLONDIKE[1], KLONDIKE_EASY)
    await shown["won"].play(LINE, seconds_a_move=1)
    shown["given up"] = await world.slash(ann, "new", deal="banana")
    await shown["given up"].press("Draw", "More", "Give up", "Yes, give up")

    shown["open"], line = await world.deal(ann, KLONDIKE[3])
    await shown["open"].play(line[:12], seconds_a_move=1)
    await shown["open"].press("Hint")
    shown["panel"] = await shown["open"].by(bob).press("Draw")
    await shown["panel"].choose("d")
    await shown["panel"].press("Cheer")
    shown["coached"], line = await world.deal(bob, FREECELL, private=True)
    await shown["coached"].play(line[:3])
    await shown["coached"].press("More", "Coach", "Coach me", "More")

    shown["co-op"], line = await world.deal(ann, SPIDER[4])
    await shown["co-op"].press("More", "Co-op")
    await shown["co-op"].choose(bob)
    await shown["co-op"].by(bob).play(line[:2])

    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    shown["daily"] = await world.slash(cat, "daily")
    await shown["daily"].play(LINE[:6], seconds_a_move=1)

    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    shown["race"] = await world.slash(ann, "race")
    await shown["race"].by(bob).press("Join")
    await shown["race"].press("Start")
    shown["racer"] = await shown["race"].by(bob).press("Open my table")
    await shown["racer"].play(LINE[:4], seconds_a_move=1)
    shown["lobby"] = await world.slash(cat, "race", draw=3)

    await world.slash(cat, "settings", four_colour=True)
    shown["settings"] = await world.slash(cat, "settings")
    shown["leaderboard"] = await world.slash(bob, "leaderboard")
    await world.stock(KLONDIKE[3])
    return shown


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with World(f"{scratch}/solitaire.db") as world:
            messages = {
                name: {
                    "id": message.id,
                    "private": message.private,
                    "controls": {
                        part.get("label", "menu"): part["custom_id"]
                        for part in message.parts
                        if "custom_id" in part
                    },
                }
                for name, message in (await play(world)).items()
            }
            ids = {name: getattr(world, name).id for name in ("guild", "channel", "ann", "bob")}
            back_up(Path(world.url), folder / "games.sqlite")
    pinned = json.dumps({"ids": ids, "messages": messages}, indent=1)
    (folder / "buttons.json").write_text(pinned + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
