"""Latency with 1,000,000 stored games against 100,000. One server holds 100,000 in both."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time

from benchmarks.rig import Regular, running_bot
from bot.model.clock import DAY, first_id
from bot.model.request import Request
from bot.model.terms import Peak, Status
from bot.services.lifecycle import fresh_game
from bot.storage import games, history, standings
from bot.storage.schema import opened
from engine.games import KLONDIKE
from tests.support.loopback import GUILDS
from tests.support.samples import WINS, winning_deal

RULES = KLONDIKE[3]
SERVER_SIZE, PLAYERS = 100_000, 2000


async def one_server(path: Path) -> None:
    """Won games, fifty a player, stored as the bot stores them."""
    random, deal, now = Random(0), winning_deal(RULES), round(time() * 1000)
    won = WINS[0].replay().position
    async with opened(str(path)) as database, database.transaction() as transaction:
        for number in range(SERVER_SIZE):
            peak = Peak(52, random.randint(90, 200), random.randint(60_000, 900_000), now - number)
            game = fresh_game(Request(0, number % PLAYERS + 1, GUILDS[0], 1, now), RULES, deal)
            game = replace(
                game,
                id=first_id(now - DAY) + number,
                position=won,
                status=Status.WON,
                moves=peak.moves,
                peak=peak,
                started_at=now - peak.time,
                ended_at=now,
            )
            await games.insert(transaction, game)
            await games.note_shown(transaction, {game.id: game.revision})
            await history.begin(transaction, game.id, deal)
            await standings.enter(transaction, [game])


def more_servers(small: Path, large: Path) -> None:
    """The same server ten times over, under other ids."""
    with closing(sqlite3.connect(small)) as source:
        source.execute("VACUUM INTO ?", (str(large),))
    with closing(sqlite3.connect(large)) as database, database:
        database.execute("ATTACH ? AS small", (str(small),))
        for table in ("games", "records", "standings"):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            ids = ("id", "game_id", "player_id", "guild_id")
            shifted = ", ".join(f"{name} + :shift" if name in ids else name for name in columns)
            for copy in range(1, 10):
                database.execute(
                    f"INSERT INTO {table} SELECT {shifted} FROM small.{table}",
                    {"shift": copy * SERVER_SIZE},
                )


async def latencies(path: Path) -> dict[str, float]:
    actions: dict[str, Callable[[Regular], Awaitable[object]]] = {
        "click": lambda player: player.press("Draw"),
        "resume": lambda player: player.command("resume"),
        "stats": lambda player: player.command("stats"),
        "leaderboard": lambda player: player.command("leaderboard"),
    }
    times = {name: [] for name in actions}
    async with running_bot(path) as bot:
        for user_id in range(1, PLAYERS, 20):
            player = await Regular(bot, RULES, user_id).sit()
            for name, action in actions.items():
                began = perf_counter()
                assert (await action(player))["components"]
                times[name].append((perf_counter() - began) * 1000)
    return {name: median(spent) for name, spent in times.items()}


async def main() -> None:
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.db"), Path(folder, "large.db")
        await one_server(small)
        more_servers(small, large)
        few, many = await latencies(small), await latencies(large)
    print("| | 100,000 games, ms | 1,000,000 games, ms | Ratio | In clicks |")
    for name in few:
        print(
            f"| {name} | {few[name]:.1f} | {many[name]:.1f} | "
            f"{many[name] / few[name]:.2f} | {many[name] / many['click']:.1f} |"
        )


if __name__ == "__main__":
    asyncio.run(main())
