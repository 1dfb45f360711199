"""The base of cogs that work when the feed tells of a change."""

from bot.gateway.client import SolitaireBot
from bot.model.changes import Change
from cogs.tasks.background_cog import BackgroundCog


class Listener(BackgroundCog):
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        self._unsubscribe = bot.services.feed.subscribe(self._on_change)

    async def cog_unload(self) -> None:
        self._unsubscribe()

    def _on_change(self, change: Change) -> None:
        raise NotImplementedError
