"""Players use the real `solitaire-bot run` through the loopback Discord."""

import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from bot.storage import games, history
from bot.storage.schema import opened
from engine.play import apply_line
from tests.support.forked import ForkedBot
from tests.support.loopback import GUILDS, user_of

ANSWER_SECONDS = 15


async def until(condition):
    async with asyncio.timeout(ANSWER_SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def reserved_port():
    """Find a port that a server can bind, but that the system gives to nobody else for a minute.

    Closing a connection leaves it in TIME_WAIT. The idea is from Yelp's ephemeral-port-reserve.
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        with socket.create_connection(address):
            server.accept()[0].close()
    return address[1]


class BotProcess:
    forks = False
    """If set, it skips Python's start-up. Benchmarks and tests of starting or ending do not."""

    def __init__(self, discord, folder: Path, database_url=None, open_files=None, **settings):
        self._limited = (
            ("sh", "-c", f'ulimit -n {open_files} && exec "$@"', "-") if open_files else ()
        )
        self.discord, self.folder = discord, folder
        self.url = database_url or str(folder / "solitaire.db")
        self.settings = {**discord.settings, "DATABASE_URL": self.url, **settings}
        self._log = folder / f"bot-{id(self)}.log"

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self._log.read_text()

    async def launch(self):
        if self.forks and not self._limited:
            self.process = ForkedBot(os.environ | self.settings, self.folder, self._log)
            return
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._limited,
                *(sys.executable, "-m", "bot", "run"),
                env=os.environ | self.settings,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        sessions = self.discord.calls["identify"] + self.discord.calls["resume"]
        await self.launch()
        await self.discord.connections(sessions + 1)

    @asynccontextmanager
    async def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @asynccontextmanager
    async def children_frozen(self):
        """Every worker process, those that start meanwhile too, stands still."""
        parent = psutil.Process(self.process.pid)

        def signal_all(number):
            for child in parent.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.send_signal(number)

        async def keep_frozen():
            while True:
                signal_all(signal.SIGSTOP)
                await asyncio.sleep(0.02)

        freezer = asyncio.create_task(keep_frozen())
        try:
            yield
        finally:
            freezer.cancel()
            signal_all(signal.SIGCONT)

    async def stop(self, signal_number=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(signal_number)
        return await self.process.wait()


class UserOption(str):
    """A command is given this id as a member, and not as text."""


class Player:
    def __init__(self, discord, user_id, guild_id=GUILDS[0]):
        self.discord, self.user_id, self.guild_id = discord, user_id, guild_id
        self.table = None

    @property
    def moves(self):
        """Read the count that the table shows."""
        shown = re.search(r"([\d,]+) moves?\b", self.table["components"][0]["content"])
        return int(shown[1].replace(",", ""))

    @property
    def controls(self):
        rows = (row.get("components", ()) for row in self.table["components"] if row["type"] == 1)
        return {part.get("label", "menu"): part for row in rows for part in row}

    async def command(self, name, group="solitaire", **options):
        return await self.answer(await self.start(name, group, **options))

    async def start(self, name, group="solitaire", **options):
        kinds = {str: 3, int: 4, bool: 5, UserOption: 6}
        given = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
        users = {str(v): user_of(v) for v in options.values() if isinstance(v, UserOption)}
        data = {
            "id": "1",
            "name": group,
            "type": 1,
            "options": [{"name": name, "type": 1, "options": given}],
            "resolved": {"users": users},
        }
        return await self.discord.interact(self.user_id, self.guild_id, data)

    async def deal(self, **options):
        """Autoplay is turned off first, so that each press can be counted as one move."""
        await self.command("settings", autoplay=False)
        self.table = await self.command("new", **options)
        return self

    async def send(self, label, *values):
        assert label in self.controls, self.table
        control = self.controls[label]
        data = {
            "custom_id": control["custom_id"],
            "component_type": control["type"],
            "values": values,
        }
        return await self.discord.interact(self.user_id, self.guild_id, data, self.table)

    async def answer(self, interaction):
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await interaction.answered
        finally:
            del self.discord.interactions[interaction.id]

    async def press(self, label, *values):
        return await self.answer(await self.send(label, *values))


async def audit(url):
    """Check every game against its own record, and return each player's stored move count."""
    counts = {}
    async with opened(url) as database:
        async for game in games.every_game(database):
            record = await history.record_of(database, game)
            assert (
                apply_line(game.rules, game.rules.opening(record.deck), record.moves)
                == game.position
            )
            assert len(record.moves) == game.moves, "a move was lost or doubled"
            counts[game.player_id] = counts.get(game.player_id, 0) + game.moves
    return counts


async def kill_during_play(bot, players, random, signal_number=signal.SIGKILL):
    """Stop the bot at a random moment, start it again, and check what each player finds."""

    async def keep_drawing(player):
        for _ in range(400):
            if (await player.press("Draw"))["content"]:
                return

    tasks = [asyncio.create_task(keep_drawing(player)) for player in players]
    await asyncio.sleep(random.uniform(0.05, 0.4))
    status = await bot.stop(signal_number)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    stored = await audit(bot.url)
    await bot.start()
    for player in players:
        # The one click in flight may have been saved without being shown.
        unshown = stored[player.user_id] - player.moves
        assert unshown in ((0, 1) if signal_number == signal.SIGKILL else (0,))
        for _ in range(1 + unshown):
            await player.press("Draw")
        assert player.moves == stored[player.user_id] + 1
    return status
