"""Clears away erased members' tables, servers that removed the bot, and what expires."""

from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.model.posts import Post
from bot.model.terms import NOBODY
from cogs.common.markup import small
from cogs.common.screen import Screen
from cogs.posted.showing import Showing
from cogs.table.challenge import challenge_board
from engine.message import _


class Upkeep:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot

    async def forget_departed_servers(self) -> None:
        """It compares lists, so that a removal while the bot was down is seen too."""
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

    async def show_erased(self, post: Post) -> Showing:
        """Others' results in a challenge that the game set are theirs, and stay."""
        screen = Screen(small(_("This game's player has deleted their data.")))
        if placings := await self._bot.services.challenges.board(post.about, post.guild_id):
            return Showing(screen._replace(body=list(challenge_board(placings, NOBODY))))
        return Showing(screen, is_remnant=True)
