"""`/solitaire-admin season`."""

from discord import ButtonStyle, app_commands

from cogs.kit.admin import log_action, managed_server
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.parts import Button, rows
from cogs.kit.reply import Reply
from cogs.kit.screen import Screen
from cogs.screens.admin import champions_screen
from engine.message import _


@app_commands.command(description=_("Start a new season, with empty boards. Old results are kept"))
@answers
async def season(reply: Reply) -> None:
    number = (await reply.services.servers.settings(managed_server(reply))).season
    label = _("Start season {number}", number=number + 1)
    confirm = Button(label, Control(Action.SEASON, revision=number), ButtonStyle.danger)
    question = _(
        "End season {number}? Its winners are announced in this channel, and its boards stay, "
        "under `/solitaire leaderboard season:{number}`.",
        number=number,
    )
    await reply.send(Screen(question, body=list(rows([confirm]))), private=True)


async def start_season(reply: Reply, control: Control) -> None:
    guild_id, ended, moderation = managed_server(reply), control.revision, reply.services.moderation
    await moderation.end_season(guild_id, ended)
    begun = _("Season {number} has begun. Games dealt from now on count in it.", number=ended + 1)
    await log_action(reply, begun)
    await reply.update(Screen(begun))
    if champions := await moderation.champions(guild_id, ended):
        await reply.send(champions_screen(ended, champions, begun), private=False)


COMMANDS: Commands = [season]
CONTROLS: Controls = {Action.SEASON: start_season}
