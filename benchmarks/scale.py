"""Compares latency with 1,000,000 stored games and 100,000. One server has 100,000 in both."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time

from benchmarks.rig import Regular, running_bot
from bot.storage.schema import opened
from tests.support.loopback import GUILDS
from tests.support.veteran import RULES, give_history

SERVER_SIZE, PLAYERS = 100_000, 2000


async def one_server(path: Path) -> None:
    """Each player has fifty games."""
    now = round(time() * 1000)
    async with opened(str(path)) as database, database.transaction() as transaction:
        for user_id in range(1, PLAYERS + 1):
            await give_history(transaction, user_id, GUILDS[0], SERVER_SIZE // PLAYERS, now)


def more_servers(small: Path, large: Path) -> None:
    """Store the same server ten times over, under other ids."""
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
