"""Deleting on time: erased members' tables, servers that removed the bot, and what expires."""

from collections import defaultdict
from functools import partial

from bot.gateway.client import SolitaireBot
from bot.gateway.outbox import Job
from bot.model.posts import ErasedTable
from cogs.common.background import edit_if_allowed, now, submit_by_server
from cogs.common.markup import small
from cogs.common.screen import Screen
from engine.message import _


class Upkeep:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot

    async def forget_departed_servers(self) -> None:
        """By comparison, not by event, so that a removal while the bot was down is seen too."""
        bot, privacy = self._bot, self._bot.services.privacy
        known = set(filter(bot.serves, await privacy.joined_servers()))
        present = {guild.id for guild in bot.guilds if bot.is_member_of(guild.id)}
        await privacy.set_membership(present - known, removed_at=None)
        await privacy.set_membership(known - present, removed_at=now())
        await privacy.erase_departed(now())

    async def drop_expired(self) -> None:
        await self._bot.services.privacy.drop_expired(now())

    async def fold_abandoned(self) -> None:
        await self._bot.services.privacy.fold_abandoned(now())

    async def empty_erased_tables(self) -> None:
        jobs = defaultdict[int, list[Job]](list)
        for table in await self._bot.services.posts.erased_tables():
            jobs[table.guild_id].append(partial(self._empty, table))
        submit_by_server(self._bot, "erased tables", jobs)

    async def _empty(self, table: ErasedTable) -> None:
        screen = Screen(small(_("This game's player has deleted their data.")))
        await edit_if_allowed(self._bot, *table, screen)
        await self._bot.services.posts.forget(table)
