"""`/solitaire daily`."""

from discord import app_commands

from bot.errors import Refusal
from bot.game import DAY, Game, Kind
from cogs.kit.answer import answers, is_repeat, on
from cogs.kit.controls import Action, Control
from cogs.kit.reply import Reply
from cogs.kit.table_click import Needs, on_table, post_table
from cogs.screens.contests import day_screen, shared_result


@app_commands.command(description="Play this server's deal of the day")
@app_commands.describe(board="Show today's results instead")
@answers
async def daily(reply: Reply, board: bool = False) -> None:
    if board:
        await _show_day(reply, reply.request.at // DAY, private=False)
    else:
        await post_table(reply, await reply.services.dailies.attempt(reply.request))


@on(Action.DAILY)
async def play(reply: Reply, control: Control) -> None:
    if not await is_repeat(reply, control):
        await post_table(reply, await reply.services.dailies.attempt(reply.request))


@on(Action.DAILY_BOARD)
async def day_board(reply: Reply, control: Control) -> None:
    await _show_day(reply, min(control.subject, reply.request.at // DAY), private=True)


async def _show_day(reply: Reply, day: int, *, private: bool) -> None:
    services, request = reply.services, reply.request
    board = await services.dailies.board(request, day)
    asker = request.user_id, await services.dailies.streak(request, request.user_id)
    await reply.send(
        await services.studio.off_loop(lambda: day_screen(board, request.at, asker)),
        private=private,
    )


@on_table(Action.SHARE, Needs.OWNERSHIP)
async def share(reply: Reply, game: Game, control: Control) -> None:
    if game.kind is not Kind.DAILY or game.is_open:
        raise Refusal("Only a finished daily has a result to post.")
    if not await is_repeat(reply, control):
        streak = await reply.services.dailies.streak(
            reply.request._replace(guild_id=game.guild_id), game.player_id
        )
        await reply.send(shared_result(game, streak), private=False)
