"""Answers `/solitaire-admin inspect`, `strike`, `restore`, `ban`, `unban` and `season`."""

from typing import TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.clock import time_of
from bot.model.game import Game, view_of
from bot.text.language import language
from bot.text.wording import summary_of
from cogs.common.admin import log_action, managed_server
from cogs.common.controls import Action, Control
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import dotted, lines, mention
from cogs.common.options import chosen_game, fitting, game_choices, matching_games
from cogs.common.parts import MAX_OPTIONS, RED, Button, row
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply
from cogs.common.screen import Screen
from cogs.moderation.screens import champions_screen, inspection_screen, which_result_screen
from engine.message import _, plural

Reason: TypeAlias = app_commands.Range[str, 1, 80]
"""It is short enough to ride in a menu's option while the admin confirms."""
_WHY = _("Why, for the log")
_RESULT_OPTIONS = {
    "player": _("Whose result"),
    "result": _("Which one: pick from the list"),
    "reason": _WHY,
}
_BAN_OPTIONS = {"player": _("Which member"), "reason": _WHY}
_EVERY_RESULT = "every-result"


class ModerationCog(Feature):
    for_admins = True

    @command(
        _("Open a member's finished game: its replay, pace and aids"),
        player=_("Which member"),
        game=_("Which one (default: the latest)"),
    )
    async def inspect(self, reply: Reply, player: discord.User, game: str = "") -> None:
        services, request = reply.services, reply.request
        guild_id, fits = managed_server(reply), fitting(game, reply.say)
        finished = await services.moderation.finished_games(guild_id, player.id, request.at, fits)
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
        await _correct(reply, player.id, result, reason, struck=True)

    @command(_("Put a struck result back on the boards"), **_RESULT_OPTIONS)
    async def restore(
        self, reply: Reply, player: discord.User, result: str, reason: Reason | None = None
    ) -> None:
        await _correct(reply, player.id, result, reason, struck=False)

    @handles(Action.STRIKE)
    async def confirm(self, press: Press) -> None:
        struck = press.argument == "strike"
        game_id, _colon, reason = "".join(press.values).partition(":")
        results = await _results_to_correct(press, press.subject, game_id, struck=struck)
        if not (game := next((game for game in results if str(game.id) == game_id), None)):
            raise Refusal(_("Something changed just then, so that did nothing. Try again."))
        await press.update(Screen(await _set_struck(press, game, reason or None, struck=struck)))

    @command(_("Keep a member off every board, until you unban them"), **_BAN_OPTIONS)
    async def ban(self, reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
        name = mention(player.id)
        if not await reply.services.moderation.set_banned(managed_server(reply), player.id, True):
            raise Refusal(_("{name} is off the boards already.", name=name))
        done = _("{name} is off the boards. They can still play.", name=name)
        await reply.tell(await _logged(reply, player.id, done, reason))

    @command(_("Let a member back on the boards, with their results"), **_BAN_OPTIONS)
    async def unban(self, reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
        name = mention(player.id)
        if not await reply.services.moderation.set_banned(managed_server(reply), player.id, False):
            raise Refusal(_("{name} is not banned from the boards.", name=name))
        done = _(
            "{name} is back on the boards, apart from any results that were struck.", name=name
        )
        await reply.tell(await _logged(reply, player.id, done, reason))

    @inspect.autocomplete("game")
    @strike.autocomplete("result")
    @restore.autocomplete("result")
    async def _games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        player, guild_id = interaction.namespace.player, interaction.guild_id
        if not (player and guild_id and interaction.permissions.manage_guild):
            return []
        moderation, at = self.services.moderation, time_of(interaction.id)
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
            choices.append(Choice(name=everything, value=_EVERY_RESULT))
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
        await self.services.moderation.end_season(guild_id, ended)
        begun = _(
            "Season {number} has begun. Games dealt from now on count in it.", number=ended + 1
        )
        await log_action(press, begun)
        await press.update(Screen(begun))
        if champions := await self.services.moderation.champions(guild_id, ended):
            await press.send(champions_screen(ended, champions, begun), private=False)


async def _correct(
    reply: Reply, player_id: int, typed: str, reason: str | None, *, struck: bool
) -> None:
    words = "" if typed == _EVERY_RESULT else typed
    results = await _results_to_correct(reply, player_id, words, struck=struck)
    if typed == _EVERY_RESULT:
        await reply.tell(await _set_all_struck(reply, player_id, reason, struck=struck))
    elif picked := next((game for game in results if str(game.id) == typed.strip()), None):
        await reply.tell(await _set_struck(reply, picked, reason, struck=struck))
    else:
        shown = [view_of(game, reply.request.at) for game in matching_games(reply, results, typed)]
        await reply.send(which_result_screen(player_id, shown, reason, struck=struck), private=True)


async def _results_to_correct(
    reply: Reply, player_id: int, typed: str, *, struck: bool
) -> list[Game]:
    moderation, name = reply.services.moderation, mention(player_id)
    guild_id, at, fits = managed_server(reply), reply.request.at, fitting(typed, reply.say)
    if results := await moderation.results_of(guild_id, player_id, at, fits, struck=not struck):
        return results
    if struck:
        raise Refusal(_("{name} has no results in this server.", name=name))
    raise Refusal(_("{name} has no struck results in this server.", name=name))


async def _set_struck(reply: Reply, game: Game, reason: str | None, *, struck: bool) -> str:
    await reply.services.moderation.set_struck(game, struck)
    which = dotted(mention(game.player_id), summary_of(view_of(game, reply.request.at)))
    done = _("Struck: {result}", result=which) if struck else _("Restored: {result}", result=which)
    return await _logged(reply, game.player_id, done, reason)


async def _set_all_struck(reply: Reply, player_id: int, reason: str | None, *, struck: bool) -> str:
    count = await reply.services.moderation.set_all_struck(managed_server(reply), player_id, struck)
    name = mention(player_id)
    if not (count or struck):
        raise Refusal(
            _("The results of {name} were struck one by one. Pick one from the list.", name=name)
        )
    done = plural("Restored {n} game of {name}.", "Restored {n} games of {name}.", count, name=name)
    if struck:
        done = plural("Struck {n} game of {name}.", "Struck {n} games of {name}.", count, name=name)
    return await _logged(reply, player_id, done, reason)


async def _logged(reply: Reply, player_id: int, done: str, reason: str | None) -> str:
    await log_action(reply, done, reason)
    if await reply.services.moderation.is_banned(managed_server(reply), player_id):
        return lines(done, _("They stay off the boards until `/solitaire-admin unban`."))
    return done
