"""Every use of discord.py's undocumented parts is here, and each has no public way.

`resending.py` also goes against its grain, by stopping its retries from one of aiohttp's hooks.
"""

from typing import Any

import discord
from discord.http import Route
from yarl import URL

_COMMANDS = "/applications/{application_id}/commands"


def route_requests_to(api_url: str) -> None:
    """discord.py has no option for the API's address, which a host with a proxy must change."""
    Route.BASE = api_url


def connect_gateway_at(client: discord.Client, gateway_url: str) -> None:
    """Discord names other hosts to connect and resume at, and a proxy must get those too."""
    connect = client.http.ws_connect

    async def connect_there(url: str, *, compress: int = 0) -> Any:
        return await connect(str(URL(gateway_url).update_query(URL(url).query)), compress=compress)

    client.http.ws_connect = connect_there  # type: ignore[method-assign]


async def fetch_commands(client: discord.Client) -> list[Any]:
    """`CommandTree.fetch_commands` drops the Entry Point's handler, and every translation."""
    listing = Route("GET", _COMMANDS, application_id=client.application_id)
    return list(await client.http.request(listing, params={"with_localizations": "true"}))


async def overwrite_commands(client: discord.Client, commands: list[Any]) -> list[Any]:
    """`CommandTree.sync` cannot include the Entry Point, and Discord refuses a list without it."""
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    return list(await client.http.request(route, json=commands))
