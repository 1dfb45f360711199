"""`/solitaire puzzle`."""

from discord import app_commands

from bot.model import kinds
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat
from cogs.common.feature import Feature, handles
from cogs.common.options import LEVEL_CHOICES
from cogs.common.reply import Reply
from cogs.puzzle.posts import PuzzlePosts
from cogs.puzzle.screens import attempt_screen, board_screen, post_screen
from cogs.table.answers import handles_on_table, post_table, replace_table
from cogs.table.messages import TableMessages
from engine.grade import Grade
from engine.message import _


class PuzzleCog(Feature):
    async def cog_load(self) -> None:
        self._posts = PuzzlePosts(self.bot)
        self.follow(self._posts.on_change)
        self.every(60, self._posts.catch_up)
        TableMessages.of(self.bot).layouts[kinds.PUZZLE] = attempt_screen

    @app_commands.command(description=_("A one-minute puzzle, which anyone here can try"))
    @app_commands.choices(level=LEVEL_CHOICES)
    @app_commands.describe(
        level=_("How hard (default: it follows your results)"),
        private=_("Only you see the puzzle"),
        board=_("Show this server's puzzle board instead"),
    )
    @answers
    async def puzzle(
        self, reply: Reply, level: str | None = None, private: bool = False, board: bool = False
    ) -> None:
        puzzles, request = reply.services.puzzles, reply.request
        grade = Grade(level) if level else None
        if board:
            await _show_board(reply, private=private)
        elif not private and (post := await puzzles.post(request, grade)):
            message_id = await reply.send(post_screen(post), private=False)
            await puzzles.note_post(request, post.id, message_id)
        else:
            await post_table(reply, await puzzles.next(request, grade))

    @handles(Action.TRY_PUZZLE)
    async def try_it(self, reply: Reply, control: Control) -> None:
        if await is_repeat(reply, control):
            return
        game = await reply.services.puzzles.attempt(reply.request, control.subject)
        if not (reply.on_private_message or reply.bot_is_member):
            await self._posts.reach_through(reply, control.subject)
        await post_table(reply, game)

    @handles_on_table(Action.NEXT_PUZZLE)
    async def next_puzzle(self, reply: Reply, control: Control) -> None:
        old = await reply.services.players.own_game(control.game, reply.request)
        if await is_repeat(reply, control):
            return
        game = await reply.services.puzzles.after(reply.request, old)
        if reply.on_private_message:
            await replace_table(reply, old, game)
        else:
            await post_table(reply, game)

    @handles(Action.PUZZLE_BOARD)
    async def show_board(self, reply: Reply, control: Control) -> None:
        await _show_board(reply, private=True)


async def _show_board(reply: Reply, *, private: bool) -> None:
    board = await reply.services.puzzles.board(reply.request)
    await reply.send(board_screen(board, reply.request.user_id), private=private)
