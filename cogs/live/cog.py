"""The Live table button gives a link to the page and, where it is set up, the Activity."""

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.services.access import Sight
from bot.services.live import LINK_LIFE
from cogs.common import channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, handles
from cogs.common.press import Press
from cogs.live.screens import link_screen
from cogs.live.sight import Sights
from engine.message import _


class LiveCog(Feature):
    async def cog_load(self) -> None:
        self.bot.services.live.access.ask = Sights(self.bot).ask

    @handles(Action.LIVE_TABLE)
    async def offer_link(self, press: Press) -> None:
        settings, live, request = press.bot.settings, press.services.live, press.request
        if not settings.web_url:
            raise Refusal(_("The live table is turned off."))
        game = await _admit(press)
        secret = await live.issue_link(game, request, press.interaction.locale.value)
        # Browsers keep a fragment to themselves, so no proxy's log or referrer can hold the secret.
        screen = link_screen(
            game.id,
            f"{settings.web_url}/#{secret}",
            minutes=LINK_LIFE // MINUTE,
            seated=await live.is_seated(game, request),
            has_activity=settings.discord_client_secret is not None,
        )
        await press.send(screen, private=True)

    @handles(Action.ACTIVITY)
    async def launch_activity(self, press: Press) -> None:
        if not press.bot.settings.discord_client_secret:
            raise Refusal(_("The live table is turned off."))
        game = await _admit(press)
        if instance_id := await press.launch_activity():
            await press.services.live.note_launch(instance_id, game, press.request)
        else:
            await press.tell(_("Discord wouldn't open it here. Use the link instead."))


async def _admit(press: Press) -> Game:
    """Someone else's table is shown on a page only where the bot can tell who may see it."""
    live, request = press.services.live, press.request
    game = await live.admit(press.game, request)
    here = request.parent_channel_id or request.channel_id
    allowed = channel.permissions_in(press.bot, request.guild_id, here)
    if allowed and allowed.view_channel and press.bot_is_member:
        live.access.note(request, Sight.SEES)
    elif request.user_id != game.player_id:
        raise Refusal(
            _("I can't see this channel, so only the player can open its live table. Watch here.")
        )
    return game
