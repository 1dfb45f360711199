"""`/solitaire privacy` shows what is kept of a member, sends it, and erases it."""

from functools import partial

from bot.errors import Refusal
from bot.gateway.clock import now
from bot.model.posts import ERASED, Post
from bot.model.terms import NOBODY
from cogs.common.controls import Action
from cogs.common.draft import Upload
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import small
from cogs.common.press import Press
from cogs.common.reply import Reply, Undelivered
from cogs.common.screen import Screen
from cogs.daily.crown import set_role
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
from cogs.privacy.screens import erasure_warning, overview
from cogs.table.ending import challenge_board
from engine.message import _


class PrivacyCog(Feature):
    async def cog_load(self) -> None:
        Keeper.of(self.bot).kept[ERASED] = self._show_erased
        self.every(60, self.clear_away)
        self.every(60, self.services.privacy.finish_erasures)
        self.every(3600, self.fold_abandoned)

    async def clear_away(self) -> None:
        bot = self.bot
        present = {guild.id for guild in bot.guilds if bot.is_member_of(guild.id)}
        await self.services.privacy.clear_away(present, bot.serves, now())

    async def fold_abandoned(self) -> None:
        await self.services.privacy.fold_abandoned(now())

    async def _show_erased(self, post: Post) -> Showing:
        """Others' results in a challenge that the game set are theirs, and stay."""
        screen = Screen(small(_("This game's player has deleted their data.")))
        if placings := await self.services.challenges.board(post.about, post.guild_id):
            return Showing(screen._replace(body=list(challenge_board(placings, NOBODY))))
        return Showing(screen, is_remnant=True)

    @command(_("What is kept about you: see it, download it or delete it"))
    async def privacy(self, reply: Reply) -> None:
        await reply.send(overview(reply.bot.settings), private=True)

    @handles(Action.EXPORT)
    async def export(self, press: Press) -> None:
        async def deliver(data: bytes, filename: str, has_more: bool) -> None:
            whole = _("Your data, without the deal of any game that is still being played.")
            part = _("Part of your data. The rest follows.")
            await press.tell(part if has_more else whole, Upload(data, filename))

        try:
            await press.services.downloads.send(press.request, press.upload_limit, deliver)
        except Undelivered:
            raise Refusal(
                _("Discord would not take the file. Try again, in a DM with me if it fails here.")
            ) from None

    @handles(Action.ERASE)
    async def erase(self, press: Press) -> None:
        if press.argument == "yes":
            await _erase(press)
        elif press.argument == "ask":
            await press.update(erasure_warning())
        else:
            await press.update(overview(press.bot.settings))


async def _erase(reply: Reply) -> None:
    bot, user_id = reply.bot, reply.request.user_id
    for crown in await reply.services.league.crowns_of(user_id):
        bot.outbox.submit(crown, partial(set_role, bot, crown, worn=False))
    await reply.services.privacy.erase(user_id)
    done = _("Your data is deleted. The messages that I can edit follow over the next minutes.")
    await reply.update(Screen(done))
