"""`check --online` runs against the loopback Discord."""

import asyncio
import logging
import os
import sys

import pytest
from aiohttp import web
from discord.http import Route

from bot.cli.check import check
from bot.gateway.client import PERMISSIONS
from bot.listening import listening
from tests.support.live import LiveDiscord, live_bot
from tests.support.process import reserved_port


def installs(*scopes, permissions=PERMISSIONS.value, user=True):
    defaults = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    return {
        "integration_types_config": {"0": defaults, **({"1": {}} if user else {})},
        "privacy_policy_url": "https://example.org/privacy",
    }


@pytest.fixture
async def discord():
    async with LiveDiscord() as discord:
        discord.application = installs("bot", "applications.commands")
        yield discord


@pytest.fixture
def findings(discord, monkeypatch, capsys):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr(Route, "BASE", Route.BASE)

    async def run(online=True, **settings):
        for name, value in (discord.settings | settings).items():
            monkeypatch.setenv(name, str(value))
        status = await check(online)
        lines = capsys.readouterr().out.partition("\n\n")[2].splitlines()
        assert status == any(not line.endswith(": OK") for line in lines)
        return lines

    return run


def live_table_at(port, listening_on=None):
    return {"WEB_URL": f"http://127.0.0.1:{port}", "WEB_PORT": listening_on or port}


async def test_only_online_dials_and_it_only_reads(discord, findings):
    assert await findings(online=False) == []
    assert not discord.calls
    lines = await findings(**live_table_at(reserved_port()))
    assert lines == ["Discord: OK", "Database: OK", "Live table: OK"]
    assert set(discord.calls) == {"GET"}


async def test_every_problem_is_named_at_once_with_its_remedy(discord, findings):
    discord.application = installs("applications.commands", user=False)
    discord.application |= {
        "interactions_endpoint_url": "http://127.0.0.1/",
        "bot_require_code_grant": True,
        "privacy_policy_url": None,
    }
    discord.clock_lead = -400
    database = f"postgresql://bot:hunter2@127.0.0.1:{reserved_port()}/cards"
    lines = await findings(DATABASE_URL=database, **live_table_at(reserved_port(), reserved_port()))
    expected = (
        *("Interactions Endpoint URL", "Code Grant", "no Privacy Policy URL"),
        *("User Install is off", "lacks the scope bot"),
        *("s ahead of Discord's", "Can't connect to PostgreSQL", "Can't reach WEB_URL"),
    )
    assert [words in line for words, line in zip(expected, lines, strict=True)] == [True] * 8
    assert "hunter2" not in str(lines)


async def test_a_missing_permission_and_a_bad_token_are_named(discord, findings):
    discord.application = installs("bot", "applications.commands", permissions=1 << 11)
    assert "View Channel, Attach Files" in (await findings())[0]
    rejected, database = await findings(DISCORD_TOKEN="wrong")
    assert "rejected DISCORD_TOKEN" in rejected
    assert database == "Database: OK"


async def test_a_web_url_that_leads_to_another_site_is_named(findings):
    async with listening(web.Application(), "127.0.0.1", port := reserved_port(), ""):
        *_, line = await findings(**live_table_at(port, reserved_port()))
    assert "opens no WebSocket (status 404)" in line


async def test_what_would_stop_the_live_table_from_starting_is_named(findings, monkeypatch):
    monkeypatch.setattr("web.assets.SDK", "never-built.js")
    other = web.Application()
    async with listening(other, "127.0.0.1", port := reserved_port(), ""):
        *_, live_table, activity = await findings(
            DISCORD_CLIENT_SECRET="abc", **live_table_at(port)
        )
    assert "change WEB_PORT" in live_table
    assert "Run `make activity`" in activity


async def test_the_command_finds_a_bot_that_is_running(discord, tmp_path, either_url):
    async with live_bot(discord, tmp_path, either_url) as bot:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "check", "--online"),
            env=os.environ | bot.settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        output, errors = await process.communicate()
    assert output.decode().splitlines()[-3:] == ["Discord: OK", "Database: OK", "Live table: OK"]
    assert (process.returncode, errors) == (0, b"")
