"""Answers `/solitaire puzzle`, and the buttons of puzzles."""

from bot.contests.puzzle.model import PUZZLE, PUZZLE_POST
from bot.model.clock import DAY, time_of
from bot.model.posts import Post
from cogs.common.controls import Action
from cogs.common.feature import Feature, Pick, command, handles
from cogs.common.options import LEVELS
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.posted.answers import reach_through, send_post
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
from cogs.puzzle.screens import attempt_screen, board_screen, post_screen
from cogs.table.answers import handles_on_table, post_table, replace_table
from cogs.table.messages import TableMessages
from engine.grade import Grade
from engine.message import _


class PuzzleCog(Feature):
    async def cog_load(self) -> None:
        Keeper.of(self.bot).kept[PUZZLE_POST] = self._show
        TableMessages.of(self.bot).layouts[PUZZLE] = attempt_screen

    async def _show(self, post: Post) -> Showing:
        puzzle = await self.services.puzzles.post_in(post.guild_id, post.about)
        return Showing(post_screen(puzzle, post.id), live_until=time_of(post.id) + DAY)

    @command(
        _("A one-minute puzzle, which anyone here can try"),
        level=Pick(_("How hard (default: it follows your results)"), LEVELS),
        private=_("Only you see the puzzle"),
        board=_("Show this server's puzzle board instead"),
    )
    async def puzzle(
        self, reply: Reply, level: str | None = None, private: bool = False, board: bool = False
    ) -> None:
        puzzles, request = reply.services.puzzles, reply.request
        grade = Grade(level) if level else None
        if board:
            await _show_board(reply, private=private)
        elif not private and (post := await puzzles.post(request, grade)):
            await send_post(reply, post.key)
        else:
            await post_table(reply, await puzzles.next(request, grade))

    @handles(Action.OWN_PUZZLE, once=True)
    async def puzzle_from_home(self, press: Press) -> None:
        await post_table(press, await press.services.puzzles.next(press.request))

    @handles(Action.TRY_PUZZLE, once=True)
    async def try_it(self, press: Press) -> None:
        game = await press.services.puzzles.attempt(press.request, press.subject)
        if not (press.on_private_message or press.bot_is_member) and (
            post := await press.services.puzzles.post_of(press.request, press.subject)
        ):
            await reach_through(press, post)
        await post_table(press, game)

    @handles_on_table(Action.NEXT_PUZZLE)
    async def next_puzzle(self, press: Press) -> None:
        old = await press.own_game()
        if await press.is_repeat():
            return
        game = await press.services.puzzles.after(press.request, old)
        if press.on_private_message:
            await replace_table(press, old, game)
        else:
            await post_table(press, game)

    @handles(Action.PUZZLE_BOARD)
    async def show_board(self, press: Press) -> None:
        await _show_board(press, private=True)


async def _show_board(reply: Reply, *, private: bool) -> None:
    board = await reply.services.puzzles.board(reply.request)
    await reply.send(board_screen(board, reply.request.user_id), private=private)
