"""`/solitaire-admin inspect`, `strike`, `restore`, `ban` and `unban`."""

from typing import TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.game import Game
from bot.model.view import view_of
from bot.text.language import language
from bot.text.wording import summary_of
from cogs.handlers.review import upload_limit
from cogs.kit.admin import log_action, managed_server
from cogs.kit.controls import Action, Control, parse_id
from cogs.kit.dispatch import Commands, Controls, answers, parsed
from cogs.kit.markup import dotted, lines, mention
from cogs.kit.options import chosen_game, game_choices, matching_games
from cogs.kit.parts import MAX_OPTIONS
from cogs.kit.reply import Interaction, Reply
from cogs.kit.screen import Screen
from cogs.screens.admin import inspection_screen, which_result_screen
from engine.message import _, plural

Reason: TypeAlias = app_commands.Range[str, 1, 80]
"""Short enough to ride in a menu's option while the admin confirms."""
EVERY_RESULT = "every-result"

_WHY = _("Why, for the log")
_RESULT_OPTIONS = app_commands.describe(
    player=_("Whose result"), result=_("Which one: pick from the list"), reason=_WHY
)
_BAN_OPTIONS = app_commands.describe(player=_("Which member"), reason=_WHY)


@app_commands.command(description=_("Open a member's finished game: its replay, pace and aids"))
@app_commands.describe(player=_("Which member"), game=_("Which one (default: the latest)"))
@answers
async def inspect(reply: Reply, player: discord.User, game: str | None = None) -> None:
    services, request = reply.services, reply.request
    finished = await services.moderation.finished_games(managed_server(reply), player.id)
    none = _("{name} has no finished game in this server.", name=mention(player.id))
    chosen, gif = chosen_game(reply, finished, game, none), None
    if not chosen.is_sealed(request.at):  # The admin may be playing the same deal.
        gif = await services.reviews.film(chosen, request, upload_limit(reply), reply.say)
    pace = await services.moderation.pace_of(chosen)
    await reply.send(inspection_screen(view_of(chosen, request.at), pace, gif), private=True)


@app_commands.command(description=_("Take a result off the boards, or all of a member's"))
@_RESULT_OPTIONS
@answers
async def strike(
    reply: Reply, player: discord.User, result: str, reason: Reason | None = None
) -> None:
    await _correct(reply, player.id, result, reason, struck=True)


@app_commands.command(description=_("Put a struck result back on the boards"))
@_RESULT_OPTIONS
@answers
async def restore(
    reply: Reply, player: discord.User, result: str, reason: Reason | None = None
) -> None:
    await _correct(reply, player.id, result, reason, struck=False)


async def _correct(
    reply: Reply, player_id: int, typed: str, reason: str | None, *, struck: bool
) -> None:
    results = await _results(reply, player_id, struck=struck)
    if typed == EVERY_RESULT:
        await reply.tell(await _set_all_struck(reply, player_id, reason, struck=struck))
    elif picked := next((game for game in results if str(game.id) == typed.strip()), None):
        await reply.tell(await _set_struck(reply, picked, reason, struck=struck))
    else:
        matches = matching_games(reply, results, typed)
        shown = [view_of(game, reply.request.at) for game in matches]
        await reply.send(which_result_screen(player_id, shown, reason, struck=struck), private=True)


async def confirm(reply: Reply, control: Control) -> None:
    struck = control.argument == "strike"
    results = await _results(reply, control.subject, struck=struck)
    game_id, _colon, reason = "".join(reply.values).partition(":")
    wanted = parsed(parse_id, game_id)
    if not (game := next((game for game in results if game.id == wanted), None)):
        raise Refusal(_("Something changed just then, so that did nothing. Try again."))
    await reply.update(Screen(await _set_struck(reply, game, reason or None, struck=struck)))


async def _results(reply: Reply, player_id: int, *, struck: bool) -> list[Game]:
    moderation, name = reply.services.moderation, mention(player_id)
    if results := await moderation.results_of(managed_server(reply), player_id, struck=not struck):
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
    done = plural("Restored {n} game of {name}.", "Restored {n} games of {name}.", count, name=name)
    if struck:
        done = plural("Struck {n} game of {name}.", "Struck {n} games of {name}.", count, name=name)
    return await _logged(reply, player_id, done, reason)


async def _logged(reply: Reply, player_id: int, done: str, reason: str | None) -> str:
    await log_action(reply, done, reason)
    if await reply.services.moderation.is_banned(managed_server(reply), player_id):
        return lines(done, _("They stay off the boards until `/solitaire-admin unban`."))
    return done


@app_commands.command(description=_("Keep a member off every board, until you unban them"))
@_BAN_OPTIONS
@answers
async def ban(reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
    name = mention(player.id)
    if not await reply.services.moderation.set_banned(managed_server(reply), player.id, True):
        raise Refusal(_("{name} is off the boards already.", name=name))
    done = _("{name} is off the boards. They can still play.", name=name)
    await reply.tell(await _logged(reply, player.id, done, reason))


@app_commands.command(description=_("Let a member back on the boards, with their results"))
@_BAN_OPTIONS
@answers
async def unban(reply: Reply, player: discord.User, reason: Reason | None = None) -> None:
    name = mention(player.id)
    if not await reply.services.moderation.set_banned(managed_server(reply), player.id, False):
        raise Refusal(_("{name} is not banned from the boards.", name=name))
    done = _("{name} is back on the boards, apart from any results that were struck.", name=name)
    await reply.tell(await _logged(reply, player.id, done, reason))


@inspect.autocomplete("game")
@strike.autocomplete("result")
@restore.autocomplete("result")
async def _games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    player, guild_id = interaction.namespace.player, interaction.guild_id
    if not (player and guild_id and interaction.permissions.manage_guild):
        return []
    moderation, restoring = interaction.client.services.moderation, interaction.command is restore
    if interaction.command is inspect:
        finished = await moderation.finished_games(guild_id, player.id)
        return game_choices(interaction, finished, typed)
    results = await moderation.results_of(guild_id, player.id, struck=restoring)
    choices = game_choices(interaction, results, typed)[: MAX_OPTIONS - 1]
    say = language(interaction.locale.value)
    everything = say(_("Undo striking all results") if restoring else _("All results"))
    if results and typed.lower() in everything.lower():
        choices.append(Choice(name=everything, value=EVERY_RESULT))
    return choices


COMMANDS: Commands = [inspect, strike, restore, ban, unban]
CONTROLS: Controls = {Action.STRIKE: confirm}
