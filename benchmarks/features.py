"""Times every feature for a new member, and for one with 10,000 games and a year of dailies."""

import argparse
import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time

import psutil

from benchmarks.rig import Regular, running_bot
from bot.contests.daily import league as leagues
from bot.contests.daily import store as dailies
from bot.contests.daily.model import DAILY, Daily
from bot.model.clock import DAY, HOUR, SECOND, first_id
from bot.storage import games, servers
from bot.storage.schema import opened
from cogs.common.controls import Action, Control
from tests.support import process
from tests.support.live import LiveDiscord
from tests.support.loopback import GUILDS
from tests.support.process import BotProcess, UserOption
from tests.support.veteran import DEAL, RULES, finished_game, give_history, store_finished

VETERAN, NEWCOMER, ADMIN, RIVAL = 1, 5001, 5002, 5003
GAMES, DAYS, PLAYERS_A_DAY = 10_000, 365, 300
REPEATS = 5
process.ANSWER_SECONDS = 120


async def build(path: Path) -> None:
    now, guild_id = int(time()) * SECOND, GUILDS[0]
    async with opened(str(path)) as database, database.transaction() as transaction:
        await servers.ensure(transaction, guild_id)
        timetable = await servers.timetable_of(transaction, guild_id)
        await give_history(transaction, VETERAN, guild_id, GAMES - DAYS, now)
        for day in range(now // DAY - DAYS, now // DAY):
            daily = Daily(first_id(day * DAY), guild_id, day, RULES, DEAL)
            await dailies.insert_if_first(transaction, daily)
            await leagues.open_week(transaction, daily.id, guild_id, day, timetable)
            for user_id in range(VETERAN, VETERAN + PLAYERS_A_DAY):
                game = finished_game(user_id, guild_id, day * DAY + HOUR + 1, DAILY, daily.id)
                game = replace(game, sealed_until=(day + 1) * DAY, message_id=None)
                store = store_finished if user_id == VETERAN else games.insert
                await store(transaction, game)
        await transaction.execute("UPDATE leagues SET posted = 1 WHERE ends_at <= ?", now)


def features(player: Regular, admin: Regular) -> dict[str, Callable[[], Awaitable[object]]]:
    """These can be repeated, and are taken in this order."""

    async def new() -> None:
        await player.deal(draw=3, private=True)

    async def daily() -> None:
        player.table = await player.command("daily")

    def typed(name: str, **options) -> Callable[[], Awaitable[object]]:
        return lambda: screen(player.command(name, **options))

    plain = ("resume", "home", "rules", "settings", "leaderboard", "league", "stats", "watch")
    return {
        "new": new,
        "A click": player.move,
        "Hint": lambda: press(player, Action.HINT),
        **{name: typed(name) for name in plain},
        "daily": daily,
        "daily board:True": typed("daily", board=True),
        "puzzle": typed("puzzle"),
        "crowd": typed("crowd", draw=3),
        "setup": lambda: admin.command("setup", "solitaire-admin"),
    }


def jobs(player: Regular, admin: Regular) -> dict[str, Callable[[], Awaitable[object]]]:
    """Each of these is done once, while a bystander plays."""

    def moderate(name: str, **options) -> Callable[[], Awaitable[object]]:
        return lambda: admin.command(
            name, "solitaire-admin", player=UserOption(player.user_id), **options
        )

    async def review() -> None:
        await player.deal(draw=3, private=True)
        await player.move()
        game = Control.parse(player.menu["custom_id"])
        for action in (Action.GIVE_UP, Action.REVIEW):
            await player.answer(await send(player, game._replace(action=action)))

    async def download() -> None:
        asked = await send(player, Control(Action.EXPORT))
        await process.until(lambda: asked.posts and "Your data" in asked.posts[-1]["content"])

    return {
        "duel": lambda: screen(player.command("duel", player=UserOption(RIVAL), draw=3)),
        "race": lambda: screen(player.command("race", draw=3)),
        "Review": review,
        "replay": lambda: screen(player.command("replay")),
        "inspect": moderate("inspect"),
        "ban": moderate("ban"),
        "unban": moderate("unban"),
        "Send my data": download,
        "Delete my data": lambda: press(player, Action.ERASE, "yes"),
    }


async def screen(answering: Awaitable[dict]) -> None:
    """A refusal has no controls, and must not be timed as if it were the feature."""
    answer = await answering
    assert answer["components"], answer["content"]


async def send(player: Regular, control: Control):
    data = {"custom_id": str(control), "component_type": 2}
    return await player.discord.interact(player.user_id, player.guild_id, data, player.table)


async def press(player: Regular, action: Action, argument: str = "") -> object:
    shown = Control.parse(player.menu["custom_id"]) if player.menu else Control(action)
    return await player.answer(await send(player, shown._replace(action=action, argument=argument)))


async def milliseconds(act: Callable[[], Awaitable[object]]) -> float:
    began = perf_counter()
    await act()
    return (perf_counter() - began) * 1000


@asynccontextmanager
async def beside_a_player(bot: BotProcess) -> AsyncIterator[tuple[list[float], list[int]]]:
    """Yield the latencies of another member's clicks, and the bot's size after each."""
    waits, sizes, bot_process = [], [], psutil.Process(bot.process.pid)
    stop = asyncio.Event()

    async def keep_playing() -> None:
        player = None
        while not stop.is_set():
            if player is None or player.is_done:
                player = await Regular(bot, RULES).sit()
            waits.append(await milliseconds(player.move))
            sizes.append(bot_process.memory_info().rss)
            await asyncio.sleep(0.05)

    playing = asyncio.create_task(keep_playing())
    await process.until(lambda: sizes)
    yield waits, sizes
    stop.set()
    await playing


async def main(keep: Path | None) -> None:
    with TemporaryDirectory() as folder:
        built, path = keep or Path(folder, "built.db"), Path(folder, "solitaire.db")
        if not built.exists():
            await build(built)
        shutil.copy(built, path)
        async with running_bot(path, LiveDiscord) as bot:
            bot.discord.admins.add(ADMIN)
            people = [
                (Regular(bot, RULES, user_id, guild_id), Regular(bot, RULES, ADMIN, guild_id))
                for user_id, guild_id in ((NEWCOMER, GUILDS[1]), (VETERAN, GUILDS[0]))
            ]
            new, old = (features(*each) for each in people)
            print("| Feature | New member, ms | Veteran, ms | Ratio | Veteran's first, ms |")
            for name in new:
                few, many = [
                    [await milliseconds(acts[name]) for _ in range(REPEATS)] for acts in (new, old)
                ]
                usual, heavy = median(few), median(many)
                print(
                    f"| {name} | {usual:.0f} | {heavy:.0f} | {heavy / usual:.1f} | {many[0]:.0f} |"
                )
            new, old = (jobs(*each) for each in people)
            print(
                "| Job | New member, ms | Veteran, ms | Longest click meanwhile, ms | Growth, MB |"
            )
            for name in new:
                usual = await milliseconds(new[name])
                async with beside_a_player(bot) as (waits, sizes):
                    heavy = await milliseconds(old[name])
                growth = (max(sizes) - sizes[0]) / 1e6
                print(f"| {name} | {usual:.0f} | {heavy:.0f} | {max(waits):.0f} | {growth:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="where to keep the built database for next time")
    asyncio.run(main(parser.parse_args().keep))
