"""Answers `/solitaire daily`, `/solitaire league` and the buttons of the day's post."""

from discord import app_commands

from bot.contests.daily.model import DAILY
from bot.contests.daily.service import guild_of
from bot.errors import Refusal
from bot.gateway.clock import now
from bot.model.game import Game, view_of
from bot.model.request import Request
from bot.model.terms import Preference
from bot.text.wording import summary_of
from cogs.common.controls import Action, Control, parse_id
from cogs.common.dispatch import answers, is_repeat, parsed
from cogs.common.draft import Upload
from cogs.common.feature import Feature, handles
from cogs.common.markup import escaped
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.daily import reminders
from cogs.daily.announcements import Announcements, ExtraLine
from cogs.daily.league_screens import league_screen
from cogs.daily.screens import BY_DEAL, attempt_screen, day_screen, replay_screen
from cogs.daily.share_screen import shared_result
from cogs.posted.keeper import Keeper
from cogs.review.cog import send_review
from cogs.table.answers import answer_press, post_table
from cogs.table.messages import TableMessages
from engine.message import _

ROUND_SECONDS, HEARTBEAT_SECONDS = 15, 300


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.extra_lines: list[ExtraLine] = []
        """Other features add theirs here, and call `DayPosts.outdate` when one changes."""
        self._announcements = Announcements(self.bot, self.extra_lines)
        self.every(ROUND_SECONDS, self.begin_days)
        self.every(HEARTBEAT_SECONDS, self.note_running)
        self.every(ROUND_SECONDS, reminders.Sender(self.bot).send_due)
        TableMessages.of(self.bot).layouts[DAILY] = attempt_screen

    async def begin_days(self) -> None:
        services, at = self.bot.services, now()
        await services.dailies.stock_ahead(at)
        await services.dailies.forget_tries(at)
        if await services.day_posts.begin_days(at) | await services.league.end_weeks(at):
            await Keeper.of(self.bot).sweep()

    async def note_running(self) -> None:
        """To members, a bot that has lost Discord is down."""
        if not any(shard.is_closed() for shard in self.bot.shards.values()):
            await self.bot.services.dailies.note_running(now(), now())

    async def open_day(self, request: Request) -> None:
        await self._announcements.open_day(request)

    @app_commands.command(description=_("Play this server's deal of the day"))
    @app_commands.describe(board=_("Show today's results instead"))
    @answers
    async def daily(self, reply: Reply, board: bool = False) -> None:
        if board:
            await _show_day(reply, await _day_or_today(reply, 0), private=False)
        else:
            await self._play(reply)

    @handles(Action.DAILY)
    async def play(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await self._play(reply)

    async def _play(self, reply: Reply) -> None:
        game = await reply.services.dailies.attempt(reply.request)
        await self.open_day(reply.request)
        await post_table(reply, game)

    @handles(Action.SECOND_WIND)
    async def second_wind(self, reply: Reply, control: Control) -> None:
        await answer_press(reply, control, _take_second_wind)

    @handles(Action.DAILY_PUZZLE)
    async def puzzle(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await post_table(reply, await reply.services.dailies.puzzle(reply.request))

    @handles(Action.PAST_DAILY)
    async def play_past(self, reply: Reply, control: Control) -> None:
        day = control.subject or parsed(parse_id, "".join(reply.values))
        await post_table(reply, await reply.services.dailies.past_attempt(reply.request, day))

    @handles(Action.REMINDER)
    async def remind(self, reply: Reply, control: Control) -> None:
        await reminders.answer_choice(reply, control)

    @handles(Action.DAILY_BOARD)
    async def day_board(self, reply: Reply, control: Control) -> None:
        if control.argument == BY_DEAL:
            day = await reply.services.dailies.day_of(reply.request, control.subject)
        else:
            day = await _day_or_today(reply, control.subject)
        await _show_day(reply, day, private=True)

    @handles(Action.DAILY_REPLAY)
    async def watch_replay(self, reply: Reply, control: Control) -> None:
        services, request = reply.services, reply.request
        day = await _day_or_today(reply, control.subject)
        player_id = parsed(parse_id, "".join(reply.values))
        game = await services.dailies.replay_of(request, day, player_id)
        shown = view_of(game, request.at)
        if Preference.TEXT_MODE in await services.players.preferences(request.user_id):
            moves = reply.say(await services.reviews.transcript(game, request))
            await reply.tell(summary_of(shown), Upload(moves.encode(), "replay.txt"))
            return
        await reply.defer(thinking=True)
        gif = await services.reviews.film(game, request, reply.upload_limit, reply.say)
        await reply.send(replay_screen(shown, gif), private=True)

    @handles(Action.DAILY_REVIEW)
    async def review(self, reply: Reply, control: Control) -> None:
        """A game that was left open has no review yet, so its table comes instead."""
        if await is_repeat(reply, control):
            return
        game = await reply.services.dailies.own_game(reply.request, control.subject)
        if game.is_open:
            await post_table(reply, game)
        else:
            await reply.defer(thinking=True)
            await send_review(reply, game)

    @handles(Action.SHARE)
    async def share(self, reply: Reply, control: Control) -> None:
        dailies, request = reply.services.dailies, reply.request
        game = await reply.services.players.own_game(control.game, request)
        if game.struck:
            raise Refusal(_("That result is struck from the boards, so it can't be posted."))
        if game.kind is not DAILY or game.is_open or not game.is_placed:
            raise Refusal(_("Only a finished daily with a card scored has a result to post."))
        if not await is_repeat(reply, control):
            where_dealt = request._replace(guild_id=game.guild_id)
            screen = shared_result(
                view_of(game, request.at),
                await dailies.day_of(where_dealt, game.contest_id or 0),
                escaped(request.name),
                (await dailies.habit(where_dealt)).streak,
                await dailies.story(game),
            )
            await reply.send(screen, private=False)

    @app_commands.command(description=_("This week's dailies, added up by points"))
    @answers
    async def league(self, reply: Reply) -> None:
        await reply.send(await _week(reply, 0), private=False)

    @handles(Action.LEAGUE)
    async def week_table(self, reply: Reply, control: Control) -> None:
        screen = await _week(reply, control.subject)
        if control.argument == "turn":
            await reply.update(screen)
        else:
            await reply.send(screen, private=True)


async def _take_second_wind(reply: Reply, control: Control) -> Game:
    return await reply.services.dailies.second_wind(control.game, reply.request)


async def _day_or_today(reply: Reply, day: int) -> int:
    """A control says 0 for today."""
    server = await reply.services.servers.settings(reply.request.guild_id)
    today = server.timetable.day_at(reply.request.at)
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
