"""The real process runs where hobbyists host it, and with the mistakes that they make."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest

from tests.support.databases import stock_pool
from tests.support.process import BotProcess, Player, reserved_port

CHECKOUT = Path(__file__).parents[2]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sets Linux's limits")


async def gets_a_hint(discord, user_id):
    player = await Player(discord, user_id).deal(deal="banana")
    return "Hint: " in str(await player.press("Hint"))


@pytest.mark.parametrize("file", ["app.py", "bot/__main__.py"])
async def test_a_panel_runs_one_file_with_no_arguments(discord, tmp_path, sqlite_url, file):
    await stock_pool(sqlite_url)
    settings = "".join(f"{name}={value}\r\n" for name, value in discord.settings.items())
    Path(".env").write_text(settings, "utf-16")
    (too_long_for_a_socket := tmp_path / ("t" * 110)).mkdir()
    environment = os.environ | {"TMPDIR": str(too_long_for_a_socket)}
    process = await asyncio.create_subprocess_exec(sys.executable, CHECKOUT / file, env=environment)
    try:
        await discord.connections(1)
        assert await gets_a_hint(discord, 1)
    finally:
        process.terminate()
    assert await process.wait() == 0


@linux_only
async def test_workers_come_back_and_health_says_so_while_they_cannot(
    discord, tmp_path, sqlite_url
):
    await stock_pool(sqlite_url)
    port, temporary = reserved_port(), tmp_path / "temporary"
    temporary.mkdir()
    settings = {"METRICS_PORT": str(port), "TMPDIR": str(temporary)}
    async with (
        BotProcess(discord, tmp_path, sqlite_url, **settings) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        process = psutil.Process(bot.process.pid)
        assert await gets_a_hint(discord, 1)
        shutil.rmtree(temporary)
        assert await gets_a_hint(discord, 2)
        [fork_server] = process.children()
        fork_server.kill()
        assert await gets_a_hint(discord, 3)

        while (await http.get("/health")).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        player = await Player(discord, 4).deal(deal="banana")
        usual = process.rlimit(psutil.RLIMIT_NOFILE)
        process.rlimit(psutil.RLIMIT_NOFILE, (3, usual[1]))  # It can open nothing new.
        assert "stopped short" in str(await player.press("Hint"))
        sick = await http.get("/health")
        assert (sick.status, await sick.text()) == (503, "no worker process can start\n")
        process.rlimit(psutil.RLIMIT_NOFILE, usual)
        assert (await http.get("/health")).status == 200
        assert await gets_a_hint(discord, 5)


async def test_a_second_copy_on_one_file_is_refused_until_the_first_has_gone(discord, bot):
    (link := bot.folder / "link.db").symlink_to(bot.url)
    second = BotProcess(discord, bot.folder, str(link))
    await second.launch()
    assert await second.process.wait() == 1
    assert second.log.startswith(f"Another copy of the bot is running on {bot.url}.")
    assert await gets_a_hint(discord, 1)
    await bot.stop(signal.SIGKILL)
    async with second:
        assert await gets_a_hint(discord, 2)


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("notes", "", "There is no {folder}/.env."),
        (".env.txt", "DISCORD_TOKEN=a.b.c", "there is a .env.txt. Rename it"),
        (".env", "TOKEN=a.b.c", "There is a TOKEN, though. Rename it"),
        (".env", "DISCORD_TOKEN=", "Its line in {folder}/.env is empty"),
        (".env", "#DISCORD_TOKEN=a.b.c", "{folder}/.env has no line for it"),
        (".env", f"DISCORD_TOKEN={'aB-_' * 8}", "looks like the client secret"),
        (".env", f"DISCORD_TOKEN={'12' * 9}", "looks like the application id"),
        (".env", f"DISCORD_TOKEN={'0f' * 32}", "looks like the public key"),
    ],
)
async def test_each_mistake_with_the_token_has_its_own_message(
    discord, tmp_path, file, text, advice
):
    Path(file).write_text(text)
    bot = BotProcess(discord, tmp_path)
    del bot.settings["DISCORD_TOKEN"]
    await bot.launch()
    assert await bot.process.wait() == 1
    assert advice.format(folder=tmp_path) in bot.log
    assert bot.log.count("\n") == 1


def test_a_start_from_another_folder_points_to_the_checkouts_file(tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(CHECKOUT / "bot", checkout / "bot")
    (checkout / ".env").touch()
    command = [sys.executable, checkout / "bot/__main__.py", "check"]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    assert f"To use {checkout}/.env, start the bot from that folder." in errors


@linux_only
def test_too_little_address_space_is_refused_at_the_start():
    command = ["sh", "-c", 'ulimit -v 262144 && exec "$@"', "-", sys.executable, "-m", "bot", "run"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("Out of memory: `ulimit -v` allows 256 MB")
