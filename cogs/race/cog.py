"""Answers `/solitaire race`, and the buttons on a race's message."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.contests.race.model import RACE_POST, START_NOTICE, Stage
from bot.errors import Refusal
from bot.gateway.clock import now
from bot.model.clock import MINUTE
from bot.model.posts import Post, PostKey
from bot.model.request import Request
from cogs.common.channel import require_live_channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.options import VARIANT_OPTIONS
from cogs.common.parts import RED, Button, row
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.posted.answers import send_film, send_post, update_post
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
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
        Keeper.of(self.bot).kept[RACE_POST] = self._show
        Keeper.of(self.bot).kept[START_NOTICE] = self._show_start

    async def _show(self, post: Post) -> Showing:
        races, at = self.services.races, now()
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
        view = await self.services.races.view(post.id, now())
        if view.race.stage is not Stage.RUNNING or not view.racers[1:]:
            return None
        return Showing(start_notice(view), view.race.deadline, is_sent_once=True)

    @command(
        _("Race 2 to 8 players on one winnable deal"),
        minutes=_("The time limit (default: 20)"),
        **VARIANT_OPTIONS,
    )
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
    async def rematch(self, press: Press) -> None:
        await require_live_channel(press)
        race = await press.services.races.rematch(press.subject, press.request)
        await send_post(press, PostKey(RACE_POST, race.id))

    @handles(Action.RACE_JOIN)
    async def join(self, press: Press) -> None:
        await _change(press, press.services.races.join)

    @handles(Action.RACE_LIVE)
    async def allow_live(self, press: Press) -> None:
        allowed = bool(press.control.revision)
        await _change(press, partial(press.services.races.allow_live, allowed=allowed))

    @handles(Action.RACE_LEAVE)
    async def leave(self, press: Press) -> None:
        races, request = press.services.races, press.request
        if (await races.load(press.subject)).started_at is None:
            await _change(press, races.leave)
            return
        game = await races.game_of(press.subject, request.user_id)
        if not (game.is_open and game.is_sealed(request.at)):
            raise Refusal(_("Your race is over already, and your result stands."))
        if press.argument == "yes":
            await races.leave(press.subject, request)
            await press.update(Screen(_("You have left the race. How far you got still ranks.")))
        else:
            confirm = Button(_("Yes, leave"), press.control._replace(argument="yes"), RED)
            await press.send(Screen(_("Leaving gives up your game."), [row(confirm)]), private=True)

    @handles(Action.RACE_START)
    async def start(self, press: Press) -> None:
        await _change(press, press.services.races.start)
        await send_post(press, PostKey(START_NOTICE, press.subject))

    @handles(Action.RACE_TABLE, once=True)
    async def open_table(self, press: Press) -> None:
        game = await press.services.races.game_of(press.subject, press.request.user_id)
        await post_table(press, game)

    @handles(Action.RACE_REPLAY, once=True)
    async def replay(self, press: Press) -> None:
        await send_film(press, PostKey(RACE_POST, press.subject))


async def _change(press: Press, change: Callable[[int, Request], Awaitable[None]]) -> None:
    key = PostKey(RACE_POST, press.subject)
    await update_post(press, key, partial(change, press.subject, press.request))
