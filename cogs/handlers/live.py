"""The Live table button: a link to the page and, where it is set up, the Activity."""

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.services.live import LINK_LIFE
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls
from cogs.kit.reply import Reply
from cogs.screens.live import link_screen
from engine.message import _


async def offer_link(reply: Reply, control: Control) -> None:
    settings, live, request = reply.bot.settings, reply.services.live, reply.request
    if not settings.web_url:
        raise Refusal(_("The live table is turned off."))
    game = await live.admit(control.game, request)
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


async def launch_activity(reply: Reply, control: Control) -> None:
    if not reply.bot.settings.discord_client_secret:
        raise Refusal(_("The live table is turned off."))
    game = await reply.services.live.admit(control.game, reply.request)
    if instance_id := await reply.launch_activity():
        await reply.services.live.note_launch(instance_id, game, reply.request)
    else:
        await reply.tell(_("Discord wouldn't open it here. Use the link instead."))


COMMANDS: Commands = []
CONTROLS: Controls = {Action.LIVE_TABLE: offer_link, Action.ACTIVITY: launch_activity}
