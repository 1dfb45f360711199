"""Answers `/solitaire-admin inspect`, `strike`, `restore`, `ban`, `unban` and `season`."""

from typing import TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.clock import time_of
from bot.model.game import view_of
from bot.text.language import language
from cogs.common.admin import log_action, managed_server
from cogs.common.controls import Action, Control, parse_id
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import mention
from cogs.common.options import chosen_game, fitting, game_choices
from cogs.common.parts import MAX_OPTIONS, RED, Button, row
from cogs.common.press import Press, parsed
from cogs.common.reply import Interaction, Reply
from cogs.common.screen import Screen
from cogs.moderation.corrections import (
    EVERY_RESULT,
    correct,
    logged,
    results_to_correct,
    set_struck,
)
from cogs.moderation.screens import champions_screen, inspection_screen
from engine.message import _

Reason: TypeAlias = app_commands.Range[str, 1, 80]
"""It is short enough to ride in a menu's option while the admin confirms."""
_WHY = _("Why, for the log")
_RESULT_OPTIONS = {
    "player": _("Whose result"),
    "result": _("Which one: pick from the list"),
    "reason": _WHY,
}
_BAN_OPTIONS = {"player": _("Which member"), "reason": _WHY}


class ModerationCog(Feature):
    for_admins = True

    @command(
        _("Open a member's finished game: its replay, pace and aids"),
        player=_("Which member"),
        game=_("Which one (default: the latest)"),
    )
    async def inspect(self, reply: Reply, player: discord.User, game: str = "") -> None:
        services, request = reply.services, reply.request
        finished = await services.moderation.finished_games(
            managed_server(reply), player.id, request.at, fitting(game, reply.say)
        )
        none = _("{name} has no finished game in this server.", name=mention(player.id))
        chosen, gif = chosen_game(reply, finished, game, none), None
        if not chosen.is_sealed(request.at):  # The admin may be playing the same deal.
            gif = await services.reviews.film(chosen, request, reply.upload_limit, reply.say)
        pace = await services.moderation.pace_of(chosen)
        await reply.send(inspection_screen(view_of(chosen, request.at), pace, gif), private=True)

    @command(_("Take a result off the boards, or all of a member's"), **_RESULT_OPTIONS)
    async def strike(
        self, reply: Reply, player: discord.User, result: str, reason: Reason | None = None
    ) -> None:
        await correct(reply, player.id, result, reason, struck=True)

    @command(_("Put a struck result back on the boards"), **_RESULT_OPTIONS)
    async def restore(
        self, reply: Reply, player: discord.User, result: str, reason: Reason | None = None
    ) -> None:
        await correct(reply, player.id, result, reason, struck=False)

    @handles(Action.STRIKE)
    async def confirm(self, press: Press) -> None:
        struck = press.argument == "strike"
        game_id, _colon, reason = "".join(press.values).partition(":")
        wanted = parsed(parse_id, game_id)
        results = await results_to_correct(press, press.subject, game_id, struck=struck)
        if not (game := next((game for game in results if game.id == wanted), None)):
            raise Refusal(_("Something changed just then, so that did nothing. Try again."))
        await press.update(Screen(await set_struck(press, game, reason or None, struck=struck)))

    @command(_("Keep a member off every board, until you unban them"), **_BAN_OPTIONS)
    async def ban(self, reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
        name = mention(player.id)
        if not await reply.services.moderation.set_banned(managed_server(reply), player.id, True):
            raise Refusal(_("{name} is off the boards already.", name=name))
        done = _("{name} is off the boards. They can still play.", name=name)
        await reply.tell(await logged(reply, player.id, done, reason))

    @command(_("Let a member back on the boards, with their results"), **_BAN_OPTIONS)
    async def unban(self, reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
        name = mention(player.id)
        if not await reply.services.moderation.set_banned(managed_server(reply), player.id, False):
            raise Refusal(_("{name} is not banned from the boards.", name=name))
        done = _(
            "{name} is back on the boards, apart from any results that were struck.", name=name
        )
        await reply.tell(await logged(reply, player.id, done, reason))

    @inspect.autocomplete("game")
    @strike.autocomplete("result")
    @restore.autocomplete("result")
    async def _games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        player, guild_id = interaction.namespace.player, interaction.guild_id
        if not (player and guild_id and interaction.permissions.manage_guild):
            return []
        moderation, at = interaction.client.services.moderation, time_of(interaction.id)
        restoring, say = interaction.command is self.restore, language(interaction.locale.value)
        fits = fitting(typed, say)
        if interaction.command is self.inspect:
            finished = await moderation.finished_games(guild_id, player.id, at, fits)
            return game_choices(interaction, finished, typed)
        results = await moderation.results_of(guild_id, player.id, at, fits, struck=restoring)
        choices = game_choices(interaction, results, typed)[: MAX_OPTIONS - 1]
        everything = say(_("Undo striking all results") if restoring else _("All results"))
        applies = await moderation.has_all_struck(guild_id, player.id) if restoring else results
        if applies and typed.lower() in everything.lower():
            choices.append(Choice(name=everything, value=EVERY_RESULT))
        return choices

    @command(_("Start a new season, with empty boards. Old results are kept"))
    async def season(self, reply: Reply) -> None:
        number = (await reply.services.servers.settings(managed_server(reply))).season
        label = _("Start season {number}", number=number + 1)
        confirm = Button(label, Control(Action.SEASON, revision=number), RED)
        question = _(
            "End season {number}? Its winners are announced in this channel, and its boards stay, "
            "under `/solitaire leaderboard season:{number}`.",
            number=number,
        )
        await reply.send(Screen(question, [row(confirm)]), private=True)

    @handles(Action.SEASON)
    async def start_season(self, press: Press) -> None:
        guild_id, ended = managed_server(press), press.control.revision
        moderation = press.services.moderation
        await moderation.end_season(guild_id, ended)
        begun = _(
            "Season {number} has begun. Games dealt from now on count in it.", number=ended + 1
        )
        await log_action(press, begun)
        await press.update(Screen(begun))
        if champions := await moderation.champions(guild_id, ended):
            await press.send(champions_screen(ended, champions, begun), private=False)
