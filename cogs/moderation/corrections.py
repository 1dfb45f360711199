"""Strikes and restores results, with a line in the log for each."""

from bot.errors import Refusal
from bot.model.game import Game, view_of
from bot.text.wording import summary_of
from cogs.common.admin import log_action, managed_server
from cogs.common.markup import dotted, lines, mention
from cogs.common.options import fitting, matching_games
from cogs.common.reply import Reply
from cogs.moderation.screens import which_result_screen
from engine.message import _, plural

EVERY_RESULT = "every-result"


async def correct(
    reply: Reply, player_id: int, typed: str, reason: str | None, *, struck: bool
) -> None:
    words = "" if typed == EVERY_RESULT else typed
    results = await results_to_correct(reply, player_id, words, struck=struck)
    if typed == EVERY_RESULT:
        await reply.tell(await _set_all_struck(reply, player_id, reason, struck=struck))
    elif picked := next((game for game in results if str(game.id) == typed.strip()), None):
        await reply.tell(await set_struck(reply, picked, reason, struck=struck))
    else:
        shown = [view_of(game, reply.request.at) for game in matching_games(reply, results, typed)]
        await reply.send(which_result_screen(player_id, shown, reason, struck=struck), private=True)


async def results_to_correct(
    reply: Reply, player_id: int, typed: str, *, struck: bool
) -> list[Game]:
    moderation, name = reply.services.moderation, mention(player_id)
    guild_id, at, fits = managed_server(reply), reply.request.at, fitting(typed, reply.say)
    if results := await moderation.results_of(guild_id, player_id, at, fits, struck=not struck):
        return results
    if struck:
        raise Refusal(_("{name} has no results in this server.", name=name))
    raise Refusal(_("{name} has no struck results in this server.", name=name))


async def set_struck(reply: Reply, game: Game, reason: str | None, *, struck: bool) -> str:
    await reply.services.moderation.set_struck(game, struck)
    which = dotted(mention(game.player_id), summary_of(view_of(game, reply.request.at)))
    done = _("Struck: {result}", result=which) if struck else _("Restored: {result}", result=which)
    return await logged(reply, game.player_id, done, reason)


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
    return await logged(reply, player_id, done, reason)


async def logged(reply: Reply, player_id: int, done: str, reason: str | None) -> str:
    await log_action(reply, done, reason)
    if await reply.services.moderation.is_banned(managed_server(reply), player_id):
        return lines(done, _("They stay off the boards until `/solitaire-admin unban`."))
    return done
