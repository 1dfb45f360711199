"""Answers `/solitaire daily`, `/solitaire league` and the buttons of the day's post."""

from bot.contests.daily.model import DAILY, guild_of
from bot.errors import Refusal
from bot.gateway.clock import now
from bot.model.game import Game, view_of
from cogs.common.controls import Action, parse_id
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import escaped
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.daily.announcements import Announcements
from cogs.daily.league_screens import league_screen
from cogs.daily.screens import BY_DEAL, attempt_screen, day_screen, replay_screen, shared_result
from cogs.review.cog import send_replay, send_review
from cogs.table.answers import handles_on_table, post_table
from cogs.table.messages import TableMessages
from engine.message import _

HEARTBEAT_SECONDS = 300


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.every(HEARTBEAT_SECONDS, self.note_running)
        TableMessages.of(self.bot).layouts[DAILY] = attempt_screen

    async def note_running(self) -> None:
        """To members, a bot that has lost Discord is down."""
        if not any(shard.is_closed() for shard in self.bot.shards.values()):
            await self.services.dailies.note_running(now(), now())

    @command(_("Play this server's deal of the day"), board=_("Show today's results instead"))
    async def daily(self, reply: Reply, board: bool = False) -> None:
        if board:
            await _show_day(reply, await _day_or_today(reply, 0), private=False)
        else:
            await self._play(reply)

    @handles(Action.DAILY, once=True)
    async def play(self, press: Press) -> None:
        await self._play(press)

    async def _play(self, reply: Reply) -> None:
        game = await reply.services.dailies.attempt(reply.request)
        await Announcements.of(self.bot).open_day(reply.request)
        await post_table(reply, game)

    @handles_on_table(Action.SECOND_WIND)
    async def second_wind(self, press: Press) -> Game:
        return await press.services.dailies.second_wind(press.game, press.request)

    @handles(Action.DAILY_PUZZLE, once=True)
    async def puzzle(self, press: Press) -> None:
        await post_table(press, await press.services.dailies.puzzle(press.request))

    @handles(Action.PAST_DAILY)
    async def play_past(self, press: Press) -> None:
        day = press.subject or press.picked(parse_id)
        await post_table(press, await press.services.dailies.past_attempt(press.request, day))

    @handles(Action.DAILY_BOARD)
    async def day_board(self, press: Press) -> None:
        if press.argument == BY_DEAL:
            day = await press.services.dailies.day_of(press.request, press.subject)
        else:
            day = await _day_or_today(press, press.subject)
        await _show_day(press, day, private=True)

    @handles(Action.DAILY_REPLAY)
    async def watch_replay(self, press: Press) -> None:
        day = await _day_or_today(press, press.subject)
        game = await press.services.dailies.replay_of(press.request, day, press.picked(parse_id))
        await press.defer(thinking=True)
        await send_replay(press, game, replay_screen, private=True)

    @handles(Action.DAILY_REVIEW, once=True)
    async def review(self, press: Press) -> None:
        """A game that was left open has no review yet, so its table comes instead."""
        game = await press.services.dailies.own_game(press.request, press.subject)
        if game.is_open:
            await post_table(press, game)
        else:
            await press.defer(thinking=True)
            await send_review(press, game)

    @handles(Action.SHARE, once=True)
    async def share(self, press: Press) -> None:
        dailies, request = press.services.dailies, press.request
        game = await press.own_game()
        if game.struck:
            raise Refusal(_("That result is struck from the boards, so it can't be posted."))
        if game.kind is not DAILY or game.is_open or not game.is_placed:
            raise Refusal(_("Only a finished daily with a card scored has a result to post."))
        where_dealt = request._replace(guild_id=game.guild_id)
        screen = shared_result(
            view_of(game, request.at),
            await dailies.day_of(where_dealt, game.contest_id or 0),
            escaped(request.name),
            (await dailies.habit(where_dealt)).streak,
            await dailies.story(game),
        )
        await press.send(screen, private=False)

    @command(_("This week's dailies, added up by points"))
    async def league(self, reply: Reply) -> None:
        await reply.send(await _week(reply, 0), private=False)

    @handles(Action.LEAGUE)
    async def week_table(self, press: Press) -> None:
        screen = await _week(press, press.subject)
        if press.argument == "turn":
            await press.update(screen)
        else:
            await press.send(screen, private=True)


async def _day_or_today(reply: Reply, day: int) -> int:
    """A control says 0 for today."""
    today = (await reply.server()).timetable.day_at(reply.request.at)
    return min(day or today, today)


async def _show_day(reply: Reply, day: int, *, private: bool) -> None:
    dailies, request = reply.services.dailies, reply.request
    board = await dailies.board(guild_of(request), day, request.at)
    screen = day_screen(board, request.user_id, escaped(request.name), await dailies.habit(request))
    await reply.send(screen, private=private)


async def _week(reply: Reply, day: int) -> Screen:
    request = reply.request
    table = await reply.services.league.table(request.guild_id, await _day_or_today(reply, day))
    return league_screen(table, request.user_id, request.at)
