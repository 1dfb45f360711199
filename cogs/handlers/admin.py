"""`/solitaire-admin`."""

import discord
from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.model.view import view_of
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.markup import mention
from cogs.kit.options import chosen_game, game_choices, summary, variant_options
from cogs.kit.parts import Button, rows
from cogs.kit.reply import Interaction, Reply
from cogs.kit.screen import Screen
from engine.games import find_rules
from engine.message import _

_RESULT_OPTIONS = app_commands.describe(
    player=_("Whose result"), result=_("Which one: pick from the list")
)


def _managed_server(reply: Reply) -> int:
    """Checked here as well, because a server can override a command's default permissions."""
    if reply.request.guild_id is None or not reply.interaction.permissions.manage_guild:
        raise Refusal(_("That needs the Manage Server permission."))
    return reply.request.guild_id


@app_commands.command(description=_("Set the daily's game, and where its podium is posted"))
@variant_options
@app_commands.describe(
    channel=_("Where to post each day's podium"), post=_("False stops the podium posts")
)
@answers
async def daily(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    channel: discord.TextChannel | None = None,
    post: bool = True,
) -> None:
    guild_id = _managed_server(reply)
    server = await reply.services.servers.settings(guild_id)
    rules = (
        find_rules(game, draw=draw, suits=suits) if game or draw or suits else server.daily_rules
    )
    if channel:
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.view_channel and allowed.send_messages):
            raise Refusal(
                _("I need View Channel and Send Messages in {channel}.", channel=channel.mention)
            )
    channel_id = (channel.id if channel else server.daily_channel_id) if post else None
    await reply.services.dailies.configure(guild_id, rules, channel_id)
    podium = _("Its podium is not posted.")
    if channel_id:
        podium = _("Its podium is posted in {channel}.", channel=f"<#{channel_id}>")
    await reply.tell(
        _("The daily is **{game}**, from the next one dealt.", game=rules.title) + " " + podium
    )


@app_commands.command(description=_("Take a result off the boards"))
@_RESULT_OPTIONS
@answers
async def strike(reply: Reply, player: discord.User, result: str) -> None:
    await _set_struck(reply, player, result, struck=True)


@app_commands.command(description=_("Put a struck result back on the boards"))
@_RESULT_OPTIONS
@answers
async def restore(reply: Reply, player: discord.User, result: str) -> None:
    await _set_struck(reply, player, result, struck=False)


async def _set_struck(reply: Reply, player: discord.User, typed: str, *, struck: bool) -> None:
    guild_id, moderation = _managed_server(reply), reply.services.moderation
    results = await moderation.results_of(guild_id, player.id, struck=not struck)
    none = f"{mention(player.id)} has no {'' if struck else 'struck '}results in this server."
    game = chosen_game(reply, results, typed, none)
    await moderation.set_struck(game, struck)
    which = summary(view_of(game, reply.request.at))
    await reply.tell(f"{'Struck' if struck else 'Restored'}: {mention(player.id)} · {which}")


@strike.autocomplete("result")
@restore.autocomplete("result")
async def _results(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    player = interaction.namespace.player
    if not (player and interaction.guild_id and interaction.permissions.manage_guild):
        return []
    moderation, struck = interaction.client.services.moderation, interaction.command is restore
    return game_choices(
        interaction,
        await moderation.results_of(interaction.guild_id, player.id, struck=struck),
        typed,
    )


@app_commands.command(description=_("Start a new season, with empty boards. Old results are kept"))
@answers
async def season(reply: Reply) -> None:
    number = (await reply.services.servers.settings(_managed_server(reply))).season
    confirm = Button(
        f"Start season {number + 1}", Control(Action.SEASON, revision=number), ButtonStyle.danger
    )
    question = (
        f"End season {number}? Its boards stay, under `/solitaire leaderboard season:{number}`."
    )
    await reply.send(Screen(question, body=list(rows([confirm]))), private=True)


async def start_season(reply: Reply, control: Control) -> None:
    await reply.services.moderation.end_season(_managed_server(reply), control.revision)
    await reply.update(
        Screen(f"Season {control.revision + 1} has begun. Games dealt from now on count in it.")
    )


COMMANDS: Commands = [daily, strike, restore, season]
CONTROLS: Controls = {Action.SEASON: start_season}
