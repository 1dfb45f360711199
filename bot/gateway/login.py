"""Tells a host why the bot cannot log in."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import HostError

TOKEN_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."


def cause_of(error: BaseException) -> str:
    return str(error).partition("\n")[0][:200] or type(error).__name__


@contextmanager
def explained_to_the_host() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(TOKEN_REJECTED) from None
    except (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = cause_of(error)
        if isinstance(error, discord.HTTPException) and error.code:  # Only Discord gives a code.
            advice = "Check the application's settings in the developer portal."
            raise HostError(f"Discord refused a request ({cause}). {advice}") from None
        raise HostError(
            f"Can't reach Discord ({cause}). Check the network and DISCORD_API_URL."
        ) from None
