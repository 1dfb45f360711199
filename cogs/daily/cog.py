"""`/solitaire daily` and `/solitaire league`."""

from discord import app_commands

from bot.errors import Refusal
from bot.model import kinds
from bot.model.clock import DAY
from bot.model.view import view_of
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat
from cogs.common.feature import Feature, handles
from cogs.common.markup import escaped
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.daily.announcements import Announcements
from cogs.daily.screens import attempt_screen, day_screen, league_screen, shared_result
from cogs.table.answers import post_table
from cogs.table.messages import TableMessages
from engine.message import _


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.every(60, Announcements(self.bot).send_due)
        TableMessages.of(self.bot).layouts[kinds.DAILY] = attempt_screen

    @app_commands.command(description=_("Play this server's deal of the day"))
    @app_commands.describe(board=_("Show today's results instead"))
    @answers
    async def daily(self, reply: Reply, board: bool = False) -> None:
        if board:
            await _show_day(reply, reply.request.at // DAY, private=False)
        else:
            await post_table(reply, await reply.services.dailies.attempt(reply.request))

    @handles(Action.DAILY)
    async def play(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            await post_table(reply, await reply.services.dailies.attempt(reply.request))

    @handles(Action.DAILY_BOARD)
    async def day_board(self, reply: Reply, control: Control) -> None:
        await _show_day(reply, min(control.subject, reply.request.at // DAY), private=True)

    @handles(Action.SHARE)
    async def share(self, reply: Reply, control: Control) -> None:
        game = await reply.services.players.own_game(control.game, reply.request)
        if game.struck:
            raise Refusal(_("That result is struck from the boards, so it can't be posted."))
        if game.kind is not kinds.DAILY or game.is_open or not game.result.is_placed:
            raise Refusal(_("Only a finished daily with a card home has a result to post."))
        if not await is_repeat(reply, control):
            streak = await reply.services.dailies.streak(
                reply.request._replace(guild_id=game.guild_id), game.player_id
            )
            screen = shared_result(
                view_of(game, reply.request.at), escaped(reply.request.name), streak
            )
            await reply.send(screen, private=False)

    @app_commands.command(description=_("This week's dailies, added up by points"))
    @answers
    async def league(self, reply: Reply) -> None:
        await reply.send(await _week(reply, reply.request.at // DAY), private=False)

    @handles(Action.LEAGUE)
    async def week_table(self, reply: Reply, control: Control) -> None:
        screen = await _week(reply, min(control.subject, reply.request.at // DAY))
        if control.argument == "turn":
            await reply.update(screen)
        else:
            await reply.send(screen, private=True)


async def _show_day(reply: Reply, day: int, *, private: bool) -> None:
    services, request = reply.services, reply.request
    board = await services.dailies.board(request, day)
    streak = await services.dailies.streak(request, request.user_id)
    screen = day_screen(board.view(request.at), request.user_id, escaped(request.name), streak)
    await reply.send(screen, private=private)


async def _week(reply: Reply, day: int) -> Screen:
    request = reply.request
    table = await reply.services.league.table(request.guild_id, day)
    return league_screen(table, request.user_id, request.at)
