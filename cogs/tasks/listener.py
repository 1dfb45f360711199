"""The base of cogs that work when the feed tells of a change."""

from typing import Self

from discord.ext import commands

from bot.client import SolitaireBot
from bot.model.changes import Change


class Listener(commands.Cog):
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        self._unsubscribe = bot.services.feed.subscribe(self._on_change)

    @classmethod
    def of(cls, bot: SolitaireBot) -> Self:
        cog = bot.get_cog(cls.__name__)
        assert isinstance(cog, cls)
        return cog

    async def cog_unload(self) -> None:
        self._unsubscribe()

    def _on_change(self, change: Change) -> None:
        raise NotImplementedError
