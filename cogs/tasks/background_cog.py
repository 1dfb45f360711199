"""The base of the cogs that work with no click to answer. A bot has one of each."""

from typing import Self

from discord.ext import commands

from bot.gateway.client import SolitaireBot


class BackgroundCog(commands.Cog):
    @classmethod
    def of(cls, bot: SolitaireBot) -> Self:
        cog = bot.get_cog(cls.__name__)
        assert isinstance(cog, cls)
        return cog
