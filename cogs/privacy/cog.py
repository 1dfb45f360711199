"""`/solitaire privacy`."""

import gzip
from functools import partial

from discord import app_commands

from bot.errors import Refusal
from bot.model.posts import ERASED
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers
from cogs.common.draft import Upload
from cogs.common.feature import Feature, handles
from cogs.common.reply import Reply, Undelivered
from cogs.common.screen import Screen
from cogs.daily.crown import take_back
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Kept
from cogs.privacy.screens import erasure_warning, overview
from cogs.privacy.upkeep import Upkeep
from engine.message import _

_ZIP_ABOVE = 4 * 2**20


class PrivacyCog(Feature):
    async def cog_load(self) -> None:
        upkeep = Upkeep(self.bot)
        self.every(60, upkeep.forget_departed_servers)
        Keeper.of(self.bot).keep(Kept(ERASED, upkeep.show_erased))
        self.every(60, upkeep.drop_expired)
        self.every(3600, upkeep.fold_abandoned)

    @app_commands.command(description=_("What is kept about you: see it, download it or delete it"))
    @answers
    async def privacy(self, reply: Reply) -> None:
        await reply.send(overview(reply.bot.settings), private=True)

    @handles(Action.EXPORT)
    async def export(self, reply: Reply, control: Control) -> None:
        services = reply.services
        upload = Upload(await services.privacy.export(reply.request), "solitaire-data.jsonl")
        if len(upload.data) > _ZIP_ABOVE:
            zipped = await services.renderer.in_thread(partial(gzip.compress, upload.data))
            upload = Upload(zipped, f"{upload.filename}.gz")
        try:
            await reply.tell(
                _("Your data, without the deal of any game that is still being played."),
                upload,
            )
        except Undelivered:
            services.limits.exports.refund(reply.request.user_id)
            raise Refusal(
                _("Discord would not take the file. Try again, in a DM with me if it fails here.")
            ) from None

    @handles(Action.ERASE)
    async def erase(self, reply: Reply, control: Control) -> None:
        if control.argument == "yes":
            await _erase(reply)
        elif control.argument == "ask":
            await reply.update(erasure_warning())
        else:
            await reply.update(overview(reply.bot.settings))


async def _erase(reply: Reply) -> None:
    bot, user_id = reply.bot, reply.request.user_id
    crowns = await reply.services.league.crowns_of(user_id)
    await reply.services.privacy.erase(user_id)
    for crown in crowns:
        bot.outbox.submit(crown, partial(take_back, bot, crown))
    done = _("Your data is deleted. The messages that I can edit follow over the next minutes.")
    await reply.update(Screen(done))
