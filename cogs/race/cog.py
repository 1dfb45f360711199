"""`/solitaire race`, and the buttons on a race's message."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.contests import RaceState
from bot.model.request import Request
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat
from cogs.common.feature import Feature, handles
from cogs.common.live_message import require_live_channel
from cogs.common.options import variant_options
from cogs.common.parts import Button, rows
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.race.screens import film_screen, starting_gun
from cogs.race.ticker import TICK_SECONDS, RaceTicker
from cogs.table.answers import post_table
from engine.games import find_rules
from engine.message import _


class RaceCog(Feature):
    async def cog_load(self) -> None:
        self._ticker = RaceTicker(self.bot)
        self.every(TICK_SECONDS, self._ticker.tick)

    @app_commands.command(description=_("Race 2 to 8 players on one winnable deal"))
    @variant_options
    @app_commands.describe(minutes=_("The time limit (default: 20)"))
    @answers
    async def race(
        self,
        reply: Reply,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
        minutes: app_commands.Range[int, 1, 120] = 20,
    ) -> None:
        rules = find_rules(game, draw=draw, suits=suits)
        await require_live_channel(reply)
        await self._post(
            reply, await reply.services.races.open_lobby(reply.request, rules, minutes * MINUTE)
        )

    @handles(Action.REMATCH)
    async def rematch(self, reply: Reply, control: Control) -> None:
        await require_live_channel(reply)
        await self._post(reply, await reply.services.races.rematch(control.subject, reply.request))

    @handles(Action.RACE_JOIN)
    async def join(self, reply: Reply, control: Control) -> None:
        await self._change(reply, control, reply.services.races.join)

    @handles(Action.RACE_LIVE)
    async def allow_live(self, reply: Reply, control: Control) -> None:
        allowed = bool(control.revision)
        await self._change(
            reply, control, partial(reply.services.races.allow_live, allowed=allowed)
        )

    @handles(Action.RACE_LEAVE)
    async def leave(self, reply: Reply, control: Control) -> None:
        races, request = reply.services.races, reply.request
        if (await races.check(control.subject, request.at)).race.started_at is None:
            await self._change(reply, control, races.leave)
            return
        game = await races.game_of(control.subject, request.user_id)
        if not (game.is_open and game.is_sealed(request.at)):
            raise Refusal(_("Your race is over already, and your result stands."))
        if control.argument == "yes":
            await races.leave(control.subject, request)
            await reply.update(Screen(_("You have left the race. How far you got still ranks.")))
        else:
            confirm = Button(_("Yes, leave"), control._replace(argument="yes"), ButtonStyle.danger)
            question = Screen(_("Leaving gives up your game."), body=list(rows([confirm])))
            await reply.send(question, private=True)

    @handles(Action.RACE_START)
    async def start(self, reply: Reply, control: Control) -> None:
        state = await self._change(reply, control, reply.services.races.start)
        if gun_id := await reply.send(starting_gun(state.view(reply.request.at)), private=False):
            await reply.services.races.note_gun(state.race.id, gun_id)

    @handles(Action.RACE_TABLE)
    async def open_table(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await post_table(
                reply, await reply.services.races.game_of(control.subject, reply.request.user_id)
            )

    @handles(Action.RACE_REPLAY)
    async def replay(self, reply: Reply, control: Control) -> None:
        """For a result that has none attached."""
        services, request = reply.services, reply.request
        state = await services.races.check(control.subject, request.at)
        if state.race.channel_id != request.channel_id:
            raise Refusal(_("That race was run in another channel."))
        if not await is_repeat(reply, control):
            services.limits.searches.spend(request.user_id, request.at)
            film = await services.race_films.of_race(state, reply.say)
            await reply.send(film_screen(state.view(request.at), film), private=True)

    async def _post(self, reply: Reply, state: RaceState) -> None:
        async with reply.bot.traffic.turn(("race", state.race.id)):
            if message_id := await reply.send(self._ticker.screen_of(state), private=False):
                self._ticker.note_shown(state)
                await reply.services.races.note_message(state.race.id, message_id)

    async def _change(
        self, reply: Reply, control: Control, change: Callable[[int, Request], Awaitable[RaceState]]
    ) -> RaceState:
        async with reply.bot.traffic.turn(("race", control.subject)):
            state = await change(control.subject, reply.request)
            reposted = await reply.update(self._ticker.screen_of(state))
            self._ticker.note_shown(state)
            # Discord may have posted the lobby and never said so.
            if message_id := reposted or (None if state.race.message_id else reply.message_id):
                await reply.services.races.note_message(state.race.id, message_id)
        return state
