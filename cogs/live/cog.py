"""The Live table button gives a link to the page and, where it is set up, the Activity."""

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.services.access import Sight
from bot.services.live import LINK_LIFE
from cogs.common import channel
from cogs.common.controls import Action, Control
from cogs.common.feature import Feature, handles
from cogs.common.reply import Reply
from cogs.live.screens import link_screen
from cogs.live.sight import Sights
from engine.message import _


class LiveCog(Feature):
    async def cog_load(self) -> None:
        self.bot.services.live.access.ask = Sights(self.bot).ask

    @handles(Action.LIVE_TABLE)
    async def offer_link(self, reply: Reply, control: Control) -> None:
        settings, live, request = reply.bot.settings, reply.services.live, reply.request
        if not settings.web_url:
            raise Refusal(_("The live table is turned off."))
        game = await _admit(reply, control)
        secret = await live.issue_link(game, request, reply.interaction.locale.value)
        # Browsers keep a fragment to themselves, so no proxy's log or referrer can hold the secret.
        screen = link_screen(
            game.id,
            f"{settings.web_url}/#{secret}",
            minutes=LINK_LIFE // MINUTE,
            seated=await live.is_seated(game, request),
            has_activity=settings.discord_client_secret is not None,
        )
        await reply.send(screen, private=True)

    @handles(Action.ACTIVITY)
    async def launch_activity(self, reply: Reply, control: Control) -> None:
        if not reply.bot.settings.discord_client_secret:
            raise Refusal(_("The live table is turned off."))
        game = await _admit(reply, control)
        if instance_id := await reply.launch_activity():
            await reply.services.live.note_launch(instance_id, game, reply.request)
        else:
            await reply.tell(_("Discord wouldn't open it here. Use the link instead."))


async def _admit(reply: Reply, control: Control) -> Game:
    """Someone else's table is shown on a page only where the bot can tell who may see it."""
    live, request = reply.services.live, reply.request
    game = await live.admit(control.game, request)
    here = request.parent_channel_id or request.channel_id
    allowed = channel.permissions_in(reply.bot, request.guild_id, here)
    if allowed and allowed.view_channel and reply.bot_is_member:
        live.access.note(request, Sight.SEES)
    elif request.user_id != game.player_id:
        raise Refusal(
            _("I can't see this channel, so only the player can open its live table. Watch here.")
        )
    return game
