"""Runs the real process on the loopback Discord, with players who play like people."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from bot.contests.daily.rota import ROTA
from bot.model.terms import Preference
from bot.services.deal_pool import POOL_SIZE, POOL_SIZE_A_LEVEL
from bot.storage import deal_pool
from bot.storage.members import set_preferences
from bot.storage.schema import opened
from engine.deals import random_deal
from engine.games import VARIANTS
from engine.grade import Grade
from engine.variant import Variant
from tests.support.loopback import GUILDS, LoopbackDiscord
from tests.support.process import BotProcess, Player

GAME_LENGTH = 100
_user_ids = count(10_000)


async def fill_pool(url: str) -> None:
    """Stocks stand-ins that nobody asks for, so that the refill worker rests."""
    wanted = [""] * POOL_SIZE + [*Grade] * POOL_SIZE_A_LEVEL
    async with opened(url) as stored, stored.transaction() as transaction:
        for rules in VARIANTS.values():
            for level in wanted:
                await deal_pool.add(transaction, rules, random_deal(rules, Random()), level)
        for order in ROTA * POOL_SIZE:
            deal = random_deal(order.rules, Random())
            await deal_pool.add(transaction, order.rules, deal, order.shelf)


@asynccontextmanager
async def running_bot(
    database: Path | None = None, kind: type[LoopbackDiscord] = LoopbackDiscord
) -> AsyncIterator[BotProcess]:
    with TemporaryDirectory() as folder:
        await fill_pool(url := str(database or Path(folder, "solitaire.db")))
        async with kind() as discord, BotProcess(discord, Path(folder), url) as bot:
            yield bot
            assert "Traceback" not in bot.log, bot.log


def _by_process(bot: BotProcess, measure: Callable[[psutil.Process], float]) -> Iterator[float]:
    parent = psutil.Process(bot.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            yield measure(process)


def cpu_ms(bot: BotProcess) -> float:
    """Adds up user and system time, with that of the workers that have ended."""
    return sum(_by_process(bot, lambda process: sum(process.cpu_times()[:4]))) * 1000


def resident_by_process(bot: BotProcess) -> str:
    each = list(_by_process(bot, lambda process: round(process.memory_info().rss / 1e6)))
    return f"{sum(each)} ({' + '.join(map(str, each))})"


class Regular(Player):
    """Plays ranked games: a useful move if there is one, else a draw, else any move."""

    def __init__(
        self, bot: BotProcess, rules: Variant, user_id: int | None = None, guild_id: int = GUILDS[0]
    ) -> None:
        super().__init__(bot.discord, user_id or next(_user_ids), guild_id)
        self._options = {
            "game": rules.game,
            "winnable": False,
            **dict(filter(None, [rules.option])),
        }
        self._random = Random(self.user_id)

    async def sit(self) -> "Regular":
        return await self.deal(**self._options)

    @property
    def menu(self) -> dict | None:
        """This is quicker than `controls`, which matters since players share the bot's cores."""
        rows = (row["components"] for row in reversed(self.table["components"]) if row["type"] == 1)
        return next((row[0] for row in rows if row[0]["type"] == 3), None)

    @property
    def is_done(self) -> bool:
        menu = self.menu
        if menu is None or menu["disabled"]:
            return True
        stuck = "No moves left" in self.table["components"][2]["content"]
        return stuck or self.moves >= GAME_LENGTH

    def choose(self) -> dict:
        menu = self.menu
        options = menu["options"]
        values = [option["value"] for option in options]
        useful = options[0].get("description", "").startswith("★")
        value = values[0] if useful else "d" if "d" in values else self._random.choice(values)
        return {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}

    async def move(self) -> bool:
        """Returns False if the bot turned the click away."""
        sent = await self.discord.interact(self.user_id, self.guild_id, self.choose(), self.table)
        return not (await self.answer(sent))["content"]


async def in_every_game(bot: BotProcess, tables: int) -> list[Regular]:
    """Spreads players over every game in both decks, since each has sprites of its own."""
    players = [Regular(bot, rules) for rules in islice(cycle(VARIANTS.values()), tables)]
    async with opened(bot.url) as database, database.transaction() as transaction:
        for player in players[: tables // 2]:
            await set_preferences(transaction, player.user_id, Preference.FOUR_COLOUR)
    return players
