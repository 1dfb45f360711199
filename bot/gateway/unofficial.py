"""Every use of discord.py's undocumented parts is here, and each has no public way.

`resending.py` also goes against its grain, by stopping its retries from one of aiohttp's hooks.
"""

from typing import Any

import discord
from discord.http import Route
from yarl import URL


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
    listing = _commands_route(client, "GET")
    return list(await client.http.request(listing, params={"with_localizations": "true"}))


async def overwrite_commands(client: discord.Client, commands: list[Any]) -> list[Any]:
    """`CommandTree.sync` cannot include the Entry Point, and Discord refuses a list without it."""
    return list(await client.http.request(_commands_route(client, "PUT"), json=commands))


def _commands_route(client: discord.Client, method: str) -> Route:
    path = "/applications/{application_id}/commands"
    return Route(method, path, application_id=client.application_id)
