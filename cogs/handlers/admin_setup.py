"""`/solitaire-admin setup`: one screen, which checks the bot's permissions as it goes."""

from collections.abc import Callable, Iterator
from functools import partial

import discord
from discord import app_commands

from bot.model.server import Server
from bot.text.language import languages
from cogs.kit.admin import TO_POST, log_action, managed_server, why_not_in
from cogs.kit.controls import Action, Control, parse_id
from cogs.kit.dispatch import Commands, Controls, answers, parsed
from cogs.kit.reply import Reply
from cogs.screens.setup import FIELD_NAMES, MAX_PUBLIC_CHANNELS, Field, setup_screen
from engine.message import _

FOR_THREADS = ("view_channel", "create_public_threads", "send_messages_in_threads")


@app_commands.command(
    name="setup", description=_("Choose channels, threads, language, league role and log")
)
@answers
async def show(reply: Reply) -> None:
    server = await reply.services.servers.settings(managed_server(reply))
    await reply.send(setup_screen(server, list(_obstacles(reply, server))), private=True)


async def change(reply: Reply, control: Control) -> None:
    guild_id, field = managed_server(reply), parsed(Field, control.argument)
    edit = _edit_of(field, control, reply.values)
    server = await reply.services.servers.settings(guild_id)
    wished = edit(server)
    before = set(_obstacles(reply, server))
    refusals = [obstacle for obstacle in _obstacles(reply, wished) if obstacle not in before]
    if field is Field.ROLE and wished.league_role_id:
        refusals += _beyond_the_admin(reply, wished.league_role_id)
    if not refusals:
        server = await reply.services.servers.set_up(guild_id, edit)
        await log_action(reply, _("Changed in the setup: {setting}.", setting=FIELD_NAMES[field]))
    await reply.update(setup_screen(server, list(_obstacles(reply, server)), refusals))


def _edit_of(field: Field, control: Control, values: list[str]) -> Callable[[Server], Server]:
    if field is Field.THREADS:
        return partial(Server._replace, threads=bool(control.revision))
    if field is Field.LANGUAGE:
        known = (each.code for each in languages() if each.code in values)
        return partial(Server._replace, language=next(known, None))
    ids = tuple(parsed(parse_id, value) for value in values[:MAX_PUBLIC_CHANNELS])
    one = ids[0] if ids else None
    return {
        Field.PUBLIC: partial(Server._replace, public_channels=ids),
        Field.DAILY: partial(Server._replace, daily_channel_id=one),
        Field.ROLE: partial(Server._replace, league_role_id=one),
        Field.LOG: partial(Server._replace, log_channel_id=one),
    }[field]


def _obstacles(reply: Reply, server: Server) -> Iterator[str]:
    """What would keep a setup from working, as the bot's permissions now stand."""
    needs: list[tuple[int | None, tuple[str, ...]]] = [
        *((each, ("view_channel", "attach_files")) for each in server.public_channels),
        (server.daily_channel_id, TO_POST),
        (server.log_channel_id, TO_POST),
    ]
    if server.threads:
        here = reply.request.parent_channel_id or reply.request.channel_id
        needs += [(each, FOR_THREADS) for each in server.public_channels or [here]]
    found = (why_not_in(reply, channel_id, *needed) for channel_id, needed in needs if channel_id)
    yield from filter(None, dict.fromkeys(found))
    if server.league_role_id and (obstacle := _why_no_role(reply, server.league_role_id)):
        yield obstacle


def _why_no_role(reply: Reply, role_id: int) -> str | None:
    guild = reply.bot.get_guild(managed_server(reply))
    role = guild and guild.get_role(role_id)
    if not (guild and role and guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return _(
            "To give {role} I need Manage Roles, and a role of my own above it. "
            "It can't be @everyone, or a bot's role.",
            role=f"<@&{role_id}>",
        )
    return None


def _beyond_the_admin(reply: Reply, role_id: int) -> Iterator[str]:
    """Otherwise an admin could have the bot hand out a role that they could not."""
    member = reply.interaction.user
    if isinstance(member, discord.Member) and member.id != member.guild.owner_id:
        role = member.guild.get_role(role_id)
        if not (role and member.guild_permissions.manage_roles and role < member.top_role):
            yield _("You can only choose a role that you could give to a member yourself.")


COMMANDS: Commands = [show]
CONTROLS: Controls = {Action.SETUP: change}
