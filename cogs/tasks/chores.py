"""Once a minute: forget servers that removed the bot."""

from bot.gateway.client import SolitaireBot
from cogs.tasks.routine import Routine, now


class Chores(Routine):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot, seconds=60)
        self._privacy = bot.services.privacy

    async def work(self) -> None:
        await self._note_membership()
        await self._privacy.erase_departed(now())

    async def _note_membership(self) -> None:
        """By comparison, not by event, so that a removal while the bot was down is seen too."""
        known = set(filter(self.bot.serves, await self._privacy.joined_servers()))
        present = {guild.id for guild in self.bot.guilds}
        await self._privacy.set_membership(present - known, removed_at=None)
        await self._privacy.set_membership(known - present, removed_at=now())
