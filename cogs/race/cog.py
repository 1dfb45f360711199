"""Answers `/solitaire race`, and the buttons on a race's message."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import ButtonStyle, app_commands

from bot.contests.race.model import RACE_POST, START_NOTICE, Stage
from bot.errors import Refusal
from bot.gateway.clock import now
from bot.model.clock import MINUTE
from bot.model.posts import Post, PostKey
from bot.model.request import Request
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat
from cogs.common.feature import Feature, handles
from cogs.common.live_message import require_live_channel
from cogs.common.options import variant_options
from cogs.common.parts import Button, rows
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.posted.answers import send_film, send_post, update_post
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Kept, Showing
from cogs.race.screens import race_screen, start_notice
from cogs.table.answers import post_table
from engine.games import find_rules
from engine.message import Say, _

NEWS_FOR = 15 * MINUTE
"""After that, a result that someone has deleted stays deleted."""
MAX_SCOREBOARD_AGE = 55 * MINUTE
"""Discord allows few edits of a message that is over an hour old."""


class RaceCog(Feature):
    async def cog_load(self) -> None:
        Keeper.of(self.bot).keep(Kept(RACE_POST, self._show))
        Keeper.of(self.bot).keep(Kept(START_NOTICE, self._show_start))

    async def _show(self, post: Post) -> Showing:
        races, at = self.bot.services.races, now()
        view = await races.view(post.id, at)
        race, screen = view.race, race_screen(view, offers_live=bool(self.bot.settings.web_url))

        async def film(say: Say) -> Screen:
            return race_screen(view, film=await races.film(race.id, view.names, say))

        match race.stage:
            case Stage.LOBBY:
                return Showing(screen, race.deadline, is_awaited=True)
            case Stage.RUNNING:  # Moves know nothing of the scoreboard, so it cannot delay one.
                return Showing(screen, race.deadline, changes_at=at, max_age=MAX_SCOREBOARD_AGE)
            case Stage.OVER:
                has_film = any(game.is_placed for game in view.games)
                return Showing(screen, race.deadline + NEWS_FOR, film=film if has_film else None)
        return Showing(screen)

    async def _show_start(self, post: Post) -> Showing | None:
        view = await self.bot.services.races.view(post.id, now())
        if view.race.stage is not Stage.RUNNING or not view.racers[1:]:
            return None
        return Showing(start_notice(view), view.race.deadline, is_sent_once=True)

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
        race = await reply.services.races.open_lobby(reply.request, rules, minutes * MINUTE)
        await send_post(reply, PostKey(RACE_POST, race.id))

    @handles(Action.REMATCH)
    async def rematch(self, reply: Reply, control: Control) -> None:
        await require_live_channel(reply)
        race = await reply.services.races.rematch(control.subject, reply.request)
        await send_post(reply, PostKey(RACE_POST, race.id))

    @handles(Action.RACE_JOIN)
    async def join(self, reply: Reply, control: Control) -> None:
        await _change(reply, control, reply.services.races.join)

    @handles(Action.RACE_LIVE)
    async def allow_live(self, reply: Reply, control: Control) -> None:
        allowed = bool(control.revision)
        await _change(reply, control, partial(reply.services.races.allow_live, allowed=allowed))

    @handles(Action.RACE_LEAVE)
    async def leave(self, reply: Reply, control: Control) -> None:
        races, request = reply.services.races, reply.request
        if (await races.load(control.subject)).started_at is None:
            await _change(reply, control, races.leave)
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
        await _change(reply, control, reply.services.races.start)
        await send_post(reply, PostKey(START_NOTICE, control.subject))

    @handles(Action.RACE_TABLE)
    async def open_table(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await post_table(
                reply, await reply.services.races.game_of(control.subject, reply.request.user_id)
            )

    @handles(Action.RACE_REPLAY)
    async def replay(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await send_film(reply, PostKey(RACE_POST, control.subject))


async def _change(
    reply: Reply, control: Control, change: Callable[[int, Request], Awaitable[None]]
) -> None:
    key = PostKey(RACE_POST, control.subject)
    await update_post(reply, key, partial(change, control.subject, reply.request))
