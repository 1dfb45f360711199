"""`/solitaire race`, and the buttons on a race's message."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.contests import RaceState, Stage
from bot.model.request import Request
from cogs.kit.channel import permissions_in
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers, is_repeat
from cogs.kit.options import variant_options
from cogs.kit.parts import Button, rows
from cogs.kit.reply import Reply
from cogs.kit.screen import Screen
from cogs.screens.contests import race_screen
from cogs.table import post_table
from engine.games import find_rules
from engine.message import _


@app_commands.command(description=_("Race 2 to 8 players on one winnable deal"))
@variant_options
@app_commands.describe(minutes=_("The time limit (default: 20)"))
@answers
async def race(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    minutes: app_commands.Range[int, 1, 120] = 20,
) -> None:
    rules = find_rules(game, draw=draw, suits=suits)
    await _require_channel(reply)
    await _post(
        reply, await reply.services.races.open_lobby(reply.request, rules, minutes * MINUTE)
    )


async def rematch(reply: Reply, control: Control) -> None:
    await _require_channel(reply)
    await _post(reply, await reply.services.races.rematch(control.subject, reply.request))


async def join(reply: Reply, control: Control) -> None:
    await _change(reply, control, reply.services.races.join)


async def leave(reply: Reply, control: Control) -> None:
    races, request = reply.services.races, reply.request
    if control.argument == "yes":
        await races.leave(control.subject, request)
        await reply.update(Screen(_("You have left the race. Your cards home still rank.")))
    elif (await races.check(control.subject, request.at)).race.stage is Stage.RUNNING:
        await races.game_of(control.subject, request.user_id)
        confirm = Button(_("Yes, leave"), control._replace(argument="yes"), ButtonStyle.danger)
        question = Screen(_("Leaving gives up your game."), body=list(rows([confirm])))
        await reply.send(question, private=True)
    else:
        await _change(reply, control, races.leave)


async def start(reply: Reply, control: Control) -> None:
    await _change(reply, control, reply.services.races.start)


async def open_table(reply: Reply, control: Control) -> None:
    if not await is_repeat(reply, control):
        await post_table(
            reply, await reply.services.races.game_of(control.subject, reply.request.user_id)
        )


async def _require_channel(reply: Reply) -> None:
    request = reply.request
    if not reply.bot_is_member:
        raise Refusal(
            _("A race has a live scoreboard, so it needs a server that I have been added to.")
        )
    allowed = permissions_in(reply.bot, request.guild_id, request.channel_id)
    if allowed is None:
        raise Refusal(
            _("I can't keep a scoreboard live in this thread. Mention me here to add me to it.")
        )
    if not allowed.view_channel:
        raise Refusal(_("I need View Channel here to keep a race's scoreboard live."))
    server = await reply.services.servers.settings(request.guild_id)
    if not server.allows_public(request):
        raise Refusal(_("Races go in {channel}.", channel=f"<#{server.public_channels[0]}>"))


async def _post(reply: Reply, state: RaceState) -> None:
    async with reply.bot.traffic.turn(("race", state.race.id), reply):
        if message_id := await reply.send(race_screen(state.view(reply.request.at)), private=False):
            await reply.services.races.note_message(state.race.id, message_id)


async def _change(
    reply: Reply, control: Control, change: Callable[[int, Request], Awaitable[RaceState]]
) -> None:
    async with reply.bot.traffic.turn(("race", control.subject), reply):
        state = await change(control.subject, reply.request)
        if reposted := await reply.update(race_screen(state.view(reply.request.at))):
            await reply.services.races.note_message(state.race.id, reposted)


COMMANDS: Commands = [race]
CONTROLS: Controls = {
    Action.REMATCH: rematch,
    Action.RACE_JOIN: join,
    Action.RACE_LEAVE: leave,
    Action.RACE_START: start,
    Action.RACE_TABLE: open_table,
}
