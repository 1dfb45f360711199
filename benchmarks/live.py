"""This measures a live move's cost beside a chat click's, and its time to reach a crowd."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp

from benchmarks.rig import cpu_ms, resident_by_process
from engine.assists import ranked_moves
from engine.deals import deal_from_code
from engine.games import KLONDIKE, SPIDER
from engine.moves import Line
from engine.position import seen_by_player
from engine.variant import Variant
from tests.support.live import Client, LiveDiscord, Member, eventually, live_bot
from tests.support.process import BotProcess

PLAYERS = 20
MOVES = 40
PACES = {"10 moves a second": 0.1, "1 move a second": 1}
CROWD = 200
CROWD_ROUNDS, CROWD_MOVES = 3, 100
_user_ids = count(10_000)


@asynccontextmanager
async def running_bot() -> AsyncIterator[BotProcess]:
    with TemporaryDirectory() as folder:
        url = str(Path(folder, "solitaire.db"))
        async with LiveDiscord() as discord, live_bot(discord, Path(folder), url) as bot:
            yield bot


def line_for(rules: Variant, code: str) -> Line:
    """Follow the move that the table ranks best, each time."""
    position, line = deal_from_code(rules, code).start(rules), []
    for _ in range(MOVES):
        move, _ = ranked_moves(rules, seen_by_player(position))[0]
        position = rules.advance(position, move)
        line.append(move)
    return tuple(line)


async def deal(bot: BotProcess, rules: Variant, code: str) -> Member:
    options = dict(filter(None, [rules.option]))
    return await Member(bot.discord, next(_user_ids)).deal(game=rules.game, deal=code, **options)


async def move_cost(
    bot: BotProcess, http: aiohttp.ClientSession, rules: Variant, pause: float, *, live: bool
) -> float:
    """Return the CPU milliseconds of a move, with the edits by which the chat message follows."""
    codes = [f"bench{number}" for number in range(PLAYERS)]
    members = [await deal(bot, rules, code) for code in codes]
    lines = [line_for(rules, code) for code in codes]
    pages = [await Client(http, bot.web_url).enter(await each.link()) for each in members if live]

    async def play(seat: int) -> None:
        await asyncio.sleep(pause * seat / PLAYERS)
        for move in lines[seat]:
            if live:
                assert await pages[seat].move(move) is None
            else:
                await members[seat].press("menu", str(move))
            await asyncio.sleep(pause)

    await asyncio.sleep(1)
    began = cpu_ms(bot)
    await asyncio.gather(*map(play, range(PLAYERS)))
    await eventually(lambda: all(member.moves == MOVES for member in members))
    spent = cpu_ms(bot) - began
    for page in pages:
        await page.socket.close()
    return spent / (MOVES * PLAYERS)


async def compare_costs(chat: BotProcess, live: BotProcess, http: aiohttp.ClientSession) -> None:
    """The two run side by side, so that the machine's drift is the same for both."""
    print("| Game | Pace | Chat click, ms of CPU | Live move | Share |")
    for rules in (KLONDIKE[3], SPIDER[2]):
        # This fills the caches of card pictures.
        await asyncio.gather(*(move_cost(bot, http, rules, 0, live=False) for bot in (chat, live)))
        for pace, pause in PACES.items():
            click, move = await asyncio.gather(
                move_cost(chat, http, rules, pause, live=False),
                move_cost(live, http, rules, pause, live=True),
            )
            figures = f"{click:.2f} | {move:.2f} | {move / click:.2f}"
            print(f"| {rules.title} | {pace} | {figures} |", flush=True)


async def gather_crowd(
    bot: BotProcess, http: aiohttp.ClientSession, size: int
) -> tuple[Client, list[Client]]:
    host = await deal(bot, KLONDIKE[3], "crowd")
    visitors = [Member(bot.discord, next(_user_ids)).at(host.table) for _ in range(size)]
    player, *crowd = [
        await Client(http, bot.web_url).enter(await member.link()) for member in (host, *visitors)
    ]
    for page in (player, *crowd):
        await page.sees(type="audience", count=size)
    return player, crowd


async def reach(player: Client, crowd: list[Client]) -> float:
    """Time each move, in milliseconds, until the last spectator has read it."""
    began = perf_counter()
    await player.socket.send_json(player.draft("move", move="d"))
    for page in crowd:
        await page.sees(revision=player.table["revision"] + 1)
    taken = (perf_counter() - began) * 1000
    assert (await player.until("done"))["refusal"] is None
    await asyncio.sleep(0.06)
    return taken


async def compare_crowds(bot: BotProcess, http: aiohttp.ClientSession) -> None:
    tables = {size: await gather_crowd(bot, http, size) for size in (1, CROWD)}
    times: dict[int, list[float]] = {size: [] for size in tables}
    for _ in range(CROWD_ROUNDS):
        for size, table in tables.items():
            times[size] += [await reach(*table) for _ in range(CROWD_MOVES)]
    p99 = {size: quantiles(taken, n=100)[-1] for size, taken in times.items()}
    for size, taken in times.items():
        print(f"To the last of {size}: median {median(taken):.1f} ms, p99 {p99[size]:.1f} ms")
    print(f"Ratio of p99s: {p99[CROWD] / p99[1]:.1f}. MB resident: {resident_by_process(bot)}")
    for player, crowd in tables.values():
        await asyncio.gather(*(page.socket.close() for page in (player, *crowd)))


async def main() -> None:
    connector = aiohttp.TCPConnector(limit=0)
    async with (
        running_bot() as chat,
        running_bot() as live,
        aiohttp.ClientSession(connector=connector) as http,
    ):
        await compare_crowds(live, http)
        await compare_costs(chat, live, http)


if __name__ == "__main__":
    asyncio.run(main())
