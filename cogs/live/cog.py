"""The Live table button gives a link to the page and, where it is set up, the Activity."""

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.services.access import Sight
from bot.services.live import LINK_LIFE
from cogs.common import channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, handles
from cogs.common.markup import small
from cogs.common.parts import Link, button, row
from cogs.common.press import Press
from cogs.common.screen import Screen
from cogs.live.sight import Sights
from engine.message import _


class LiveCog(Feature):
    async def cog_load(self) -> None:
        self.services.live.access.ask = Sights(self.bot).ask

    @handles(Action.LIVE_TABLE)
    async def offer_link(self, press: Press) -> None:
        settings, live, request = press.bot.settings, press.services.live, press.request
        if not settings.web_url:
            raise Refusal(_("The live table is turned off."))
        game = await _admit(press)
        secret = await live.issue_link(game, request, press.interaction.locale.value)
        # Browsers keep a fragment to themselves, so no proxy's log or referrer can hold the secret.
        browser = Link(_("Open in browser"), f"{settings.web_url}/#{secret}")
        activity = button(_("Open in Discord"), Action.ACTIVITY, game.id)
        doors = row(browser, activity if settings.discord_client_secret else None)
        heading, terms = _invitation(seated=await live.is_seated(game, request))
        await press.send(Screen(heading, [doors, small(terms)]), private=True)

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
    if channel.can_view(press.bot, request.guild_id, here):
        live.access.note(request, Sight.SEES)
    elif request.user_id != game.player_id:
        raise Refusal(
            _("I can't see this channel, so only the player can open its live table. Watch here.")
        )
    return game


def _invitation(*, seated: bool) -> tuple[str, str]:
    minutes = LINK_LIFE // MINUTE
    terms = _("The link is yours alone. It works once, within {minutes} min.", minutes=minutes)
    if not seated:
        return _("Watch each move as it happens, and vote by dragging."), terms
    heading = _("Play this game by tapping and dragging. You can come back here at any move.")
    return heading, terms + " " + _("A game with a move made there ranks on its own time boards.")
