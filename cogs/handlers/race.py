"""`/solitaire race`, and the buttons on a race's message."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.game import MINUTE, Request
from bot.services.races import Field
from bot.storage.races import Stage
from cogs.kit.answer import answers, is_repeat, on
from cogs.kit.controls import Action, Control, button, rows
from cogs.kit.options import variant_options
from cogs.kit.reply import Reply
from cogs.kit.screen import Screen
from cogs.kit.table_click import post_table
from cogs.screens.contests import race_screen
from engine.games import find_rules


@app_commands.command(description="Race 2 to 8 players on one winnable deal")
@variant_options
@app_commands.describe(minutes="The time limit (default: 20)")
@answers
async def race(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    minutes: app_commands.Range[int, 1, 120] = 20,
) -> None:
    rules = find_rules(game, draw=draw, suits=suits)
    _require_channel(reply)
    await _post(
        reply, await reply.services.races.open_lobby(reply.request, rules, minutes * MINUTE)
    )


@on(Action.REMATCH)
async def rematch(reply: Reply, control: Control) -> None:
    _require_channel(reply)
    await _post(reply, await reply.services.races.rematch(control.subject, reply.request))


@on(Action.RACE_JOIN)
async def join(reply: Reply, control: Control) -> None:
    await _change(reply, control, reply.services.races.join)


@on(Action.RACE_LEAVE)
async def leave(reply: Reply, control: Control) -> None:
    races, request = reply.services.races, reply.request
    if control.argument == "yes":
        await races.leave(control.subject, request)
        await reply.update(Screen("You have left the race. Your cards home still rank."))
    elif (await races.check(control.subject, request.at)).race.stage is Stage.RUNNING:
        await races.game_of(control.subject, request.user_id)
        confirm = button("Yes, leave", control._replace(argument="yes"), ButtonStyle.danger)
        question = Screen("Leaving gives up your game.", body=list(rows([confirm])))
        await reply.send(question, private=True)
    else:
        await _change(reply, control, races.leave)


@on(Action.RACE_START)
async def start(reply: Reply, control: Control) -> None:
    await _change(reply, control, reply.services.races.start)


@on(Action.RACE_TABLE)
async def open_table(reply: Reply, control: Control) -> None:
    if not await is_repeat(reply, control):
        await post_table(
            reply, await reply.services.races.game_of(control.subject, reply.request.user_id)
        )


def _require_channel(reply: Reply) -> None:
    if reply.request.guild_id is None or not reply.bot_is_member:
        raise Refusal(
            "A race has a live scoreboard, so it needs a server that I have been added to."
        )
    permissions = reply.interaction.app_permissions
    if permissions.value and not permissions.view_channel:
        raise Refusal("I need View Channel here to keep a race's scoreboard live.")


async def _drawn(reply: Reply, field: Field) -> Screen:
    return await reply.services.studio.off_loop(lambda: race_screen(field, reply.request.at))


async def _post(reply: Reply, field: Field) -> None:
    async with reply.bot.traffic.turn(field.race.id, reply):
        if message_id := await reply.send(await _drawn(reply, field), private=False):
            await reply.services.races.note_message(field.race.id, message_id)


async def _change(
    reply: Reply, control: Control, change: Callable[[int, Request], Awaitable[Field]]
) -> None:
    async with reply.bot.traffic.turn(control.subject, reply):
        field = await change(control.subject, reply.request)
        if reposted := await reply.update(await _drawn(reply, field)):
            await reply.services.races.note_message(field.race.id, reposted)
